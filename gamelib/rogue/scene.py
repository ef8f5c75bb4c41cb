"""What a player knows. Bots decide from it, and every picture is drawn from it."""

from collections.abc import Iterable
from typing import NamedTuple

from gamelib.core.luck import Luck
from gamelib.rogue.mechanics import field_of_view, sight_lines
from gamelib.rogue.mechanics.terrain import Ground
from gamelib.rogue.rules import Rules
from gamelib.rogue.state import Hero, Item, Monster, State
from gamelib.rogue.things import HEROES, SYMBOLS, Cell, Direction, direction_to

# The part of a location that a screen shows.
VIEW_HEIGHT, VIEW_WIDTH = 17, 29


class Scene(NamedTuple):
    """With field of view, it has only the monsters in sight and the items and ground once seen."""

    hero: Hero
    """The one whose move it is."""
    heroes: tuple[Hero, ...]
    monsters: tuple[Monster, ...]
    items: tuple[Item, ...]
    target: Monster | None
    """The monster that the move `shoot` would hit, given an arrow."""
    ground: Ground
    tether: int | None
    """How far two heroes may stray from each other, if there is a limit."""
    turn: int
    rules: Rules
    luck: Luck

    @classmethod
    def of(cls, state: State, luck: Luck | None = None) -> "Scene":
        ground, monsters, items = field_of_view.known(state)
        hero, rules = state.hero, state.rules
        reach = rules.in_sight(rules.bow_range)
        target = sight_lines.nearest_in_sight(state.ground, hero.cell, monsters, reach)
        tether = rules.tether if state.beyond else None
        luck = luck or Luck(state.turn)
        return cls(
            hero, state.heroes, monsters, items, target, ground, tether, state.turn, rules, luck
        )

    def cells_of(self, *kinds: str) -> list[Cell]:
        """Where the items and the monsters of these kinds are."""
        things: tuple[Item | Monster, ...] = (*self.items, *self.monsters)
        return [thing.cell for thing in things if thing.kind in kinds]

    def toward(
        self, goals: Iterable[Cell], avoid: Iterable[Cell] = (), within: int | None = None
    ) -> Direction | None:
        """The first step of a shortest walk to the nearest goal, if any is `within` steps."""
        if not (wanted := self.ground.set_of(goals)):
            return None
        steps, length = self.ground.way(self.hero.cell, wanted, self.ground.set_of(avoid))
        if not steps or (within is not None and length > within):
            return None
        return direction_to(self.hero.cell, steps[self.turn % len(steps)])


def first_shown(centre: int, start: int, length: int, shown: int) -> int:
    """Along one side: a small map is centred on the screen, and a large one scrolls."""
    if length <= shown:
        return start - (shown - length) // 2
    return min(max(centre - shown // 2, start), start + length - shown)


def window(state: State) -> Cell:
    """The top left cell of the screen."""
    ground, (row, column) = state.ground, state.hero.cell
    return (
        first_shown(row, ground.top, ground.height, VIEW_HEIGHT),
        first_shown(column, ground.left, ground.width, VIEW_WIDTH),
    )


def standing_on_the_grass(state: State, scene: Scene) -> dict[Cell, str]:
    """The symbol of each item and being that is known. A being hides an item under it."""
    symbols = {item.cell: SYMBOLS[item.kind] for item in scene.items}
    symbols |= {monster.cell: SYMBOLS[monster.kind] for monster in scene.monsters}
    for seat, hero in enumerate(state.heroes):
        if hero.health or seat == state.seat:
            symbols[hero.cell] = HEROES[seat]
    return symbols
