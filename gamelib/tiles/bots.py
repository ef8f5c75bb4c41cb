"""Players. Each is a function from a `Position` to one of its pairs."""

from gamelib.tiles.board import Pair, cards, without
from gamelib.tiles.mechanics.matching import count_removable
from gamelib.tiles.position import Position

__all__ = ["careful", "nearest", "random_pair"]

_MOST_WEIGHED = 30


def random_pair(position: Position) -> Pair:
    """Takes any pair, each as likely as any other."""
    return position.luck.choice(position.pairs)


def nearest(position: Position) -> Pair:
    """Takes the two cards that lie closest together, as the eye tends to."""
    return min(position.pairs, key=_distance)


def careful(position: Position) -> Pair:
    """Takes a picture whose cards can all go now; failing that, looks one move ahead."""
    board, rules = position.board, position.rules
    reachable = {cell for pair in position.pairs for cell in pair}
    waiting = {kind for cell, kind in cards(board).items() if cell not in reachable}
    for pair in position.pairs:
        (r, c), _ = pair
        if board[r][c] not in waiting:
            return pair
    return max(
        position.pairs[:_MOST_WEIGHED],
        key=lambda pair: count_removable(without(board, pair, rules.gravity), rules),
    )


def _distance(pair: Pair) -> int:
    (r, c), (other_r, other_c) = pair
    return abs(r - other_r) + abs(c - other_c)
