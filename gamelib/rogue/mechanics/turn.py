"""A state, opened up for the length of one move so that the rules can write to it."""

from gamelib.base.speedups import quick_maker, tuple_maker
from gamelib.core.luck import Luck
from gamelib.rogue.mechanics.terrain import ground_of
from gamelib.rogue.state import MEMORY, Event, Hero, Monster, Place, State
from gamelib.rogue.things import Cell, written

_ONCE_MORE = dict(zip(MEMORY, MEMORY[2] + MEMORY[2:] + MEMORY[-1], strict=True))
_make_state = quick_maker(State)
_make_place = tuple_maker(Place)


class Turn:
    """Slain monsters stay in `monsters`, with no health, until `place` sweeps them away."""

    def __init__(self, state: State, luck: Luck) -> None:
        self.rules, self.luck = state.rules, luck
        self.heroes, self.seat, self.number = list(state.heroes), state.seat, state.turn
        self.away, self.beyond = state.away, state.beyond
        self.score, self.kills, self.since_drop = state.score, state.kills, state.kills_since_drop
        self.slain_by = state.slain_by
        self.events: list[Event] = []
        self.enter(state.here)

    def enter(self, place: Place) -> None:
        self.name, self.look, corner, rows, self.memory, monsters, self.items, owed, clock = place
        self.owed, self.clock = owed, clock
        self.monsters: list[Monster] = list(monsters)
        self.ground = ground_of(rows, corner)

    def place(self) -> Place:
        ground, alive = self.ground, tuple([each for each in self.monsters if each.health])
        where = self.name, self.look, ground.corner, ground.rows
        return _make_place((*where, self.memory, alive, self.items, self.owed, self.clock))

    def state(self) -> State:
        return _make_state(
            self.rules,
            tuple(self.heroes),
            self.place(),
            self.away,
            self.beyond,
            self.number,
            self.seat,
            self.score,
            self.kills,
            self.since_drop,
            self.slain_by,
            tuple(self.events),
        )

    @property
    def hero(self) -> Hero:
        """The hero whose move it is."""
        return self.heroes[self.seat]

    @hero.setter
    def hero(self, hero: Hero) -> None:
        self.heroes[self.seat] = hero

    def beings(self) -> list[Cell]:
        everyone: list[Hero | Monster] = [*self.heroes, *self.monsters]
        return [being.cell for being in everyone if being.health]

    def free_grass(self) -> int:
        """The set of the cells of grass that hold nothing and nobody."""
        taken = self.beings() + [item.cell for item in self.items]
        return self.ground.grass & ~self.ground.set_of(taken)

    def pick(self, cells: int, label: str, *indices: int) -> Cell:
        """One member of a set, each as likely as any other."""
        n = self.luck.integer(0, cells.bit_count() - 1, label, self.number, self.seat, *indices)
        return self.ground.nth(cells, n)

    def roll(self, damage: tuple[int, int], label: str, who: int) -> int:
        rolled: int = self.luck.integer(damage[0], damage[1], label, self.number, who)
        return rolled

    def build(self, cell: Cell, symbol: str) -> None:
        """Change the terrain of one cell."""
        top, left = self.ground.top, self.ground.left
        rows = written(self.ground.rows, cell[0] - top, cell[1] - left, symbol)
        self.ground = ground_of(rows, (top, left))

    def leave_footprint(self, cell: Cell) -> None:
        row, column = cell[0] - self.ground.top, cell[1] - self.ground.left
        self.memory = written(self.memory, row, column, _ONCE_MORE[self.memory[row][column]])

    def who(self, seat: int) -> str:
        """What the events call a hero."""
        return "you" if len(self.heroes) == 1 else f"hero {seat + 1}"

    def does(self, verb: str, seat: int | None = None) -> str:
        """The start of a sentence: "You drink", or "Hero 2 drinks"."""
        who = self.who(self.seat if seat is None else seat)
        return f"You {verb}" if who == "you" else f"{who.capitalize()} {verb}s"
