"""The public name of `ui/charts.py`."""

from gamelib.tiles.ui.charts import (
    boards,
    clear_rates,
    distribution,
    evenness,
    neighbours,
    pairs_over_time,
    ring_deal,
    ring_slider,
    winnable_shuffles,
)

__all__ = [
    "boards",
    "clear_rates",
    "distribution",
    "evenness",
    "neighbours",
    "pairs_over_time",
    "ring_deal",
    "ring_slider",
    "winnable_shuffles",
]
