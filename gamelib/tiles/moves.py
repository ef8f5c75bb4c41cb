"""The three moves, and their text: `match 0 3 0 7`, `hint` and `shuffle`."""

import re
from typing import Literal, NamedTuple, TypeAlias

from gamelib.base.checks import typed_number
from gamelib.base.errors import IllegalMove, quoted, suggestion
from gamelib.core.record import Help
from gamelib.tiles.board import Cell

_EXAMPLE = "match 0 3 0 7"
# What Python prints round a pair of cells, so that a pair from `tiles.pairs` is itself a move.
_PUNCTUATION = re.compile(r"np\.u?int\d+|[][(),;]")


class Match(NamedTuple):
    """Remove the cards at `a` and `b`, each a (row, column)."""

    a: Cell
    b: Cell

    def __str__(self) -> str:
        return " ".join(map(str, ("match", *self.a, *self.b)))


Move: TypeAlias = Match | Literal["hint", "shuffle"]


def parse(text: str) -> Move:
    words = _PUNCTUATION.sub(" ", text).split()
    match words:
        case []:
            raise IllegalMove(f"No move was given. Say, for example: {_EXAMPLE}")
        case ["hint"]:
            return "hint"
        case ["shuffle"]:
            return "shuffle"
        case ["hint" | "shuffle" as word, *_]:
            raise IllegalMove(f"Say just {word}, with nothing after it.")
        case ["match", *numbers]:
            return _match(numbers)
        case [first, *_] if first.lstrip("+-").isdigit():
            return _match(words)
    known = suggestion(words[0], ("match", "hint", "shuffle"))
    raise IllegalMove(f"{quoted(words[0])} is not a move. {known}")


def _match(words: list[str]) -> Match:
    if len(words) != 4:
        raise IllegalMove(
            f"A match takes 4 numbers (row, column, row, column), not {len(words)}: {_EXAMPLE}"
        )
    r, c, other_r, other_c = map(typed_number, words, ("A row", "A column") * 2)
    return Match((r, c), (other_r, other_c))


def help_given(move: Move) -> Help | None:
    return "hints" if move == "hint" else "shuffles" if move == "shuffle" else None
