"""An author's class, run as the pure functions that a `Kind` asks for."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any

from gamelib.base.errors import IllegalMove, quoted, suggestion
from gamelib.core.kind import outcome_label, tidied
from gamelib.core.luck import Luck
from gamelib.core.rules import BaseRules
from gamelib.studio import states
from gamelib.studio.frozen import PLAIN, Changed, frozen, thawed
from gamelib.studio.slips import Line, Slip
from gamelib.studio.states import Misuse

_PUNCTUATION = str.maketrans("()[],'\"", " " * 7)

HOLDABLE = "A state holds numbers, text, True, False and None, and lists, tuples and dicts of them."


@lru_cache(maxsize=4096)
def parse(text: str) -> str:
    """A move as it is typed and saved: `(0, 2)` is "0 2"."""
    return tidied(text.translate(_PUNCTUATION))


def count_moves(played: Iterator[Any], setup: object, history: bool) -> dict[str, int]:
    return {"moves": sum(1 for _ in played) - 1}


class Script:
    def __init__(
        self, author: Any, title: str, fields: Mapping[str, Any], seats: int, rules: type[BaseRules]
    ) -> None:
        self.author, self.title, self.fields, self.seats = author, title, fields, seats
        self.state_type = states.state_type(author, fields, seats, rules)
        self._draft_type = states.draft_type(author, seats, rules)
        self._names = (*fields, *states.BUILT_IN_FIELDS)
        self._numbers = [name for name, value in fields.items() if type(value) in (int, float)]
        self.outcomes = ("won", "lost", "ended") if seats == 1 else (*range(seats), "draw")
        self._listed: tuple[Any, dict[str, Any]] = (None, {})

    def start(self, rules: Any, setup: None, luck: Luck) -> Any:
        state = self.state_type(*self.fields.values(), 0, None, rules)
        return self._run(self.author.start, state, luck)[0] if self.has("start") else state

    def step(self, state: Any, text: str, luck: Luck) -> tuple[Any, list[str]]:
        moves = self._moves_by_text(state)
        if text not in moves:
            raise IllegalMove(f"{quoted(text)} is not a move now. {suggestion(text, moves)}")
        move = moves[text]
        return self._run(self.author.play, state, move if type(move) is str else thawed(move), luck)

    def legal_moves(self, state: Any) -> list[str]:
        return [] if state.outcome is not None else list(self._moves_by_text(state))

    def has(self, method: str) -> bool:
        return callable(getattr(self.author, method, None))

    def read(self, method: str, state: Any, *more: Any) -> Any:
        """Call one of the author's methods that may only look at the state."""
        function = getattr(self.author, method)
        try:
            return function(state, *more)
        except Changed as error:
            cure = f"`{method}` changes the state, but may only read it. Make the change in `play`."
            raise self.slip(function, cure, error) from None

    def slip(self, function: Any, cure: str, error: BaseException | None = None) -> Slip:
        return Line.of(function, error).slip(self.title, cure)

    def measure(self, state: Any) -> dict[str, float]:
        """The fields that began as numbers, and whatever the author's `measure` adds."""
        numbers = {name: getattr(state, name) for name in self._numbers}
        if self.has("measure"):
            more = self.read("measure", state)
            if not (isinstance(more, dict) and all(isinstance(n, Real) for n in more.values())):
                cure = '`measure` must `return` a dict of numbers, such as {"lead": 3}.'
                raise self.slip(self.author.measure, cure)
            numbers |= more
        for name, value in numbers.items():
            if not isinstance(value, Real):
                cure = f"`{name}` began as a number, and has become {quoted(value)}. If it is not "
                raise self.slip(self.author.play, cure + "always a number, let it begin as None.")
        return numbers

    def shown(self, state: Any) -> dict[str, Any]:
        """What a player may see: the author's `show`, or else every field that is not hidden."""
        if not self.has("show"):
            hidden = getattr(self.author, "hidden", ())
            return {name: getattr(state, name) for name in self.fields if name not in hidden}
        if not isinstance(shown := self.read("show", state), dict):
            cure = '`show` must `return` a dict, such as {"gold": self.gold}.'
            raise self.slip(self.author.show, cure)
        return shown

    def screen(self, state: Any) -> str:
        lines = []
        for name, value in self.shown(state).items():
            if is_grid(name, value):
                lines.append("  " + " ".join(map(str, range(len(value[0])))))
                for number, row in enumerate(value):
                    lines.append(f"{number} {' '.join(cell_text(cell) or '·' for cell in row)}")
            else:
                lines.append(f"{str(name).replace('_', ' ')}: {value}")
        if state.outcome is not None:
            return "\n".join([*lines, f"Game over: {outcome_label(state.outcome)}."])
        mover = "Your move" if self.seats == 1 else f"Player {state.player + 1} to move"
        return "\n".join([*lines, f"{mover}: {', '.join(self.legal_moves(state))}"])

    def _moves_by_text(self, state: Any) -> dict[str, Any]:
        latest, moves = self._listed  # a state's moves are asked for, and then played
        if state is latest:
            return moves
        listed, function = self.read("moves", state), self.author.moves
        if listed is None:
            raise self.slip(function, "`moves` gave nothing back. Is a `return` missing?")
        if isinstance(listed, str) or not hasattr(listed, "__iter__"):
            cure = f"`moves` must return a list, such as [{quoted(listed)}], with its brackets."
            raise self.slip(function, cure)
        moves = {}
        for move in listed:
            if type(move) is not str:
                move = self._frozen(move, "a move", function)
            text = parse(str(move))
            if not text or moves.setdefault(text, move) != move:
                cure = (
                    f"the move {quoted(move)} is blank, or is typed just as another is. Rename it."
                )
                raise self.slip(function, cure)
        if not moves:
            raise self.slip(
                function,
                f"there is no move, but the game is not over, in {quoted(state, 300)}. Let `play` "
                'call self.win(), self.lose() or self.end() before that, or list a "pass".',
            )
        self._listed = state, moves
        return moves

    def _run(self, function: Callable[..., Any], state: Any, *given: Any) -> tuple[Any, list[str]]:
        """Let the author's function change a copy of the state, and freeze the result."""
        draft, names = self._draft_type(), self._names
        draft.said, values = [], draft.__dict__
        values.update(
            zip(names, [v if type(v) in PLAIN else thawed(v) for v in state], strict=True)
        )
        try:
            returned = function(draft, *given)
        except Misuse as error:
            raise self.slip(function, str(error), error) from None
        except IllegalMove as error:
            cure = f"`play` refuses {quoted(given[0])}, which `moves` lists ({error}). Leave it "
            raise self.slip(
                function, cure + "out of `moves` when it is not allowed.", error
            ) from None
        if returned is not None or len(values) != len(names):
            raise self.slip(function, self._what_is_amiss(function, returned, values))
        if draft.player not in range(self.seats):
            cure = f"self.player has become {quoted(draft.player)}, which is no seat. Use end_turn."
            raise self.slip(function, cure)
        if draft.outcome is not None and draft.outcome not in self.outcomes:
            raise self.slip(function, "end a game with self.win(), self.lose() or self.end().")
        after = [
            value if type(value) in PLAIN else self._frozen(value, name, function)
            for name, value in values.items()
            if name != "rules"
        ]
        return tuple.__new__(self.state_type, (*after, state.rules)), draft.said

    def _what_is_amiss(self, function: Any, returned: object, values: Mapping[str, Any]) -> str:
        if returned is not None:
            return (
                f"`{function.__name__}` returned {quoted(returned)}. It changes `self`, and "
                "returns nothing. To tell the players something, call self.say(...)."
            )
        name = min(set(values) ^ set(self._names))
        return (
            f"self.{name} is not part of the state. Give it a first value at the top of the class, "
            f"as in `{name} = 0`. {suggestion(name, self._names[:-2])}"
        )

    def _frozen(self, value: Any, name: str, function: Any) -> Any:
        try:
            return frozen(value)
        except TypeError as error:
            raise self.slip(function, f"{name} holds {quoted(error.args[0])}. {HOLDABLE}") from None


def is_grid(name: object, value: Any) -> bool:
    rows = isinstance(value, list | tuple) and len(value) > 0
    return name == "grid" and rows and all(isinstance(row, list | tuple | str) for row in value)


def cell_text(cell: object) -> str:
    return "" if cell is None else str(cell).strip()
