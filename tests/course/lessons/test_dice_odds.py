from fractions import Fraction

import pytest

from gamelib.course import Lesson


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bust_two", Fraction(4, 9)),
        ("bust_three", Fraction(5, 18)),
        ("bust_six", "2.31%"),
        ("lucky_win", "1/7776"),
    ],
)
def test_the_answers_are_those_counted_by_hand(name, answer):
    assert Lesson("01_dice_odds").check(name, answer)


def test_forgetting_the_combinations_is_named():
    feedback = Lesson("01_dice_odds").check("bust_six", "8.8%")
    assert not feedback
    assert "forgets the combinations" in str(feedback)


def test_the_chance_for_six_dice_must_be_counted_and_not_read_off_a_simulation():
    assert not Lesson("01_dice_odds").check("bust_six", 0.0235)


def test_surviving_two_throws_multiplies_their_chances():
    lesson = Lesson("01_dice_odds")
    mine = lesson.given("survive")
    safe = {n: 1 - busts / 6**n for n, busts in enumerate([4, 16, 60, 204, 600, 1080], start=1)}
    assert lesson.check("survive", safe[mine.first] * safe[mine.second])
