import numpy as np
import pytest
from scipy import optimize, stats

from tests.course.problems.checking import agrees_exactly, cases

N = 200_000


def test_two_weapons():
    def convolved(axe, bow, health):
        return np.convolve([0] + [1 / axe] * axe, [0] + [1 / bow] * bow)[health:].sum()

    agrees_exactly("ps05", "two_weapons", convolved)


def test_two_stacks():
    def listed(large, small, rounds):
        hits = np.arange(rounds + 1)
        damage = np.add.outer(large * (rounds + hits), small * (rounds + hits))
        chances = np.outer(*[stats.binom.pmf(hits, rounds, 0.2)] * 2)
        return np.cov(damage.ravel(), aweights=chances.ravel(), ddof=0) ** 0.5

    agrees_exactly("ps05", "two_stacks", listed)


def test_divide_and_conquer():
    for numbers, answer in cases("ps05", "divide_and_conquer"):
        ours = numbers["ours"]
        for theirs in (numbers["first"], numbers["second"]):
            while theirs > 0:
                ours, theirs = ours - theirs / 10_000, theirs - ours / 10_000
        assert answer == pytest.approx(ours, rel=1e-3)


def test_best_reply():
    def from_leads(ab, bc, ca, a, b):
        leads = np.roll(np.diag([ab - 50, bc - 50, ca - 50]), 1, axis=1)
        return 0.5 + ((leads - leads.T) @ [a, b, 100 - a - b]).max() / 100**2

    agrees_exactly("ps05", "best_reply", from_leads, count=12)


def test_gate_or_wall():
    def safest(gate, wall, open_wall):
        # The variables are the two chances and the score that they are sure of.
        guarded = [[-gate, -open_wall, 1], [-90, -wall, 1]]
        return optimize.linprog([0, 0, -1], guarded, [0, 0], [[1, 1, 0]], [1]).x[0]

    agrees_exactly("ps05", "gate_or_wall", safest)
