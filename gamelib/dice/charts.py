"""The public name of `ui/charts.py`."""

from gamelib.dice.ui.charts import (
    Thrower,
    busts,
    convergence,
    games,
    head_starts,
    nerve,
    outcomes,
    policy,
    thresholds,
    throw_scores,
    turns,
    two_dice,
    win_chances,
)

__all__ = [
    "Thrower",
    "busts",
    "convergence",
    "games",
    "head_starts",
    "nerve",
    "outcomes",
    "policy",
    "thresholds",
    "throw_scores",
    "turns",
    "two_dice",
    "win_chances",
]
