from fractions import Fraction
from itertools import count, product

import numpy as np

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 40_000


def test_house_dice():
    def listed(sides, scoring):
        throws = product(range(sides), repeat=3)
        return np.mean([min(throw) >= scoring and len(set(throw)) > 1 for throw in throws])

    agrees_exactly("ps01", "house_dice", listed)


def test_same_hero():
    def dealt(rng, players, heroes):
        return (np.diff(np.sort(rng.integers(heroes, size=(N, players)))) == 0).any(axis=1)

    agrees_with_simulation("ps01", "same_hero", dealt)


def test_one_scorer():
    def thrown(rng, sides, scoring, dice):
        return (rng.integers(sides, size=(N, dice)) < scoring).sum(axis=1) == 1

    agrees_with_simulation("ps01", "one_scorer", thrown)


def test_either_prize():
    def listed(top, first, second):
        return np.mean([n % first == 0 or n % second == 0 for n in range(1, top + 1)])

    agrees_exactly("ps01", "either_prize", listed, count=40)


def test_opening_hand():
    def dealt(rng, cards, dragons, hand):
        return (rng.random((N, cards)).argsort()[:, :hand] < dragons).sum(axis=1) == 2

    agrees_with_simulation("ps01", "opening_hand", dealt)


def test_enough_throws():
    def searched(odds, percent):
        return next(n for n in count() if 100 * (1 - Fraction(odds - 1, odds) ** n) >= percent)

    agrees_exactly("ps01", "enough_throws", searched, count=12)
