"""Throws, grouped by the choices that they offer.

2 3 5 and 5 6 6 are the same to a player: keep one die for 50. The 55,986 throws of one to six dice
fall into about 150 such patterns, and the solvers and the batch work with those alone.
"""

from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gamelib.dice.rules import DICE, FACES, Rules
from gamelib.dice.scoring import Faces, is_lucky_win, points
from gamelib.dice.throwing import THROWS_OF_SIX, faces_of

Array: TypeAlias = NDArray[Any]

BUST, LUCKY_WIN, BONUS, FIRST_CHOICE = range(4)


@cache
def sorted_throws() -> dict[Faces, int]:
    """Every throw of one to six dice, ignoring order, with the number of its orders."""
    return {
        throw: factorial(dice) // prod(factorial(throw.count(face)) for face in FACES)
        for dice in range(1, DICE + 1)
        for throw in combinations_with_replacement(FACES, dice)
    }


@cache
def _counts() -> Array:
    return np.array([[throw.count(face) for face in FACES] for throw in sorted_throws()], np.int8)


class Patterns:
    """Arrays with a row for each pattern. A column is a number of dice to keep, from 0 to 6."""

    def __init__(self, rules: Rules) -> None:
        rows: dict[tuple[int, ...], int] = {}
        self.of_throw: dict[Faces, int] = {}
        for throw, offers in zip(sorted_throws(), _best_points(rules).tolist(), strict=True):
            if is_lucky_win(throw, rules):
                pattern = LUCKY_WIN
            elif any(offers):
                pattern = rows.setdefault((len(throw), *offers), FIRST_CHOICE + len(rows))
            else:
                pattern = BONUS if len(throw) == DICE and rules.nothing_bonus else BUST
            self.of_throw[throw] = pattern

        table = np.array([[DICE] + [0] * (DICE + 1)] * FIRST_CHOICE + list(map(list, rows)))
        self.points = table[:, 1:].copy()
        """The most points for keeping that many dice; 0 where that cannot be done."""
        self.points[BONUS, DICE] = rules.nothing_bonus
        self.left = (table[:, :1] - np.arange(DICE + 1) - 1) % DICE + 1
        """The dice to throw next."""
        self.top_points = self.points.max(axis=1)
        self.top_count = DICE - self.points[:, ::-1].argmax(axis=1)
        """How many dice `keep all` takes."""
        self.top_left = self.left[np.arange(len(table)), self.top_count]
        self.ways = np.zeros((DICE + 1, len(table)), np.int64)
        """`ways[dice, pattern]`, among the 6**dice throws."""
        for throw, orders in sorted_throws().items():
            self.ways[len(throw), self.of_throw[throw]] += orders
        self.chances = self.ways / 6.0 ** np.arange(DICE + 1)[:, None]

    @cached_property
    def of_draw(self) -> Array:
        """`of_draw[dice, drawn]` is the pattern of the first `dice` dice of a draw."""
        # A throw's counts, read as a number in base 7, name it whatever its order.
        by_name = np.zeros(7 ** len(FACES), np.int16)
        by_name[_counts() @ 7 ** np.arange(len(FACES))] = list(self.of_throw.values())
        faces = np.array(faces_of(np.arange(THROWS_OF_SIX), DICE))
        names = np.cumsum(7 ** (faces - 1), axis=0)
        return by_name.take(np.vstack([np.zeros_like(names[0]), names]))


def _best_points(rules: Rules) -> Array:
    """For each sorted throw, the most points that each number of its dice can score."""
    counts = _counts()
    worth = np.array([points(faces, rules) for faces in sorted_throws()])
    scoring, worth = counts[worth > 0], worth[worth > 0]
    offered = worth * (counts[:, None] >= scoring).all(axis=2)
    sizes = scoring.sum(axis=1)
    return np.stack([offered[:, sizes == n].max(axis=1, initial=0) for n in range(DICE + 1)], 1)


@lru_cache(maxsize=32)
def patterns(rules: Rules) -> Patterns:
    return Patterns(rules)
