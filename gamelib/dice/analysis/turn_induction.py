"""Backward induction over one turn.

A turn's points only rise. So the worth of holding `t` points follows from the worths of holding
more: the better of banking and of throwing, where a throw is worth the average of its best keeps.
What "worth" means is the caller's choice: points, or the chance of winning.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamelib.dice.analysis.throw_patterns import BUST, LUCKY_WIN, Array, Patterns
from gamelib.dice.rules import DICE, STEP


class Worths(NamedTuple):
    """Arrays indexed by [turn points // 50, dice left - 1, which turn]."""

    best: Array
    rolling: Array


def longest_step(table: Patterns) -> int:
    return int(table.points.max()) // STEP


def work_back(table: Patterns, banking: Array, busting: Array, depths: Array) -> Worths:
    """Solve many turns side by side, the deepest first. A lucky win is worth 1.

    `banking[t, turn]` is the worth of banking `50 t` points; -inf where that is not allowed. From
    `depths[turn]` on, the player banks, and `banking` goes `longest_step` beyond that.
    """
    chances, offsets, layers = _plan(table)
    best = np.repeat(banking[:, None, :], DICE, axis=1)
    rolling = np.empty_like(best[: depths[0]])
    rows = best.reshape(-1, len(depths))
    at_once = table.chances[1:, [BUST]] * busting + table.chances[1:, [LUCKY_WIN]]
    still_open = (depths > np.arange(depths[0])[:, None]).sum(axis=1).tolist()

    for t, turns in reversed(list(enumerate(still_open))):
        keeps = rows[t * DICE :][offsets, :turns]
        for start, count in layers:
            chosen = keeps[:count]
            np.maximum(chosen, keeps[start : start + count], out=chosen)
        thrown = chances @ keeps[: chances.shape[1]]
        thrown += at_once[:, :turns]
        rolling[t, :, :turns] = thrown
        np.maximum(thrown, banking[t, :turns], out=best[t, :, :turns])
    return Worths(best, rolling)


@lru_cache(maxsize=8)
def _plan(table: Patterns) -> tuple[Array, Array, list[tuple[int, int]]]:
    """Every pattern's keeps, laid out so that five array operations find each one's best.

    Patterns with more keeps come first. `offsets` lists all first keeps, then all second keeps, and
    so on, each as a row of `best`; `layers` says where the second, third... begin, and how many.
    """
    rows = table.points // STEP * DICE + table.left - 1
    keeps = {p: rows[p][table.points[p] > 0] for p in np.flatnonzero(table.top_points).tolist()}
    order = sorted(keeps, key=lambda pattern: -len(keeps[pattern]))
    offsets: list[int] = []
    layers = []
    for place in range(len(keeps[order[0]])):
        layer = [keeps[pattern][place] for pattern in order if len(keeps[pattern]) > place]
        layers.append((len(offsets), len(layer)))
        offsets += layer
    return np.ascontiguousarray(table.chances[1:, order]), np.array(offsets), layers[1:]
