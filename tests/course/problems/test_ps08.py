import numpy as np
import pytest
from scipy import stats

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation, cases

N = 200_000


def test_p_value():
    agrees_exactly("ps08", "p_value", lambda wins, games: stats.binomtest(wins, games).pvalue)


def test_two_playtests():
    def from_binomials(before, old, after, new):
        shares = (
            stats.binom.var(old, before / 100) / old**2,
            stats.binom.var(new, after / 100) / new**2,
        )
        return 1.96 * sum(shares) ** 0.5

    agrees_exactly("ps08", "two_playtests", from_binomials)


def test_enough_power():
    for numbers, answer in cases("ps08", "enough_power"):
        games, half = round(answer), numbers["points"] / 2
        chances = np.array([[numbers["percent"] - half], [numbers["percent"] + half]]) / 100
        shares = np.random.default_rng(1).binomial(games, chances, (2, 10_000)) / games
        errors = np.sqrt((shares * (1 - shares)).sum(axis=0) / games)
        found = shares[1] - shares[0] > 1.96 * errors
        assert found.mean() == pytest.approx(0.8, abs=4 * (0.8 * 0.2 / 10_000) ** 0.5)


def test_paired_games():
    def listed(pairs, gained, lost):
        differences = [1] * gained + [-1] * lost + [0] * (pairs - gained - lost)
        return np.mean(differences) / stats.sem(differences, ddof=0)

    agrees_exactly("ps08", "paired_games", listed)


def test_stricter_tests():
    for numbers, level in cases("ps08", "stricter_tests"):
        assert 100 * stats.binom.sf(0, numbers["patches"], level) == pytest.approx(
            numbers["percent"]
        )


def test_real_or_alarm():
    def tested(rng, working, power):
        idle = rng.random(N) >= working / 100
        return idle[rng.random(N) < np.where(idle, 0.05, power / 100)]

    agrees_with_simulation("ps08", "real_or_alarm", tested)
