import numpy as np
import pytest

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation, cases

N = 200_000


def test_fair_price():
    def profit(price, sides, fine):
        return np.mean([(-fine if face == 1 else face) - price for face in range(1, sides + 1)])

    for numbers, answer in cases("ps02", "fair_price"):
        assert profit(answer, **numbers) == pytest.approx(0, abs=1e-9)


def test_second_throw():
    def best_threshold(sides, fee):
        first, second = np.indices((sides, sides)) + 1
        return max(np.where(first >= keep, first, second - fee).mean() for keep in range(sides))

    agrees_exactly("ps02", "second_throw", best_threshold)


def test_pearl_diver():
    def backward(percent, pearls):
        worth = 0
        for held in range(300 * pearls, -1, -pearls):
            worth = max(held, (1 - percent / 100) * worth)
        return worth

    agrees_exactly("ps02", "pearl_diver", backward)


def test_merchant():
    def best_thresholds(days, top):
        if days == 1:
            return (top + 1) / 2
        later = best_thresholds(days - 1, top)
        return max((low * later + sum(range(low + 1, top + 1))) / top for low in range(top))

    agrees_exactly("ps02", "merchant", best_thresholds)


def test_uneven_duel():
    def fought(rng, yours, theirs):
        return rng.geometric(yours / 100, N) <= rng.geometric(theirs / 100, N)

    agrees_with_simulation("ps02", "uneven_duel", fought)


def test_worth_the_risk():
    for given, bust in cases("ps02", "worth_the_risk"):
        assert bust * given["bad"] + (1 - bust) * given["good"] == pytest.approx(given["bank"])
