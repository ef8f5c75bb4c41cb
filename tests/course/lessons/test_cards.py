from itertools import permutations

import pytest

from gamelib.course import Lesson


@pytest.fixture
def lesson():
    return Lesson("07_cards", instructor=True)


def test_the_syllabus_figures_are_marked_right(lesson):
    assert lesson.check("layouts", len(set(permutations("AABBCCDD"))))
    assert lesson.check("layouts", 2520)
    assert lesson.check("expected_neighbours", 6.47)
    assert lesson.check("failure_bound", "2.95%")


def test_the_tests_needed_are_the_first_run_that_is_a_surprise(lesson):
    passing = 1 - 1 / lesson.given("tests_needed").one_in
    assert lesson.check("tests_needed", next(n for n in range(10**4) if passing**n <= 0.05))
