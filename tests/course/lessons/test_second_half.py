"""Lessons 10 to 15, against figures that were found another way."""

from fractions import Fraction
from itertools import count, product

import numpy as np
import pytest

import gamelib
from gamelib.course import Lesson, grade
from gamelib.course.games import TenDoors, ThreeChests
from gamelib.course.lessons import all_plans, find_plan
from gamelib.course.problem import OwnNumbers
from tests.course.problems import test_every_problem as problems
from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 100_000
PERSONAL = [
    pytest.param(exercise, id=f"{plan.name}-{exercise.name}")
    for plan in all_plans()
    for exercise in plan.exercises
    if plan.name.startswith("1") and isinstance(exercise.given, OwnNumbers)
]


def solution(lesson, name):
    return find_plan(lesson).exercise(name).solution


@pytest.mark.parametrize("exercise", PERSONAL)
def test_a_personal_exercise_is_fair_whatever_its_numbers(exercise):
    problems.test_no_mistake_is_right_whatever_numbers_a_student_gets(exercise)
    problems.test_the_question_tells_every_number_that_the_answer_needs(exercise)
    assert len({f"{float(exercise.right_answer(each)):.3g}" for each in problems.CLASS}) >= 25


@pytest.mark.parametrize(
    ("lesson", "prediction", "truth"),
    [
        ("10", "switch", 2 / 3),
        ("10", "clueless", 1 / 2),
        ("10", "two_sixes", 1 / 11),
        ("10", "detector", 0.321),
        ("11", "fifteen", 5 / 54),
        ("11", "sixty", 0.0284),
    ],
)
def test_a_prediction_has_the_known_truth(lesson, prediction, truth):
    assert find_plan(lesson).prediction(prediction).truth() == pytest.approx(truth, rel=0.002)


@pytest.mark.parametrize("name", ["10_coins", "10_bell", "11_bell"])
def test_an_instructors_plan_may_share_a_number_or_a_name_with_a_lesson(name, tmp_path, home):
    source = f"""
from gamelib.course import Number, Plan
PLAN = Plan(name="{name}", title="Coins", exercises=[
    Number(name="head", question="A head?", hint="Count.", answer=lambda: 0.5)])
"""
    (tmp_path / "coins.py").write_text(source)
    exec(source, names := {})
    lesson = Lesson(names["PLAN"])
    lesson.sign_in("A student", "S1", "STAT101")
    assert lesson.check("head", 0.5)
    (tmp_path / "class").mkdir()
    [handin] = home.rglob("handin*.json")
    (tmp_path / "class" / "handin.json").write_bytes(handin.read_bytes())
    book = grade(tmp_path / "class", plans=[tmp_path / "coins.py"], lessons=[name], workers=1)
    assert list(book.table["Total"]) == [1]


@pytest.mark.parametrize("bluff", [0, 20, 50, 100])
def test_the_bluffing_guide(bluff):
    odds = gamelib.exact(
        ThreeChests,
        lambda state: "switch" if state.picked else "left",
        rules=ThreeChests.Rules(bluff_percent=bluff),
        fractions=True,
    )
    assert odds.share("won") / odds.mean("offers") == Fraction(2 * bluff, 2 * bluff + 100)


def test_clues():
    def high_face(rng, sides, total, face):
        throws = rng.integers(1, sides + 1, (N, 2))
        return throws[throws.sum(axis=1) >= total].max(axis=1) >= face

    def more_chests(rng, chests, opened):
        def switches_to_gold(gold):
            empty = [chest for chest in range(1, chests) if chest != gold]
            closed = sorted(set(range(1, chests)) - set(empty[:opened]))
            return closed[rng.integers(len(closed))] == gold

        return [switches_to_gold(gold) for gold in rng.integers(chests, size=10_000)]

    def ambush(rng, crypt, sewer, in_crypt, in_sewer, in_hall):
        portal = [in_crypt] * crypt + [in_sewer] * sewer + [in_hall] * (100 - crypt - sewer)
        return rng.integers(100, size=N) < rng.choice(portal, N)

    def sly_guide(rng, if_right, if_wrong):
        wrong = rng.integers(3, size=N) > 0
        return wrong[rng.integers(100, size=N) < np.where(wrong, if_wrong, if_right)]

    def hard_campaign(goblins, trolls, rival):
        return next(n for n in count() if np.mean([trolls] * n + [goblins] * (200 - n)) < rival)

    for simulate in (high_face, more_chests, ambush, sly_guide):
        agrees_with_simulation("10", simulate.__name__, simulate)
    agrees_exactly("10", "hard_campaign", hard_campaign)
    assert solution("10", "trap_given_ring")(0.2, 0.25, 0.05) == pytest.approx(150 / (150 + 40))


def test_a_d20_opens_half_of_the_doors():
    runs = gamelib.simulate(TenDoors, lambda state: "one d20", n=1500, seed=1)
    assert runs.mean("opened").estimate == pytest.approx(5, abs=4 * (2.5 / 1500) ** 0.5)
    assert list(runs.table.outcome == "won") == list(runs.table.opened >= 6)


def test_bell():
    def speed_run(rng, mean, sd, low, high):
        times = rng.normal(mean, sd, N)
        return (low < times) & (times < high)

    def gold_medal(rng, mean, sd, percent):
        return np.percentile(rng.normal(mean, sd, (30, 20_000)), 100 - percent, axis=1)

    def dynasty(rng, mean, sd, reigns, above):
        return rng.normal(mean, sd, (20_000, reigns)).mean(axis=1) > above

    def fireball_sd(rng, dice, sides, bonus):
        return (rng.integers(1, sides + 1, (30, 3000, dice)).sum(axis=2) + bonus).std(axis=1)

    def magic_sword(sides, target, bonus):
        sums = np.array([sum(throw) for throw in product(range(1, sides + 1), repeat=3)])
        return np.mean(sums + bonus >= target) - np.mean(sums >= target)

    for simulate in (speed_run, gold_medal, dynasty, fireball_sd):
        agrees_with_simulation("11", simulate.__name__, simulate)
    agrees_exactly("11", "magic_sword", magic_sword)
    assert solution("11", "at_least")(60, 100, 0.5) == pytest.approx(0.0287, abs=5e-5)  # z = 1.9
