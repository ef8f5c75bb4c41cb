"""A `Kind` tells the core all that it needs to know about one game."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from gamelib.bots import Bot
from gamelib.errors import IllegalMove, quoted, suggestion
from gamelib.luck import Luck
from gamelib.rules import BaseRules

if TYPE_CHECKING:
    from gamelib.jobs import Batch

S = TypeVar("S")
Outcome: TypeAlias = str | int
Help: TypeAlias = Literal["undos", "hints", "reveals", "shuffles"]

MAX_MOVE_LENGTH = 500

_KINDS: "dict[str, Kind[Any]]" = {}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Kind(Generic[S]):
    """A game's types and pure functions. Making one registers it, so that its saves can be loaded.

    A state and a setup are frozen dataclasses that pydantic can write and read; a state has an
    `outcome`, which is None while the game runs. `str` of a move or an event is its text.
    """

    name: str
    title: str
    how_to_play: str

    rules_type: type[BaseRules]
    state_type: type[S]
    setup_type: Any = None

    start: Callable[[Any, Any, Luck], S]
    step: Callable[[S, Any, Luck], tuple[S, Sequence[object]]]
    parse: Callable[[str], object]
    """Text in lower case with single spaces -> a move, or IllegalMove."""
    screen: Callable[[S], str]

    outcomes: Callable[[Any], Sequence[Outcome]]
    """Setup -> every outcome that such a game can have."""
    measure: Callable[[S], Mapping[str, float]] = lambda state: {}
    """The numbers that describe a game: a row of a simulation, and of a player's statistics."""
    invariants: Callable[[S], None] = lambda state: None
    """Raises ValueError for a state that cannot be, such as one from a damaged save."""
    help_given: Callable[[Any], Help | None] = lambda move: None
    """Which help a move counts as. Only such moves reach the engine once the game is over."""
    when_over: Callable[[S], str] = lambda state: "The game is over. Undo a move, or start anew."
    """The refusal of any other move."""

    seat_to_move: Callable[[S], int] = lambda state: 0
    seat_bots: Callable[[Any], Mapping[int, Bot]] = lambda setup: {}
    """Setup -> the built-in bots that it names, by seat."""
    ask: Callable[[Bot, S, Luck], object] = lambda bot, state, luck: bot(state)
    """Shows a bot what a player can see, with luck of its own, and returns its move."""
    batch: "Batch | None" = None
    """Plays many games as arrays. Without it they are played one by one."""

    # Given as "module:name", so that playing from code imports nothing that draws.
    view: str = "gamelib.ui.view:TextView"
    terminal: str = "gamelib.terminal:Terminal"
    plot: str = "gamelib.ui.charts:outcomes"

    def __post_init__(self) -> None:
        _KINDS[self.name] = self

    def read_move(self, move: object) -> Any:
        """Text or a move object -> a move. Objects go by way of their text, as a save will."""
        if move is None:
            raise IllegalMove("None is not a move. Is a `return` missing?")
        text = str(move)
        if len(text) > MAX_MOVE_LENGTH:
            raise IllegalMove(
                f"A move has at most {MAX_MOVE_LENGTH} characters, not {len(text):,}."
            )
        return self.parse(" ".join(unicodedata.normalize("NFKC", text).lower().split()))

    def checked_rules(self, rules: object) -> Any:
        """The rules that were given, or the defaults for None."""
        if rules is None:
            return self.rules_type()
        if not isinstance(rules, self.rules_type):
            raise ValueError(f"rules must be a {self.name}.Rules(...), not {quoted(rules)}.")
        return rules

    def __repr__(self) -> str:
        return f"<Kind {self.name}>"


def built_in_games() -> list[str]:
    return sorted(engine.parent.name for engine in Path(__file__).parent.glob("*/engine.py"))


def find_kind(name: str) -> Kind[Any]:
    if name not in _KINDS and name in built_in_games():
        import_module(f"gamelib.{name}")
    if name not in _KINDS:
        known = sorted({*built_in_games(), *_KINDS})
        raise ValueError(f"There is no game {quoted(name)}. {suggestion(name, known)}")
    return _KINDS[name]


def outcome_label(outcome: Outcome) -> str:
    """An outcome for people. One that is a number is the winner's seat."""
    return outcome if isinstance(outcome, str) else f"player {outcome + 1} wins"
