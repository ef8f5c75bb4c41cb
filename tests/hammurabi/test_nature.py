import numpy as np
import pytest

from gamelib import hammurabi
from gamelib.hammurabi import Rules, bots
from tests.hammurabi.test_engine import after

N = 40_000


def within_error(measured, chance, n=N):
    return measured == pytest.approx(chance, abs=4 * (chance * (1 - chance) / n) ** 0.5)


def test_repeating_weather_keeps_each_years_chances_and_ties_the_years_together():
    rules = Rules(weather_repeat_percent=60, years=4)
    harvests = hammurabi.simulate(bots.steward, N, seed=1, rules=rules, history=True).history[
        "harvest"
    ]
    assert within_error((harvests[:, 4] == 6).mean(), 1 / 6)
    assert within_error((harvests[:, 4] == harvests[:, 3]).mean(), 0.6 + 0.4 / 6)
    assert within_error((harvests[:, 4] == harvests[:, 2]).mean(), 0.36 + 0.64 / 6)


def test_soil_tires_when_planted_holds_at_half_and_recovers_when_fallow():
    moves = [f"feed 2000 plant {acres}" for acres in (1000, 1000, 500, 0)]
    years = after(*moves, soil_wear_percent=10, grain=10**5).state.history
    assert [year.soil for year in years] == [90, 80, 80, 90]
    assert [year.reaped for year in years] == [3000, 2700, 1200, 0]


def test_plague_grows_with_each_person_beyond_the_first_size():
    # Exactly 50 arrive in the first year, so the chance is 15 + 40 * 50 / 100 percent.
    rules = Rules(years=1, arrivals_base=100, crowding_percent=40)
    assert within_error(
        hammurabi.simulate(bots.steward, N, seed=1, rules=rules).mean("plagues")[0], 0.35
    )


def test_a_mechanic_that_is_on_leaves_all_other_luck_as_it_was():
    def history(**changes):
        return hammurabi.simulate(
            bots.idler, 50, seed=1, rules=Rules(**changes), history=True
        ).history

    usual, changed = history(), history(weather_repeat_percent=50, soil_wear_percent=5)
    for name in ("price", "plague"):
        assert np.array_equal(usual[name], changed[name], equal_nan=True)
