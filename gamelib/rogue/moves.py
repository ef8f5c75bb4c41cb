"""The moves, and their text."""

from typing import Literal, NamedTuple

from gamelib.base.errors import IllegalMove, quoted
from gamelib.rogue.things import STEPS, Direction


class Move(NamedTuple):
    action: Literal["walk", "wait", "shoot", "put"]
    direction: Direction | None = None

    def __str__(self) -> str:
        return _TEXTS[self]


_MOVES = {
    "wait": Move("wait"),
    "shoot": Move("shoot"),
    **{
        text: move
        for way in STEPS
        for word in (way[0], way)
        for text, move in (
            (word, Move("walk", way)),
            (f"shoot {word}", Move("shoot", way)),
            (f"put {word}", Move("put", way)),
        )
    },
}
# The longer spelling comes later, and so wins. One string serves every such move of a long game.
_TEXTS = {move: text for text, move in _MOVES.items()}
EVERY_MOVE = tuple(_TEXTS)


def parse(text: str) -> Move:
    if text not in _MOVES:
        raise IllegalMove(
            f"{quoted(text)} is not a move. Try north, south, east or west (n, s, e, w), wait, "
            "shoot, or shoot north."
        )
    return _MOVES[text]
