from itertools import count, product

import numpy as np
from scipy import stats

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 200_000


def test_smoothing():
    def smoothed(rng, percent, needed, cells):
        rock = rng.random((2000, 12, cells // 10 + 2)) < percent / 100
        blocks = np.lib.stride_tricks.sliding_window_view(rock, (3, 3), axis=(1, 2))
        return (blocks.sum(axis=(3, 4)) < needed).sum(axis=(1, 2))

    agrees_with_simulation("ps09", "smoothing", smoothed)


def test_mean_walk():
    def listed(rows, columns):
        cells = np.array(list(product(range(rows), range(columns))))
        return np.abs(cells[:, None] - cells).sum(axis=2).mean()

    agrees_exactly("ps09", "mean_walk", listed)


def test_dim_hall():
    def walked(rng, first, second, third):
        kills = rng.integers(100, size=(N, 3)) < [first, second, third]
        return kills[kills.any(axis=1)].argmax(axis=1) == 2

    agrees_with_simulation("ps09", "dim_hall", walked)


def test_lucky_repair():
    def tried(rng, percent, repairs, alive):
        return rng.binomial(20, percent / 100, (N, repairs)).max(axis=1) >= alive

    agrees_with_simulation("ps09", "lucky_repair", tried)


def test_goal_met():
    def searched(games, goal):
        def low_end(alive):
            results = np.arange(games) < alive
            return results.mean() - 1.96 * stats.sem(results, ddof=0)

        return next(alive for alive in count(games * goal // 100) if low_end(alive) > goal / 100)

    agrees_exactly("ps09", "goal_met", searched, count=8)
