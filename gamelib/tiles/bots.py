"""Players. Each is a function from a `Position` to one of its pairs."""

from collections import Counter

from gamelib.tiles.board import Pair
from gamelib.tiles.playouts import Position

__all__ = ["careful", "nearest", "random_pair"]


def random_pair(position: Position) -> Pair:
    """Takes any pair, each as likely as any other."""
    return position.luck.choice(position.pairs)


def nearest(position: Position) -> Pair:
    """Takes the two cards that lie closest together, as the eye tends to."""
    return min(position.pairs, key=_distance)


def careful(position: Position) -> Pair:
    """Takes from the kind with the fewest cards still out of reach, so it seldom has to guess."""
    board = position.board
    reachable = {cell for pair in position.pairs for cell in pair}
    waiting = Counter(kind for row in board for kind in row)
    waiting.subtract(board[r][c] for r, c in reachable)
    return min(position.pairs, key=lambda pair: waiting[board[pair[0][0]][pair[0][1]]])


def _distance(pair: Pair) -> int:
    (r, c), (other_r, other_c) = pair
    return abs(r - other_r) + abs(c - other_c)
