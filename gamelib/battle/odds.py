"""The public name of `analysis/odds.py`."""

from gamelib.battle.analysis.odds import damage, duel, kills, mean, square_law, variance

__all__ = ["damage", "duel", "kills", "mean", "square_law", "variance"]
