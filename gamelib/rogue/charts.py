"""The public name of `ui/charts.py`."""

from gamelib.rogue.ui.charts import (
    atlas,
    deaths,
    difficulty,
    ruin,
    surveys,
    survival,
    waits,
    wandering,
)

__all__ = ["atlas", "deaths", "difficulty", "ruin", "surveys", "survival", "waits", "wandering"]
