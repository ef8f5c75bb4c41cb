"""The figures of the lessons on Hammurabi and on balance, against ones worked out by hand."""

import pytest

from gamelib.course import Lesson, Student
from gamelib.course.lessons.hammurabi_secrets import own_city


@pytest.mark.parametrize(
    ("lesson", "exercise", "answer"),
    [
        ("03", "harvest_sd", 1708),
        ("03", "no_plague", 0.197),
        ("04", "posterior", 0.472),
        ("08", "even_margin", 9.8),
        ("08", "even_margin", "9.8%"),
        ("08", "games_needed", "2,401"),
        ("08", "false_alarm", 0.64),
    ],
)
def test_a_figure_is_right(lesson, exercise, answer):
    assert Lesson(lesson).check(exercise, answer)


def test_54_takes_the_acres_as_independent():
    assert "independent" in Lesson("03").check("harvest_sd", 54).message


def test_a_class_shares_its_plague_and_nothing_else():
    cities = [own_city(Student("A student", f"S{number}", "STAT101")) for number in range(40)]
    assert len({city.plague_percent for city in cities}) == 1
    assert len({(city.bushels_per_person, city.rats_percent) for city in cities}) > 25
    plagues = {own_city(Student("A student", "S1", f"C{n}")).plague_percent for n in range(30)}
    assert plagues == {5, 15, 30}


def test_the_name_and_the_spelling_of_the_codes_do_not_change_the_city():
    assert own_city(Student("A", "007x", "stat 101")) == own_city(Student("B", "7X", "STAT101"))
