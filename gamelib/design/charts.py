"""The charts of the designer's tools."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Formatter, FuncFormatter

from gamelib.design.comparison import Comparison
from gamelib.design.results import number
from gamelib.design.sweeps import Sweep
from gamelib.design.tournaments import Tournament
from gamelib.design.tuning import Tuning
from gamelib.ui import palette
from gamelib.ui.chart import Chart, in_style

_MOST_RANKED = 40
_MOST_LABELLED_CELLS = 150


def _formatter(is_share: bool) -> Formatter:
    return FuncFormatter(lambda n, _: f"{100 * n:.4g}%" if is_share else number(n))


def _axis_label(label: str, is_share: bool) -> str:
    return f"{label if is_share else f'mean {label}'}, with 95% interval"


def _whiskers(axes: Axes, names: Sequence[str], estimates: Any, colour: str = palette.BLUE) -> None:
    middle, low, high = np.array(estimates, float).T
    errors = np.maximum([middle - low, high - middle], 0)
    axes.errorbar(middle, range(len(names)), xerr=errors, fmt="o", color=colour, capsize=4)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)


@in_style
def comparison_chart(comparison: Comparison) -> Chart:
    chart = Chart(f"Is there a difference, or is it luck? {comparison.n:,} games each", height=2.4)
    left, right = chart.panels(2)
    _whiskers(left, comparison.names, [comparison.before, comparison.after])
    left.set_xlabel(_axis_label(comparison.label, comparison.is_share))
    left.xaxis.set_major_formatter(_formatter(comparison.is_share))
    gaps = np.array([comparison.difference, comparison.unpaired]) * (
        100 if comparison.is_share else 1
    )
    _whiskers(right, ["on the same luck", "had the luck differed"], gaps, palette.VERMILION)
    right.axvline(0, color=palette.INK, linewidth=1, linestyle="--")
    unit = " (percentage points)" if comparison.is_share else ""
    right.set_xlabel(f"difference{unit}")
    chart.facts.append(repr(comparison))
    return chart


@in_style
def sweep_chart(sweep: Sweep) -> Chart:
    chart = Chart(f"How does “{sweep.label}” depend on {' and '.join(sweep.fields)}?")
    (_curve if len(sweep.fields) == 1 else _heatmap)(chart, chart.subplots(), sweep)
    chart.facts.append(repr(sweep))
    return chart


def _curve(chart: Chart, axes: Axes, sweep: Sweep) -> None:
    [(field, values)], table = sweep.fields.items(), sweep.table
    if all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        table = table.sort_values(field)
        axes.fill_between(table[field], table["low"], table["high"], alpha=0.25, linewidth=0)
        axes.plot(table[field], table["estimate"], "o-", markersize=4)
    else:
        errors = np.maximum(
            [table["estimate"] - table["low"], table["high"] - table["estimate"]], 0
        )
        axes.errorbar(list(map(str, values)), table["estimate"], errors, fmt="o", capsize=4)
    axes.set(xlabel=field, ylabel=_axis_label(sweep.label, sweep.is_share).replace(", ", ",\n"))
    axes.yaxis.set_major_formatter(_formatter(sweep.is_share))


def _heatmap(chart: Chart, axes: Axes, sweep: Sweep) -> None:
    (across, columns), (up, rows) = sweep.fields.items()
    grid = sweep.table["estimate"].to_numpy().reshape(len(columns), len(rows)).T
    mesh = axes.pcolormesh(range(len(columns)), range(len(rows)), grid, cmap="cividis")
    for axis, values in ((axes.xaxis, columns), (axes.yaxis, rows)):
        every = len(values) // 15 + 1
        axis.set_ticks(range(0, len(values), every), list(map(str, values[::every])))
    margin = float((sweep.table["high"] - sweep.table["low"]).max()) / 2
    spread = f"{100 * margin:.1f} points" if sweep.is_share else number(margin)
    axes.set(xlabel=across, ylabel=up, title=f"each within ±{spread} (95%)")
    axes.grid(visible=False)
    chart.colorbar(mesh, label=sweep.label, format=_formatter(sweep.is_share))
    for (row, column), value in np.ndenumerate(grid) if grid.size <= _MOST_LABELLED_CELLS else ():
        text = (
            f"{value:.0%}" if sweep.is_share else f"{value:,.3g}" if value < 999 else number(value)
        )
        colour = palette.INK if value > grid.min() + 0.55 * np.ptp(grid) else palette.PAPER
        axes.text(column, row, text, ha="center", va="center", color=colour, size=8.5)


@in_style
def tournament_chart(tournament: Tournament) -> Chart:
    best = tournament.table.head(_MOST_RANKED)
    chart = Chart("Which bot plays best?", height=1.3 + 0.28 * len(best))
    axes = chart.subplots()
    _whiskers(axes, [name[:40] for name in best.index], best.to_numpy())
    notes = [f"the best {len(best)} of {len(tournament.table)}"] * (
        len(best) < len(tournament.table)
    )
    notes += [f"disqualified: {', '.join(tournament.disqualified)[:80]}"] * bool(
        tournament.disqualified
    )
    axes.set(xlabel=_axis_label(tournament.label, tournament.is_share), title="; ".join(notes))
    axes.xaxis.set_major_formatter(_formatter(tournament.is_share))
    chart.facts.append(repr(tournament))
    return chart


@in_style
def tuning_chart(tuning: Tuning) -> Chart:
    chart = Chart(f"Which value of {tuning.field} meets the target?", height=3.2)
    axes = chart.subplots()
    values = sorted(tuning.tried)
    middle, low, high = np.array([tuning.tried[value] for value in values]).T
    axes.fill_between(values, low, high, alpha=0.25, linewidth=0)
    axes.plot(values, middle, "o-", markersize=4, label="tried in the search")
    axes.axhline(tuning.target, color=palette.INK, linewidth=1, linestyle="--", label="target")
    estimate, least, most = tuning.check
    axes.errorbar(
        tuning.value,
        estimate,
        [[estimate - least], [most - estimate]],
        fmt="D",
        color=palette.VERMILION,
        capsize=5,
        label=f"{tuning.value:g}, checked on fresh seeds",
    )
    axes.set(
        xlabel=tuning.field, ylabel=_axis_label(tuning.label, tuning.is_share).replace(", ", ",\n")
    )
    axes.yaxis.set_major_formatter(_formatter(tuning.is_share))
    axes.legend()
    chart.facts.append(repr(tuning))
    return chart
