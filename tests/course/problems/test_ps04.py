from itertools import count

import numpy as np

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 200_000


def test_thinner_ration():
    def listed(least, fed, less):
        return np.mean([ration <= less for ration in range(least, 46) if ration <= fed])

    agrees_exactly("ps04", "thinner_ration", listed)


def test_marsh_city():
    def worlds(rng, prior, high, plagues, years):
        marsh = rng.random(N) < prior / 100
        return marsh[rng.binomial(years, np.where(marsh, high / 100, 0.1)) == plagues]

    agrees_with_simulation("ps04", "marsh_city", worlds)


def test_next_year():
    def worlds(rng, low, high, years):
        first_plague = rng.geometric(rng.choice([low, high], N) / 100)
        return first_plague[first_plague > years] == years + 1

    agrees_with_simulation("ps04", "next_year", worlds)


def test_small_appetite():
    def worlds(rng, small, large, years):
        ceilings = rng.choice([small, large], N)
        return ceilings[ceilings * rng.random((N, years)).max(axis=1) <= small] == large

    agrees_with_simulation("ps04", "small_appetite", worlds)


def test_timid_scribe():
    def misses(rng, mean, spread, years, percent):
        return (rng.normal(mean, spread, (N, years)).mean(axis=1) * percent / 100 - mean) ** 2

    agrees_with_simulation("ps04", "timid_scribe", misses)


def test_more_tablets():
    def searched(years, margin, wanted):
        spread = margin / 1.96 * years**0.5
        return next(n for n in count() if 1.96 * spread / (years + n) ** 0.5 <= wanted + 1e-9)

    agrees_exactly("ps04", "more_tablets", searched, count=12)
