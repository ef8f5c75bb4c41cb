"""Charts that are maps."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, PowerNorm
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gamelib.base.checks import whole_number
from gamelib.rogue.analysis import odds
from gamelib.rogue.mechanics.terrain import Ground
from gamelib.rogue.setups import WorldChoice, find_world
from gamelib.rogue.things import GRASS, START
from gamelib.rogue.ui.heatmap import Heatmap, Patch
from gamelib.rogue.ui.map_arrays import Array
from gamelib.rogue.world import Location
from gamelib.ui.chart import Chart, in_style
from gamelib.ui.charts import Compared, by_name, percent

_WIDTH, _MARGIN, _HEADING, _CAPTION, _SCALE = 8.6, 0.08, 0.4, 0.28, 0.62
_TALLEST = 3.6
_COLOURS = "inferno"


def _sheet(question: str, maps: Sequence[tuple[str, Patch]], scale: bool = False) -> Chart:
    """Captioned maps in rows. Placed by hand, in inches, as a symbol's size must be known."""
    across = min(len(maps), 2 if len(maps) == 4 else 3)
    slot = (_WIDTH - _MARGIN) / across
    shapes = [patch.terrain.shape for _, patch in maps]
    cells = [min((slot - _MARGIN) / width, _TALLEST / height, 0.3) for height, width in shapes]
    tall = _CAPTION + _MARGIN + max(c * s[0] for c, s in zip(cells, shapes, strict=True))
    height = _HEADING + tall * -(-len(maps) // across) + _SCALE * scale
    chart = Chart(question, _WIDTH, height)
    chart.set_layout_engine("none")
    chart.suptitle(question, x=0.008, y=1 - 0.08 / height, ha="left", size=12, weight="bold")
    for number, ((caption, patch), cell) in enumerate(zip(maps, cells, strict=True)):
        rows, columns = patch.terrain.shape
        left = _MARGIN + slot * (number % across)
        bottom = height - _HEADING - tall * (number // across) - _CAPTION - rows * cell
        axes = chart.add_axes(
            (left / _WIDTH, bottom / height, columns * cell / _WIDTH, rows * cell / height)
        )
        axes.set_axis_off()
        axes.set_title(caption, pad=4)
        Heatmap(axes, (rows, columns), cell * 72).draw(patch)
    return chart


def _heat_sheet(
    question: str, maps: Sequence[tuple[str, Location, Array]], norm: Normalize, unit: str
) -> Chart:
    """Each array is a share for each cell, with NaN where the ground is to show."""
    patches = []
    for caption, location, shares in maps:
        tint = colormaps[_COLOURS](norm(np.nan_to_num(shares)))
        tint[..., 3] = ~np.isnan(shares)
        patches.append((caption, Patch.of(location)._replace(tint=tint, look="stone")))
    chart = _sheet(question, patches, scale=True)
    height = chart.get_figheight()
    axes = chart.add_axes((0.03, 0.46 / height, 0.5, 0.11 / height))
    ticks: dict[str, Any] = {"format": PercentFormatter(1), "ticks": MaxNLocator(4)}
    chart.colorbar(
        ScalarMappable(norm, _COLOURS), axes, orientation="horizontal", label=unit, **ticks
    )
    return chart


def _on_grass(location: Location, value: float) -> Array:
    return np.where(np.array([list(row) for row in location.terrain]) == GRASS, value, np.nan)


@in_style
def atlas(worlds: WorldChoice | Mapping[str, WorldChoice] = None) -> Chart:
    """Every location of a world; or, given several worlds by name, the first location of each."""
    if isinstance(worlds, Mapping):
        question = "How do these maps differ?"
        shown = {name: find_world(world).locations[0] for name, world in worlds.items()}
    else:
        world = find_world(worlds)
        question, shown = world.title, {each.name: each for each in world.locations}
    chart = _sheet(question, [(name, Patch.of(location)) for name, location in shown.items()])
    for name, location in shown.items():
        grass = Ground(location.terrain).grass.bit_count()
        size = f"{len(location.rows[0])} by {len(location.rows)}"
        chart.facts.append(f"{name}: {size}, with {grass:,} cells of floor")
    return chart


@in_style
def deaths(runs: Compared) -> Chart:
    """Where the games ended in death, for one simulation or several, each in a drawn world."""
    maps, facts = [], []
    for label, each in by_name(runs).items():
        world = each.job.setup.drawn
        if world is None:
            raise ValueError(
                "These games each had a map of their own. For a heatmap, play one world many "
                'times: simulate(bot, world=rogue.generate("caves", seed=1)).'
            )
        ends = each.history["end"][(each.table["outcome"] == "dead").to_numpy()]
        facts.append(f"{label}: {len(ends):,} deaths in {each.n:,} games")
        for number in np.unique(ends[:, 0] if len(ends) else each.history["end"][:, 0]).tolist():
            location, here = world.locations[number], ends[ends[:, 0] == number]
            shares = _on_grass(location, 0)
            np.add.at(shares, (here[:, 1], here[:, 2]), 1 / each.n)
            maps.append((f"{label}: {len(here):,} deaths in {location.name}", location, shares))
            if len(here):
                row, column = np.unravel_index(np.nanargmax(shares), shares.shape)
                worst = percent(float(shares[row, column]))
                facts[-1] += (
                    f"; the most in {location.name}, {worst}, at row {row}, column {column}"
                )
    if most := max(float(np.nanmax(shares)) for *_, shares in maps):
        unit = "share of games that ended in this cell"
        chart = _heat_sheet("Where do they die?", maps, PowerNorm(0.6, 0, most), unit)
    else:
        plain = [(caption, Patch.of(location)) for caption, location, _ in maps]
        chart = _sheet("Where do they die? Nowhere.", plain)
    chart.facts += facts
    return chart


@in_style
def wandering(turns: Sequence[int] = (10, 100, 1000), world: WorldChoice = None) -> Chart:
    """The exact chance that a lone wanderer from the start is in each cell, after so many turns."""
    location = next(each for each in find_world(world).locations if any(each.find(START)))
    ground, maps, facts = Ground(location.terrain), [], []
    cells = ground.cells(ground.grass)
    for count in turns:
        walk = odds.wandering(ground, next(location.find(START))[0])
        chances = next(islice(walk, whole_number("turns", count, 0, 100_000), None))
        shares = _on_grass(location, 0)
        shares[tuple(np.transpose(cells))] = chances
        bare = location._replace(rows=location.terrain)
        maps.append((f"after {count:,} turns", bare, shares))
        facts.append(
            f"after {count:,} turns: from {chances.min():.2%} to {chances.max():.2%} a cell"
        )
    norm = PowerNorm(0.5, 0, max(float(np.nanmax(shares)) for *_, shares in maps))
    chart = _heat_sheet("Where has a wanderer got to?", maps, norm, "chance of being in this cell")
    chart.facts += [*facts, f"an even spread over {len(cells):,} cells: {1 / len(cells):.2%}"]
    return chart
