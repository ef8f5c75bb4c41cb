"""Every number in Ten Thousand."""

from typing import Literal

from gamelib.base.errors import quoted
from gamelib.core.rules import BaseRules, rule

DICE = 6
FACES = (1, 2, 3, 4, 5, 6)
STEP = 50
"""All points are multiples of this."""


class Rules(BaseRules):
    """The usual game, and the house rules that change it."""

    goal: int = rule(10_000, "points that win", STEP, 100_000, step=STEP, slider=(500, 10_000))
    lucky_win: bool = rule(True, "six alike win the game at once")
    three_pairs: int = rule(
        750, "points for three pairs; 0 for none", 0, 10_000, step=STEP, slider=(0, 3000)
    )
    straight: int = rule(
        1500, "points for 1 2 3 4 5 6; 0 for none", 0, 10_000, step=STEP, slider=(0, 3000)
    )
    four_and_pair: bool = rule(False, "four alike and a pair count as three pairs")
    extra_alike: Literal["nothing", "add", "double"] = rule(
        "nothing", "4, 5, 6 alike: 'add' scores 2, 3, 4 × the triple, and 'double' 2, 4, 8 ×"
    )
    nothing_bonus: int = rule(
        0, "points for six dice of which none scores", 0, 10_000, step=STEP, slider=(0, 1000)
    )
    min_bank: int = rule(0, "the least that a turn may bank", 0, 5000, step=STEP, slider=(0, 1500))
    opening: int = rule(
        0, "the least for a player's first bank", 0, 5000, step=STEP, slider=(0, 1500)
    )
    final_round: bool = rule(False, "once the goal is reached, each other player gets one turn")
    head_start: int = rule(
        0,
        "points with which all but the first player begin",
        0,
        99_950,
        step=STEP,
        slider=(0, 1000),
    )
    table_dice: bool = rule(False, "the players throw real dice, and type the faces")

    def _check_together(self) -> None:
        if self.head_start >= self.goal:
            raise ValueError(
                f"head_start must be less than the goal of {self.goal:,}, not {self.head_start:,}."
            )


USUAL = Rules()


def or_usual(rules: object) -> Rules:
    """The rules that were given, or the usual ones for None."""
    if rules is None:
        return USUAL
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a dice.Rules(...), not {quoted(rules)}.")
    return rules
