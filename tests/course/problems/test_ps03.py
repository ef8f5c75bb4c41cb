from itertools import count, product

import numpy as np

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 200_000


def test_caravan():
    def listed(percent, safe, robbed):
        return np.std([safe] * percent + [robbed] * (100 - percent))

    agrees_exactly("ps03", "caravan", listed)


def test_provinces():
    def convolved(provinces, acres, best):
        chances = (np.polynomial.Polynomial([0] + [1 / best] * best) ** provinces).coef
        return np.cov(acres * np.arange(len(chances)), aweights=chances, ddof=0) ** 0.5

    agrees_exactly("ps03", "provinces", convolved)


def test_after_tax():
    def listed(harvest, tax, raid):
        years = product((9000 - harvest, 9000 + harvest), (1000 - raid, 1000 + raid))
        return np.std([reaped - reaped * tax / 100 - taken for reaped, taken in years])

    agrees_exactly("ps03", "after_tax", listed)


def test_cursed_reign():
    def reigned(rng, percent, plagues, years):
        return rng.binomial(years, percent / 100, N) >= plagues

    agrees_with_simulation("ps03", "cursed_reign", reigned)


def test_spared_rulers():
    def reigned(rng, rulers, years, percent):
        return (rng.binomial(years, percent / 100, (N, rulers)) == 0).sum(axis=1) == 2

    agrees_with_simulation("ps03", "spared_rulers", reigned)


def test_enough_reigns():
    def searched(spread, error):
        return next(n for n in count(1) if spread / n**0.5 <= error)

    agrees_exactly("ps03", "enough_reigns", searched, count=12)
