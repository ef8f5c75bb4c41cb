"""Charts that suit any game."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gamelib.core.kind import outcome_label
from gamelib.simulation.runs import Runs
from gamelib.ui import palette
from gamelib.ui.chart import Chart, in_style, png
from gamelib.ui.parts import data_url

if TYPE_CHECKING:
    from pandas import DataFrame

Compared = Runs | Sequence[Runs] | Mapping[str, Runs]

_HATCHES = ("", "///", "...", "\\\\\\", "xx", "--")


def by_name(runs: Compared) -> dict[str, Runs]:
    """Simulations under the labels that a legend will show: their own, or their bots' names."""
    if isinstance(runs, Mapping):
        return {str(name): each for name, each in runs.items()}
    several = [runs] if isinstance(runs, Runs) else list(runs)
    names = [each.name for each in several]
    return {
        name if names.count(name) == 1 else f"{name} ({place + 1})": several[place]
        for place, name in enumerate(names)
    }


@in_style
def outcomes(runs: Compared, question: str = "How do the games end?") -> Chart:
    """The share of each outcome, with its 95% interval, for one simulation or several."""
    chart = Chart(question)
    chart.facts += draw_outcomes(chart.subplots(), by_name(runs))
    return chart


def draw_outcomes(axes: Axes, compared: Mapping[str, Runs]) -> list[str]:
    """Bars with intervals. Returns the numbers drawn, a line for each simulation."""
    names = list(dict.fromkeys(name for runs in compared.values() for name in runs.outcomes))
    width, facts = 0.84 / len(compared), []
    drawn: list[Any] = []
    for place, (label, runs) in enumerate(compared.items()):
        shares, lows, highs = np.array([runs.share(name) for name in names]).T
        xs = np.arange(len(names)) + (place - (len(compared) - 1) / 2) * width
        bars = axes.bar(
            xs,
            shares,
            width,
            yerr=[shares - lows, highs - shares],
            error_kw={"ecolor": palette.INK, "elinewidth": 1, "capsize": 2.5},
            hatch=_HATCHES[place % len(_HATCHES)],
            edgecolor=palette.PAPER,
        )
        texts = [percent(share) for share in shares]
        crowded = len(compared) * len(names) > 12
        axes.bar_label(bars, texts, padding=3, size=8 if crowded else 9, rotation=90 * crowded)
        drawn.append(bars)
        listed = (f"{outcome_label(name)} {text}" for name, text in zip(names, texts, strict=True))
        facts.append(f"{label}: {', '.join(listed)}")
    axes.set_xticks(range(len(names)), [outcome_label(name) for name in names])
    axes.set(
        ylabel="share of games, with 95% interval", ylim=(0, min(axes.get_ylim()[1] * 1.2, 1.25))
    )
    axes.set_yticks([tick for tick in axes.get_yticks() if tick <= min(axes.get_ylim()[1], 1.001)])
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x", visible=False)
    labels = [f"{label}, {runs.n:,} games" for label, runs in compared.items()]
    axes.figure.legend(drawn, labels, loc="outside lower center", ncols=min(len(labels), 3))
    return facts


class Measured(NamedTuple):
    """A whole number from each game, what it counts, a summary, and where to draw a line."""

    values: Any
    label: str
    fact: str
    line: float


@in_style
def outcomes_and(measure: Callable[["DataFrame"], Measured], runs: Runs, question: str) -> Chart:
    """How the games end and, if their table was kept, the distribution of one measure."""
    chart = Chart(question)
    panels = chart.panels(2, width_ratios=(4, 3)) if runs.has_table else chart.panels(1)
    chart.facts += draw_outcomes(panels[0], by_name(runs))
    if runs.has_table:
        measured = measure(runs.table)
        draw_histogram(panels[1], measured.values)
        panels[1].axvline(measured.line, color=palette.INK, linestyle="--", linewidth=1.2)
        panels[1].set(xlabel=measured.label, ylabel="share of games")
        panels[1].set_title(measured.fact.split(": ")[-1])
        chart.facts.append(measured.fact)
    return chart


def draw_histogram(axes: Axes, values: Any) -> None:
    """Of whole numbers, in up to 40 bins that each hold equally many of the possible values."""
    lowest = np.min(values)
    above = np.asarray(values - lowest, np.int64)
    step = max(int(np.gcd.reduce(above)), 1)
    width = step * (int(above.max()) // step // 40 + 1)
    shares = np.bincount(above // width) / len(above)
    axes.stairs(
        shares, lowest - step / 2 + width * np.arange(len(shares) + 1), fill=True, alpha=0.8
    )
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def percent(share: float) -> str:
    """A share to a tenth of a percent, which never rounds a rare event away."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"


@in_style
def games_played(games: "DataFrame") -> Chart:
    """A player's own games, by outcome."""
    chart = Chart("How have your games ended?", height=2.6)
    chart.facts += draw_games_played(chart.subplots(), games)
    return chart


def draw_games_played(axes: Axes, games: "DataFrame") -> list[str]:
    endings = games["outcome"].map(outcome_label)
    counts = endings.value_counts(ascending=True)
    practice = games["practice"].groupby(endings).sum()[counts.index]
    axes.barh(counts.index, counts - practice, 0.6, label="unaided")
    bars = axes.barh(
        counts.index, practice, 0.6, left=counts - practice, label="practice", hatch="///", ec="w"
    )
    axes.bar_label(bars, counts.tolist(), padding=3)
    axes.set(xlabel="games", xlim=(0, counts.max() * 1.1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y", visible=False)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)
    return [", ".join(f"{ending} {count}" for ending, count in counts.items())]


def image_html(figure: Figure) -> str:
    width = round(figure.get_figwidth() * figure.dpi)
    source = data_url(png(figure), "image/png")
    return f'<img src="{source}" width="{width}" alt="{escape(repr(figure))}">'
