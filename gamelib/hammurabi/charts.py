"""The public name of `ui/charts.py`."""

from gamelib.hammurabi.ui.charts import distribution, fan, grades, outcomes, plagues, spread

__all__ = ["distribution", "fan", "grades", "outcomes", "plagues", "spread"]
