from math import inf

import numpy as np
import pytest

from gamelib import dice
from gamelib.dice import Rules, bots
from tests.dice import oracle

PLAIN = Rules(three_pairs=0, straight=0, lucky_win=False)
ODD = Rules(three_pairs=1500, four_and_pair=True, extra_alike="double", nothing_bonus=500)


def mean(chances):
    return sum(points * chance for points, chance in chances.items())


def test_the_best_turn_of_the_usual_game():
    best = dice.solve_turn()
    assert best.expected == pytest.approx(507.0502209790, abs=1e-9)
    assert best.bank_from == {1: 300, 2: 250, 3: 400, 4: 1000, 5: 2900, 6: 15250}


@pytest.mark.parametrize(
    ("rules", "expected"), [(Rules(four_and_pair=True), 513.2005593), (PLAIN, 446.5714403)]
)
def test_the_best_turn_under_house_rules(rules, expected):
    assert dice.solve_turn(rules).expected == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("rules", [Rules(min_bank=600, extra_alike="add"), ODD])
def test_the_best_turn_agrees_with_plain_recursion(rules):
    rules = rules.but(lucky_win=False)
    expected = oracle.turn_worth(rules, lambda t: t * (t >= rules.min_bank), 0, stop=30_000)
    assert dice.solve_turn(rules).expected == pytest.approx(expected, abs=1e-4)


def test_six_dice_that_cannot_bust_are_never_banked():
    assert dice.solve_turn(Rules(nothing_bonus=500)).bank_from[6] == inf


def test_a_roll_with_a_fortune_in_hand_keeps_all_but_the_chance_of_a_bust():
    assert dice.solve_turn().if_rolled(10**6, 2) == pytest.approx(10**6 * 5 / 9 + 50, abs=1e-6)


def test_the_bot_for_points_earns_what_the_best_turn_promises():
    chances = dice.turn_distribution(bots.most_points, Rules(goal=100_000))
    assert sum(chances.values()) == pytest.approx(1)
    assert mean(chances) == pytest.approx(507.0502209790, abs=1e-6)


def test_a_bot_that_has_not_opened_plays_the_best_turn_for_the_opening():
    chances = dice.turn_distribution(bots.most_points, Rules(goal=100_000, opening=1000))
    assert min(chances.keys() - {0}) == 1000
    assert mean(chances) == pytest.approx(dice.solve_turn(Rules(min_bank=1000)).expected)


def test_the_timid_turn_is_one_throw():
    one_throw = {points: float(chance) for points, chance in dice.score_distribution(6).items()}
    assert dice.turn_distribution(bots.timid) == pytest.approx(one_throw)


@pytest.mark.parametrize("rules", [Rules(), ODD])
def test_sampled_turns_follow_the_exact_distribution(rules):
    turns = dice.sample_turns(bots.bank_at(400), 200_000, seed=1, rules=rules)
    exact = mean(dice.turn_distribution(bots.bank_at(400), rules))
    assert turns.mean() == pytest.approx(exact, abs=4 * turns.std() / len(turns) ** 0.5)


def test_the_shipped_duel():
    duel = dice.solve_duel()
    assert duel.win_chance(0, 0) == pytest.approx(0.5360392018, abs=1e-10)
    assert duel.win_chance(0, 5000) == pytest.approx(0.0280355645, abs=1e-10)
    assert duel.win_chance(9950, 9950) == pytest.approx(0.9773755657, abs=1e-10)


def test_the_duel_with_no_pairs_straight_or_lucky_win():
    duel = dice.solve_duel(PLAIN)
    assert duel.win_chance(0, 0) == pytest.approx(0.536953, abs=1e-6)
    assert duel.win_chance(0, 200) == pytest.approx(0.504002, abs=1e-6)


@pytest.mark.parametrize(
    "rules",
    [
        ODD.but(goal=400, min_bank=200, opening=350),
        Rules(goal=200, min_bank=1500, lucky_win=False),
        Rules(goal=50),
        Rules(goal=300, opening=1000),
    ],
)
def test_every_chance_of_a_duel_is_that_of_the_best_turn_given_the_others(rules):
    duel = dice.solve_duel(rules)
    for mine, theirs in np.ndindex(duel.table.shape):
        mine, theirs = 50 * mine, 50 * theirs
        least = max(rules.min_bank, rules.opening * (mine == 0))

        def banked(held, mine=mine, theirs=theirs, least=least):
            if held >= least:
                return 1 if mine + held >= rules.goal else 1 - duel.win_chance(theirs, mine + held)

        bust = 1 - duel.win_chance(theirs, mine)
        worth = oracle.turn_worth(rules, banked, bust, stop=max(rules.goal - mine, least))
        assert duel.win_chance(mine, theirs) == pytest.approx(worth, abs=1e-10)


def test_the_duel_rates_every_legal_move():
    game = oracle.table_game()
    duel = dice.solve_duel(game.rules)
    assert duel.rate(game.state) == {"roll": pytest.approx(0.5360392018)}
    game.play("roll 1 1 5 2 3 3")
    assert set(duel.rate(game.state)) == {"keep 1", "keep 5", "keep 1 1", "keep 1 5", "keep 1 1 5"}
    game.play("keep 1 1 5")
    rated = duel.rate(game.state)
    assert list(rated) == ["roll", "bank"]
    assert rated["bank"] == pytest.approx(1 - duel.win_chance(0, 250))


def test_rolling_on_with_the_goal_in_hand_risks_a_bust_for_nothing():
    duel = dice.solve_duel()
    expected = {"bank": 1, "roll": 1 - 4 / 9 * duel.win_chance(9000, 9900)}
    assert duel.choices(9900, 9000, 5000, 2) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: dice.solve_duel(Rules(final_round=True)), "final_round"),
        (lambda: dice.solve_duel(Rules(goal=50_000)), "goal above 15,000"),
        (lambda: dice.solve_duel().win_chance(10_000, 0), "mine.*9,950"),
        (lambda: dice.solve_duel().win_chance(0, -50), "theirs"),
        (lambda: dice.solve_duel().win_chance(0, 125), "multiple of 50"),
        (lambda: dice.solve_duel().rate(dice.new(players=3).state), "two players"),
        (lambda: dice.solve_duel().rate(dice.new(rules=PLAIN).state), "other rules"),
        (lambda: dice.solve_turn().if_rolled(300, 0), "dice_left"),
    ],
)
def test_what_is_not_solved_is_refused_by_name(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


def test_changing_an_answer_does_not_change_the_next_one():
    dice.solve_turn().bank_from[1] = 0
    assert dice.solve_turn().bank_from[1] == 300
    with pytest.raises(ValueError, match="read-only"):
        dice.solve_duel().table[0, 0] = 1
