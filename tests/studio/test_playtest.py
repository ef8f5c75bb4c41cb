"""Each flaw is planted in a sound game, or has a small game of its own."""

import json

import pytest

import gamelib
from gamelib.examples import Duel, NoughtsAndCrosses, Pig


@gamelib.game
class Climb:
    """A race. With `choice`, a gamble stands beside the sure step."""

    top = gamelib.rule(6, "the height that wins", 1, 400)
    percent = gamelib.rule(50, "the chance that a leap holds", 0, 100)
    choice = gamelib.rule(True, "whether there is a sure step")
    heights = [0, 0]

    def moves(self):
        return ["leap", "step"] if self.choice else ["leap"]

    def play(self, move, luck):
        self.heights[self.player] += 1 if move == "step" else 2 * luck.chance(self.percent)
        if self.heights[self.player] >= self.top:
            self.win()
        self.end_turn()


@gamelib.game
class Lottery:
    seats = 1
    percent = gamelib.rule(50, "the chance of winning", 0, 100)
    waits = gamelib.rule(5, "the moves after the draw", 1, 400)
    lucky = None
    waited = 0

    def moves(self):
        return ["wait"]

    def play(self, move, luck):
        self.lucky = luck.chance(self.percent) if self.lucky is None else self.lucky
        self.waited += 1
        if self.waited == self.waits:
            (self.win if self.lucky else self.lose)()


@pytest.mark.parametrize("max_states", [200_000, 1], ids=["solved", "simulated"])
@pytest.mark.parametrize(
    ("kind", "rules", "flaws"),
    [
        (Duel, {"head_start": 10}, {"unfair"}),
        (Climb, {"choice": False}, {"no skill", "no choices"}),
        (Climb, {"top": 1}, {"too short"}),
        (Lottery, {"percent": 99}, {"too easy"}),
    ],
)
def test_a_planted_flaw_is_found(kind, rules, flaws, max_states):
    report = gamelib.playtest(kind, rules=kind.Rules(**rules), max_states=max_states)
    assert flaws <= set(report.flaws)
    assert report.figures["solved"] == (max_states > 1)


@pytest.mark.parametrize(
    ("kind", "rules", "flaw"),
    [
        (NoughtsAndCrosses, {}, "always drawn"),
        (Climb, {"percent": 100}, "dominant move"),
        (Duel, {"swing_percent": 1}, "useless move"),
        (Climb, {"choice": False, "percent": 0}, "endless"),
        (Lottery, {"percent": 1}, "too hard"),
        (Lottery, {"waits": 300}, "too long"),
        (Lottery, {"waits": 20}, "settled early"),
    ],
)
def test_a_solved_games_flaw_is_found_and_drawn(kind, rules, flaw):
    report = gamelib.playtest(kind, rules=kind.Rules(**rules))
    assert flaw in report.flaws
    assert flaw in report.plot().get_suptitle()


def test_a_sound_game_has_no_flaw_and_its_figures_are_exact():
    report = gamelib.playtest(Duel)
    figures = json.loads(json.dumps(report.figures))
    assert report.flaws == []
    assert figures["methods"]["fairness"] == "exact"
    assert figures["methods"]["tension"].startswith("simulated")


def test_the_first_seats_chance_is_the_known_one():
    figures = gamelib.playtest(Pig, rules=Pig.Rules(goal=10)).figures
    assert figures["win_chances"] == pytest.approx([0.7094243, 0.2905757], abs=1e-7)
