import numpy as np
import pytest

from gamelib.course import Lesson


@pytest.mark.parametrize(
    ("name", "answer"),
    [("twenty_misses", 0.122), ("kills_for_95", 29), ("pity_wait", 6.51), ("reach_ten", 0.716)],
)
def test_the_answers_are_those_worked_out_by_hand(name, answer):
    assert Lesson("06_roguelike").check(name, answer)


def test_the_closed_form_of_the_mean_wait_is_right_too():
    assert Lesson("06_roguelike").check("mean_wait", lambda p, pity: (1 - (1 - p) ** pity) / p)


def test_the_fair_timer_is_the_last_percent_before_the_mean_falls_under_ten():
    lesson = Lesson("06_roguelike")
    pity, p = lesson.given("fair_timer").pity, np.arange(1, 11) / 100
    assert lesson.check("fair_timer", int(((1 - (1 - p) ** pity) / p >= 10).sum()))
