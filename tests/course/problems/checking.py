"""Holding a problem's answer against one that was found another way."""

import numpy as np
import pytest

from gamelib.course.lessons import find_plan


def cases(plan, name, count=4):
    """Numbers from across a problem's range, both ends included, each with its answer."""
    problem = find_plan(plan).exercise(name)
    every = problem.given.every
    places = np.linspace(0, len(every) - 1, count).round().astype(int)
    return [(every[place], float(problem.answer(**every[place]))) for place in places]


def agrees_exactly(plan, name, brute_force, count=4):
    for numbers, answer in cases(plan, name, count):
        assert answer == pytest.approx(float(brute_force(**numbers)), rel=1e-6), numbers


def agrees_with_simulation(plan, name, simulate, count=4):
    """`simulate(rng, **numbers)` gives independent results whose expectation is the answer."""
    for numbers, answer in cases(plan, name, count):
        results = np.asarray(simulate(np.random.default_rng(1), **numbers), float)
        error = results.std(ddof=1) / len(results) ** 0.5
        assert error < abs(answer) / 25, "too few results to tell"
        assert answer == pytest.approx(results.mean(), abs=4 * error), numbers
