from fractions import Fraction

import numpy as np
import pytest

from gamelib import dice
from gamelib.dice import Rules, bots
from tests.dice.oracle import table_game

THREE_HUNDRED = ("roll 1 5 4 6 6 2", "keep 1", "roll 4 2 6 1 1", "keep 1 1")


def test_the_coach_gives_the_risk_and_the_worth_of_each_choice():
    game = table_game(*THREE_HUNDRED)
    advice = dice.advise(game)
    roll, bank = advice.plans
    assert (advice.by, advice.best) == ("winning", "roll")
    assert roll.bust_chance == Fraction(5, 18)
    assert bank.worth == pytest.approx(1 - dice.solve_duel().win_chance(0, 300))
    assert "busts 27.8%" in str(advice)
    assert game.practice


def test_after_a_throw_every_keep_is_weighed_with_what_follows():
    advice = dice.advise(table_game("roll 1 5 2 2 3 4"))
    assert len(advice.plans) == 6
    assert str(advice.plans[0]) == "keep 1, throw 5 dice"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"players": 3}, "more than two players"),
        ({"final_round": True}, "final_round"),
        ({"goal": 20_000}, "a goal above"),
    ],
)
def test_beyond_the_duel_the_coach_advises_by_points_and_says_so(options, why):
    advice = dice.advise(table_game(**options))
    assert advice.by == "points"
    assert advice.plans[0].worth == pytest.approx(507.0502209790)
    assert "By points" in str(advice)
    assert why in str(advice)


def test_by_points_the_coach_still_takes_a_win():
    assert dice.advise(table_game("roll 123456", "keep all", players=3, goal=1500)).best == "bank"


def test_in_a_final_round_the_coach_never_banks_short_of_the_lead():
    moves = ("roll 123456", "keep all", "bank", "roll 111234", "keep 111")
    assert dice.advise(table_game(*moves, goal=1000, final_round=True)).best == "roll"


def test_a_finished_game_has_no_advice_and_only_a_game_is_reviewed():
    with pytest.raises(ValueError, match="review"):
        dice.advise(table_game("roll 666666"))
    with pytest.raises(ValueError, match="a game from dice"):
        dice.review(dice.new().state)


@pytest.mark.parametrize("seed", range(3))
def test_start_luck_and_skill_add_up_to_the_result(seed):
    game = dice.new(seed, players=[bots.timid, bots.perfect])
    review = dice.review(game)
    assert review.start == pytest.approx((0.5360392018, 0.4639607982))
    assert review.result == (game.outcome == 0, game.outcome == 1)
    assert np.sum([review.start, review.luck, review.skill], axis=0) == pytest.approx(
        review.result, abs=1e-5
    )
    assert review.costs[1] == 0 < review.costs[0]
    assert len(review.curves[0]) == len(game.moves) + 1


def test_by_points_the_account_adds_up_to_each_score():
    game = dice.new(2, Rules(goal=4000), [bots.timid, bots.most_points, bots.bold])
    review = dice.review(game)
    assert review.result == game.state.scores
    assert review.start == pytest.approx(
        [507.050221 * len(game.state.turns_of(n)) for n in range(3)]
    )
    assert np.sum([review.start, review.luck, review.skill], axis=0) == pytest.approx(review.result)
    assert review.skill[0] < 0 == review.skill[1]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("moves", [(), THREE_HUNDRED, (*THREE_HUNDRED, "bank", "roll 444444")])
def test_the_account_adds_up_in_mid_turn_and_after_a_lucky_win(players, moves):
    review = dice.review(table_game(*moves, players=players))
    assert np.sum([review.start, review.luck, review.skill], axis=0) == pytest.approx(review.result)


def test_luck_is_nothing_on_average():
    runs = dice.simulate([bots.bank_at(300)] * 2, 120, seed=1, rules=Rules(goal=1000))
    luck = np.array([dice.review(runs.replay(row)).luck[0] for row in range(runs.n)])
    assert abs(luck.mean()) < 4 * luck.std() / len(luck) ** 0.5


def test_the_costliest_decision_comes_first_and_can_be_branched_from():
    game = table_game(*THREE_HUNDRED, "bank", "roll 123456", "keep 5")
    worst, second = dice.review(game).mistakes[:2]
    assert (worst.player, game.moves[worst.at], game.moves[second.at]) == (1, "keep 5", "bank")
    rated = dice.solve_duel().rate(game.branch(worst.at).state)
    assert worst.cost == pytest.approx(rated["keep 1 2 3 4 5 6"] - rated["keep 5"])


def test_reviewing_is_help_only_while_the_game_runs():
    running, finished = table_game(*THREE_HUNDRED), table_game("roll 666666")
    for game in (running, finished):
        dice.review(game)
    assert (running.practice, finished.practice) == (True, False)
