from fractions import Fraction

import numpy as np
import pytest

from gamelib.battle import Army, Rules, balance, odds
from gamelib.course import Lesson
from gamelib.course.lessons.battle import kill_chance


@pytest.mark.parametrize(
    ("name", "figure"),
    [("exact_armies", 11), ("stack_variance", 16), ("creature_variance", 1.6), ("square_law", 8)],
)
def test_the_syllabus_figures_are_marked_right(name, figure):
    assert Lesson("05_battle", instructor=True).check(name, figure)


def test_the_kill_chance_is_the_engines():
    # Two griffons strike 8, doubled one time in four, and a footman has 24 health.
    dead = odds.kills("griffon", 2, "footman", 1, blows=2)
    assert kill_chance(8, 2, Fraction(1, 4), 24) == dead[1] == Fraction(7, 16)


def test_the_rings_answer_is_the_solvers():
    lesson = Lesson("05_battle", instructor=True)
    given = lesson.given("ring")
    ab, bc, ca = given.ab, given.bc, given.ca
    scores = np.array([[50, ab, 100 - ca], [100 - ab, 50, bc], [ca, 100 - bc, 50]]) / 100
    armies = (Army(peasant=1), Army(footman=1), Army(archer=1))
    assert lesson.check("ring", balance.Payoffs(armies, scores, 1, Rules()).equilibrium[armies[0]])
