"""The charts of the designer's tools. They take plain data; `facts` is a chart's text form."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from gamelib.design.scales import Scale, number
from gamelib.simulation.intervals import Estimate
from gamelib.ui import palette
from gamelib.ui.chart import Chart, in_style

_Fields = Mapping[str, list[Any]]

_MOST_RANKED = 40
_MOST_LABELLED_CELLS = 150


def _whiskers(axes: Axes, names: Sequence[str], estimates: Any, colour: str = palette.BLUE) -> None:
    middle, low, high = np.array(estimates, float).T
    errors = np.maximum([middle - low, high - middle], 0)
    axes.errorbar(middle, range(len(names)), xerr=errors, fmt="o", color=colour, capsize=4)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)


@in_style
def comparison_chart(
    sides: Sequence[tuple[str, Estimate]],
    differences: Sequence[Estimate],
    n: int,
    scale: Scale,
    facts: str,
) -> Chart:
    chart = Chart(f"Is there a difference, or is it luck? {n:,} games each", height=2.4)
    left, right = chart.panels(2)
    _whiskers(left, [name for name, _ in sides], [estimate for _, estimate in sides])
    left.set_xlabel(scale.axis_label)
    left.xaxis.set_major_formatter(FuncFormatter(scale.tick))
    gaps = np.array(differences) * (100 if scale.is_share else 1)
    _whiskers(right, ["on the same luck", "had the luck differed"], gaps, palette.VERMILION)
    right.axvline(0, color=palette.INK, linewidth=1, linestyle="--")
    unit = " (percentage points)" if scale.is_share else ""
    right.set_xlabel(f"difference{unit}")
    chart.facts.append(facts)
    return chart


@in_style
def sweep_chart(fields: _Fields, table: Any, scale: Scale, facts: str) -> Chart:
    chart = Chart(f"How does “{scale.label}” depend on {' and '.join(fields)}?")
    (_curve if len(fields) == 1 else _heatmap)(chart, chart.subplots(), fields, table, scale)
    chart.facts.append(facts)
    return chart


def _curve(chart: Chart, axes: Axes, fields: _Fields, table: Any, scale: Scale) -> None:
    [(field, values)] = fields.items()
    if all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        table = table.sort_values(field)
        axes.fill_between(table[field], table["low"], table["high"], alpha=0.25, linewidth=0)
        axes.plot(table[field], table["estimate"], "o-", markersize=4)
    else:
        errors = np.maximum(
            [table["estimate"] - table["low"], table["high"] - table["estimate"]], 0
        )
        axes.errorbar(list(map(str, values)), table["estimate"], errors, fmt="o", capsize=4)
    axes.set(xlabel=field, ylabel=scale.axis_label.replace(", ", ",\n"))
    axes.yaxis.set_major_formatter(FuncFormatter(scale.tick))


def _heatmap(chart: Chart, axes: Axes, fields: _Fields, table: Any, scale: Scale) -> None:
    (across, columns), (up, rows) = fields.items()
    grid = table["estimate"].to_numpy().reshape(len(columns), len(rows)).T
    mesh = axes.pcolormesh(range(len(columns)), range(len(rows)), grid, cmap="cividis")
    for axis, values in ((axes.xaxis, columns), (axes.yaxis, rows)):
        every = len(values) // 15 + 1
        axis.set_ticks(range(0, len(values), every), list(map(str, values[::every])))
    margin = float((table["high"] - table["low"]).max()) / 2
    spread = f"{100 * margin:.1f} points" if scale.is_share else number(margin)
    axes.set(xlabel=across, ylabel=up, title=f"each within ±{spread} (95%)")
    axes.grid(visible=False)
    chart.colorbar(mesh, label=scale.label, format=FuncFormatter(scale.tick))
    for (row, column), value in np.ndenumerate(grid) if grid.size <= _MOST_LABELLED_CELLS else ():
        text = (
            f"{value:.0%}" if scale.is_share else f"{value:,.3g}" if value < 999 else number(value)
        )
        colour = palette.INK if value > grid.min() + 0.55 * np.ptp(grid) else palette.PAPER
        axes.text(column, row, text, ha="center", va="center", color=colour, size=8.5)


@in_style
def tournament_chart(table: Any, disqualified: list[str], scale: Scale, facts: str) -> Chart:
    best = table.head(_MOST_RANKED)
    chart = Chart("Which bot plays best?", height=1.3 + 0.28 * len(best))
    axes = chart.subplots()
    _whiskers(axes, [name[:40] for name in best.index], best.to_numpy())
    notes = [f"the best {len(best)} of {len(table)}"] * (len(best) < len(table))
    notes += [f"disqualified: {', '.join(disqualified)[:80]}"] * bool(disqualified)
    axes.set(xlabel=scale.axis_label, title="; ".join(notes))
    axes.xaxis.set_major_formatter(FuncFormatter(scale.tick))
    chart.facts.append(facts)
    return chart


@in_style
def tuning_chart(
    field: str,
    target: float,
    tried: Mapping[float, Estimate],
    chosen: tuple[float, Estimate],
    scale: Scale,
    facts: str,
) -> Chart:
    chart = Chart(f"Which value of {field} meets the target?", height=3.2)
    axes = chart.subplots()
    values = sorted(tried)
    middle, low, high = np.array([tried[value] for value in values]).T
    axes.fill_between(values, low, high, alpha=0.25, linewidth=0)
    axes.plot(values, middle, "o-", markersize=4, label="tried in the search")
    axes.axhline(target, color=palette.INK, linewidth=1, linestyle="--", label="target")
    value, (estimate, least, most) = chosen
    axes.errorbar(
        value,
        estimate,
        [[estimate - least], [most - estimate]],
        fmt="D",
        color=palette.VERMILION,
        capsize=5,
        label=f"{value:g}, checked on fresh seeds",
    )
    axes.set(xlabel=field, ylabel=scale.axis_label.replace(", ", ",\n"))
    axes.yaxis.set_major_formatter(FuncFormatter(scale.tick))
    axes.legend()
    chart.facts.append(facts)
    return chart
