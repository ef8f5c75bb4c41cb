from functools import cache

import numpy as np
from scipy import stats

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 200_000


def shuffles(rng, kinds, copies):
    return rng.permuted(np.tile(np.arange(kinds).repeat(copies), (20_000, 1)), axis=1)


def test_like_ends():
    @cache
    def rows(left, first):
        """The ways to lay out what is left, so that the last card is like the first."""
        if sum(left) == 1:
            return left[first]
        return sum(rows(without(left, card), first) for card in range(3) if left[card])

    def without(left, card):
        return tuple(cards - (picture == card) for picture, cards in enumerate(left))

    def counted(suns, moons, stars):
        return sum(rows(without((suns, moons, stars), first), first) for first in range(3))

    agrees_exactly("ps07", "like_ends", counted)


def test_different_pictures():
    def dealt(rng, kinds, copies, hand):
        return 1 + (np.diff(np.sort(shuffles(rng, kinds, copies)[:, :hand])) > 0).sum(axis=1)

    agrees_with_simulation("ps07", "different_pictures", dealt)


def test_three_in_line():
    def across(boards):
        alike = np.diff(boards) == 0
        return (alike[..., 1:] & alike[..., :-1]).sum(axis=(1, 2))

    def dealt(rng, rows, columns, kinds):
        boards = shuffles(rng, kinds, rows * columns // kinds).reshape(-1, rows, columns)
        return across(boards) + across(boards.swapaxes(1, 2))

    agrees_with_simulation("ps07", "three_in_line", dealt)


def test_sifted_share():
    def sifted(rng, easy, hard, found):
        boards, searches = rng.integers(100, size=(2, N))
        is_hard = boards >= 100 - hard
        return is_hard[(boards < easy) | (is_hard & (searches < found))]

    agrees_with_simulation("ps07", "sifted_share", sifted)


def test_worst_case():
    def by_scipy(tests, games):
        bound = stats.binomtest(0, tests, alternative="less").proportion_ci().high
        return stats.binom.sf(0, games, bound)

    agrees_exactly("ps07", "worst_case", by_scipy)
