"""Each result that ships was made by today's engine: a sample of it is worked out again.

data/README.md says which script makes each anew.
"""

import numpy as np
import pandas as pd
import pytest

from gamelib import battle, data_path, dice, tiles
from gamelib.battle import balance
from gamelib.course.lessons.cards import PLAN
from gamelib.dice.analysis import duel_solver
from gamelib.hammurabi.analysis import sage_policy
from scripts import hammurabi_sage


def test_the_shipped_matrix_is_that_of_todays_rules_and_tactician():
    shipped = balance.shipped_payoffs()
    assert (shipped.rules, shipped.armies) == (battle.Rules(), tuple(balance.armies()))
    pair = ["7P 1F", "1F 1A 1G"]
    fresh = balance.payoffs(shipped.n, among=pair, seed=2024)
    assert fresh.score(*pair) == pytest.approx(shipped.score(*pair))


@pytest.mark.parametrize(("goal", "first"), [(1000, 0.6043248081), (3000, 0.5645213776)])
def test_solving_a_shorter_game_again_gives_the_end_of_the_shipped_table(goal, first):
    table = duel_solver.solve(dice.Rules(goal=goal))
    assert table[0, 0] == pytest.approx(first, abs=1e-10)
    assert table == pytest.approx(dice.solve_duel(dice.Rules(goal=goal)).table, abs=1e-10)


def test_the_sages_last_two_years_are_what_dynamic_programming_gives():
    table = sage_policy.best_table()
    worth, last_year = hammurabi_sage.solve_year(None, years_left=0)
    _, year_before = hammurabi_sage.solve_year(worth, 1, hammurabi_sage.PRICES[:1])
    assert np.array_equal(last_year, table[0])
    assert np.array_equal(year_before, table[1, :, :1])


def test_the_solver_gives_the_stored_verdicts_on_shuffles():
    verdicts = pd.read_csv(data_path("tiles/shuffles.csv"))
    for verdict in ("winnable", "impossible"):
        for seed in verdicts["seed"][verdicts["verdict"] == verdict][:2]:
            moves = tiles.solution(tiles.new(seed, tiles.Rules(deal="shuffled")))
            assert (moves is not None) == (verdict == "winnable")


def cleared(bot, n, **rules):
    runs = tiles.simulate(getattr(tiles.bots, bot), n, seed=0, rules=tiles.Rules(**rules))
    return np.flatnonzero(runs.table["outcome"] == "cleared").tolist()


RATES = pd.read_csv(data_path("tiles/clear_rates.csv"))


@pytest.mark.parametrize("row", list(RATES.itertuples()), ids=lambda row: f"{row.bot}-{row.deal}")
def test_the_first_games_behind_each_clear_rate_end_as_stored(row):
    stored = [game for game, ending in enumerate(row.first_games) if ending == "c"]
    rules = {"deal": row.deal, "outside_only": row.outside_only}
    assert cleared(row.bot, len(row.first_games), **rules) == stored


@pytest.mark.parametrize(("place", "deal", "n"), [(0, "shuffled", 200), (1, "sifted", 30)])
def test_the_cards_lesson_reveals_the_rates_that_random_play_has(place, deal, n):
    truth = PLAN.predictions[place].truth()
    error = (truth * (1 - truth) / n) ** 0.5
    assert len(cleared("random_pair", n, deal=deal)) / n == pytest.approx(truth, abs=3 * error)
