"""`Game`: the one thing that changes. Moves, bots, undo and branches, for all games."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from gamelib.bots import Bot, bot_error, checked_bot
from gamelib.checks import whole_number
from gamelib.errors import BotError, IllegalMove
from gamelib.kind import Help, Kind, S
from gamelib.luck import Luck, bot_luck, pick_seed
from gamelib.timeline import Step, Timeline, outcome_of

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_BOT_MOVES_IN_A_ROW = 200_000

# Called after every change, with the new steps; with none after an undo or any other change.
Watcher = Callable[[tuple[Step[Any], ...]], None]


@dataclass(frozen=True)
class Record:
    """The help that a player has had, and the time spent. Undo does not erase it."""

    chosen_seed: bool = False
    undos: int = 0
    hints: int = 0
    reveals: int = 0
    shuffles: int = 0
    seconds: float = 0.0

    @property
    def practice(self) -> bool:
        return any((self.chosen_seed, self.undos, self.hints, self.reveals, self.shuffles))


class Events(tuple[Any, ...]):
    """What happened, in order. Prints as one line for each event."""

    def __repr__(self) -> str:
        return "\n".join(map(str, self))


class Game(Generic[S]):
    """A game in progress. As the last line of a notebook cell, it is the playable widget."""

    def __init__(
        self,
        kind: Kind[S],
        *,
        seed: int | None = None,
        rules: object = None,
        setup: Any = None,
        bots: Mapping[int, Bot] | None = None,
    ) -> None:
        self._begin(kind, pick_seed(seed), kind.checked_rules(rules), setup, bots or {})
        self.record = Record(chosen_seed=seed is not None)
        self._let_bots_move()

    def _begin(
        self, kind: Kind[S], seed: int, rules: Any, setup: Any, bots: Mapping[int, Bot]
    ) -> None:
        self.kind, self.seed, self.rules, self.setup = kind, seed, rules, setup
        self._own_bots = {seat: checked_bot(bot) for seat, bot in bots.items()}
        self._bots = {**kind.seat_bots(setup), **self._own_bots}
        luck = Luck.from_seed(seed)
        self._timeline = Timeline(kind, luck, kind.start(rules, setup, luck))
        self._watchers: list[Watcher] = []

    @property
    def state(self) -> S:
        return self._timeline.state

    @property
    def moves(self) -> tuple[str, ...]:
        """Every move so far, as text; the bots' moves too."""
        return tuple(self._timeline.moves)

    @property
    def outcome(self) -> Any:
        """How the game ended, or None while it runs."""
        return outcome_of(self.state)

    @property
    def over(self) -> bool:
        return self.outcome is not None

    @property
    def practice(self) -> bool:
        """Whether the player chose the seed or has had any help."""
        return self.record.practice

    @property
    def can_undo(self) -> bool:
        return self._before_last_own_move() is not None

    def play(self, move: object) -> Events:
        """Make a move, given as text or as an object, and let the bots answer.

        Raises IllegalMove, and changes nothing, if the rules refuse it.
        """
        before = len(self._timeline.moves)
        first = self._timeline.advance(move)
        try:
            steps = (first, *self._let_bots_move())
        except BaseException:
            self._timeline.rewind(before)
            raise
        if help_given := self.kind.help_given(first.move):
            self._count(help_given)
        self._announce(steps)
        return Events(event for step in steps for event in step.events)

    def undo(self) -> None:
        """Take back the last move that a person made, with the bots' answers to it."""
        count = self._before_last_own_move()
        if count is None:
            raise IllegalMove("There is no move to undo.")
        self._timeline.rewind(count)
        self.note_help("undos")

    def branch(self, at: int | None = None) -> "Game[S]":
        """A new game with the first `at` moves of this one (all, by default) and the same luck."""
        twin = copy(self)
        twin._timeline, twin._watchers = self._timeline.copy(), []
        twin.record = replace(self.record, chosen_seed=True)
        if at is not None:
            twin._timeline.rewind(self._checked_count(at))
        twin._let_bots_move()
        return twin

    def state_at(self, at: int) -> S:
        """The state after the first `at` moves."""
        return self._timeline.state_at(self._checked_count(at))

    def steps(self) -> Iterator[Step[S]]:
        """Replay the game: each step has `before`, `move`, `events` and `after`."""
        return self._timeline.steps()

    def reveal(self) -> "DataFrame":
        """The table of rules with the hidden values shown. The game becomes practice."""
        self.note_help("reveals")
        table: DataFrame = self.rules.table(reveal=True)
        return table

    def note_help(self, help_given: Help) -> None:
        """Record help that is not a move, such as a coach's advice."""
        self._count(help_given)
        self._announce(())

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the game to a JSON file, which `gamelib.load` opens."""
        from gamelib.saves import write_save

        return write_save(self, Path(path).expanduser())

    def _let_bots_move(self) -> list[Step[S]]:
        steps: list[Step[S]] = []
        while not self.over and (bot := self._bots.get(self.kind.seat_to_move(self.state))):
            if len(steps) == MAX_BOT_MOVES_IN_A_ROW:
                raise BotError(f"The bots made {len(steps):,} moves, and the game did not end.")
            steps.append(move_by_bot(self._timeline, bot, f"{self.kind.title}, seed {self.seed}"))
        return steps

    def _before_last_own_move(self) -> int | None:
        timeline = self._timeline
        for count in reversed(range(timeline.earliest, len(timeline.moves))):
            if self.kind.seat_to_move(timeline.state_at(count)) not in self._bots:
                return count
        return None

    def _checked_count(self, at: int) -> int:
        return whole_number("at", at, self._timeline.earliest, len(self._timeline.moves))

    def _count(self, help_given: Help) -> None:
        self.record = replace(self.record, **{help_given: getattr(self.record, help_given) + 1})

    def _announce(self, steps: tuple[Step[S], ...]) -> None:
        for watcher in tuple(self._watchers):
            watcher(steps)

    def _become(self, other: "Game[S]") -> None:
        """Take on another game, so that a notebook's variable follows New game and Resume."""
        vars(self).update(vars(other), _watchers=self._watchers)

    def __str__(self) -> str:
        return self.kind.screen(self.state)

    __repr__ = __str__

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from gamelib.ui.shell import display_bundle

        return display_bundle(self)


def move_by_bot(timeline: Timeline[S], bot: Bot, which_game: str) -> Step[S]:
    kind, state = timeline.kind, timeline.state
    try:
        move = kind.ask(bot, state, bot_luck(timeline.luck, len(timeline.moves)))
    except Exception as error:
        raise bot_error(bot, which_game, kind.screen(state), error) from error
    try:
        return timeline.advance(move)
    except IllegalMove as error:
        raise bot_error(bot, which_game, kind.screen(state), error) from None
