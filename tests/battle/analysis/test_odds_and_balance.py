from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from gamelib import battle
from gamelib.battle import Army, balance, charts, odds
from gamelib.battle.ui import heatmap_layers
from tests.battle.staging import PLAIN, play, stack, staged

LUCKY = PLAIN.but({"peasant.crit_percent": 20, "footman.crit_percent": 50})


def test_ten_peasants_vary_by_16_as_a_stack_and_by_1_6_one_by_one():
    stacked, single = (
        odds.damage("peasant", 10, per=p, rules=LUCKY) for p in ("stack", "creature")
    )
    assert stacked == {10: Fraction(4, 5), 20: Fraction(1, 5)}
    assert odds.mean(stacked) == odds.mean(single) == 12
    assert (odds.variance(stacked), odds.variance(single)) == (16, Fraction(8, 5))


def test_the_sum_of_blows_has_the_distribution_of_all_their_combinations():
    totals = [sum(blows) for blows in product((6, 12), repeat=4)]
    expected = {total: Fraction(totals.count(total), 16) for total in totals}
    assert odds.damage("footman", 2, blows=4, rules=LUCKY) == expected


def test_kills_carry_the_wound_from_blow_to_blow():
    # Blows of 3 or 6 on health 5 and defence 1: (3, 3) kills nobody, and (6, 6) kills two.
    quarter = Fraction(1, 4)
    expected = {0: quarter, 1: 2 * quarter, 2: quarter}
    assert odds.kills("footman", 1, "peasant", 9, blows=2, rules=LUCKY) == expected


def test_too_large_a_distribution_is_refused():
    with pytest.raises(ValueError, match="1,000,000 draws"):
        odds.damage("peasant", 10**6, per="creature")


def test_the_engine_nears_the_square_law_as_each_round_does_less():
    assert (odds.square_law(10, 6), odds.square_law(6, 10)) == (8, -8)
    slow = PLAIN.but({"archer.health": 100})
    left = odds.duel(1000, 600, 1, rules=slow).table["survivors"][0]
    assert left == pytest.approx(800, rel=0.015)


def test_the_armies_are_all_that_leave_less_than_30_gold():
    expected = {
        (p, f, a, g)
        for p, f, a, g in product(range(11), range(4), range(7), range(3))
        if 270 < 30 * p + 90 * f + 50 * a + 150 * g <= 300
    }
    assert sorted(balance.armies()) == sorted(expected)
    with pytest.raises(ValueError, match="more than 200 armies"):
        balance.armies(100_000)


def made_up(matrix):
    armies = (Army(peasant=10), Army(archer=6), Army(griffon=2))
    return balance.Payoffs(armies, np.array(matrix), 1, PLAIN)


def test_in_a_ring_each_army_is_picked_by_the_margin_between_the_other_two():
    ring = made_up([[0.5, 0.6, 0.3], [0.4, 0.5, 0.8], [0.7, 0.2, 0.5]])
    assert [ring.equilibrium[army] for army in ring.armies] == pytest.approx([3 / 6, 2 / 6, 1 / 6])
    assert ring.spending["archer"] == pytest.approx(1 / 3)
    assert (ring.dominant, ring.best_answer("6A")) == (None, Army(peasant=10))


def test_a_dominant_army_is_the_whole_equilibrium():
    ladder = made_up([[0.5, 0.4, 0.9], [0.6, 0.5, 0.6], [0.1, 0.4, 0.5]])
    assert ladder.dominant == Army(archer=6)
    assert ladder.equilibrium == pytest.approx({Army(archer=6): 1})


def test_a_payoff_is_the_mean_of_both_move_orders():
    # Whoever shoots first wipes the other out.
    rules = PLAIN.but({"archer.health": 1})
    payoffs = balance.payoffs(2, among=["5A", "6A"], rules=rules, seed=1)
    assert (payoffs.first_mover, payoffs.score("5A", "6A")) == (1, 0.5)


def test_no_army_beats_every_other_and_each_creature_is_in_the_equilibrium():
    shipped = balance.shipped_payoffs()
    standard_error = 0.5 / (2 * shipped.n) ** 0.5
    assert shipped.matrix.min(axis=1).max() < 0.5 - 2 * standard_error
    assert min(shipped.spending.values()) > 0.05


def test_the_danger_of_a_cell_is_what_the_enemy_can_really_deal_there():
    red = {"footman": (5, (4, 8)), "archer": (2, (9, 9))}
    game = staged({"footman": (50, (4, 3))}, red)
    danger = heatmap_layers.danger(game.state.battle, PLAIN)
    # Beside the footmen: all, with a bolt. Five away: all, by haste. Further: arrows and a bolt.
    assert [danger[4, 7], danger[4, 3], danger[4, 2]] == [15 + 4 + 6, 15 + 4, 4 + 6]
    play(game, "end; cast hero haste footman; move footman 4 4; attack f f; attack a f")
    assert stack(game, 0, "footman").wound == danger[4, 3]


def test_the_forecast_weighs_the_plain_blow_and_the_critical_one():
    game = staged({"footman": (10, (4, 4))}, {"peasant": (8, (4, 5))}, LUCKY)
    forecast = heatmap_layers.attack_forecast(*game.state.stacks, LUCKY)
    assert (forecast.expected_damage, forecast.expected_kills) == (45, (5 + 8) / 2)


@pytest.mark.parametrize("keep", ["table", "summary"])
def test_a_simulation_plots_its_outcomes(keep):
    bots = [battle.bots.greedy] * 2
    chart = battle.simulate(bots, 2, armies=("90A", "1P"), seed=1, keep=keep).plot()
    assert "won 100%" in repr(chart)


def test_the_charts_of_a_matrix_state_its_dominant_army_and_its_mix():
    ladder = made_up([[0.5, 0.4, 0.9], [0.6, 0.5, 0.6], [0.1, 0.4, 0.5]])
    assert "6A beats every other army" in repr(charts.payoff_heatmap(ladder))
    assert "6A 100%" in repr(charts.equilibrium(ladder))
