"""The public name of `ui/charts.py`."""

from gamelib.dice.ui.charts import (
    BustCounter,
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
    "BustCounter",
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
