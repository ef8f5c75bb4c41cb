import pytest

from gamelib.course import Lesson
from gamelib.course.lessons.dice_decisions import PLAN


def test_the_predictions_come_out_as_the_solvers_figures_say():
    assert PLAN.prediction("three_hundred").truth() == "roll"
    assert PLAN.prediction("first_player").truth() == pytest.approx(0.536, abs=5e-4)


def test_the_tiny_game_is_worth_what_the_sums_by_hand_give():
    at_200 = (3 * 300 + 400) / 6
    at_100 = (3 * at_200 + 300) / 6
    assert Lesson(PLAN).check("tiny_game", (3 * at_100 + at_200) / 6)


def test_sudden_death_is_the_sum_over_all_rounds():
    lesson = Lesson(PLAN)
    bust = {2: 16 / 36, 3: 60 / 216, 4: 204 / 1296}[lesson.given("sudden_death").count]
    assert lesson.check("sudden_death", sum(bust ** (2 * k) * (1 - bust) for k in range(50)))


def test_the_break_even_points_of_the_lessons_table_are_enough_for_the_banker():
    gains, busts = (25, 50, 86.8, 141.3, 215.5, 352.9), (66.7, 44.4, 27.8, 15.7, 7.7, 2.3)
    said = Lesson(PLAN).check("banker", lambda t, n: t * busts[n - 1] / 100 >= gains[n - 1])
    assert said
    assert "464.2" in said.message  # as the master's solution says


def test_a_rule_of_thumb_passes_and_no_single_threshold_does():
    lesson = Lesson(PLAN)
    for least in range(100, 600, 100):
        assert not lesson.check("banker", lambda held, left, least=least: held >= least)
    assert "True to bank" in str(lesson.check("banker", lambda held, left: "bank"))
    assert lesson.check("banker", lambda held, left: left <= 3 and held >= 300)
