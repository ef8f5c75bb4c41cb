"""The public name of `ui/charts.py`."""

from gamelib.battle.ui.charts import (
    cost_curve,
    distributions,
    equilibrium,
    outcomes,
    payoff_heatmap,
    results,
    square_law,
)

__all__ = [
    "cost_curve",
    "distributions",
    "equilibrium",
    "outcomes",
    "payoff_heatmap",
    "results",
    "square_law",
]
