"""One or two rules against a result."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, Any

from gamelib.base.tables import Table
from gamelib.core.luck import pick_seed
from gamelib.design.results import Charted, Measured, Result, Simulator, result_label, shown
from gamelib.design.scales import Scale
from gamelib.simulation.intervals import Estimate
from gamelib.simulation.workers import Workers, collected

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_POINTS = 10_000


@dataclass(frozen=True, repr=False)
class Sweep(Charted):
    """`table` has a row for each combination: the fields, then `estimate`, `low` and `high`."""

    label: str
    is_share: bool
    n: int
    fields: dict[str, list[Any]]
    table: Table

    def plot(self) -> "Figure":
        """A curve for one field, and a heatmap for two."""
        from gamelib.design.charts import sweep_chart

        return sweep_chart(self.fields, self.table, Scale(self.label, self.is_share), repr(self))

    def __repr__(self) -> str:
        lines = [f"{self.label} by {' and '.join(self.fields)}, {self.n:,} games each"]
        for *point, middle, low, high in self.table.itertuples(index=False):
            where = ", ".join(map(str, point))
            lines.append(f"{where}: {shown(Estimate(middle, low, high), self.is_share)}")
        return "\n".join(lines)


def sweep(
    game: Any,
    bots: Any,
    result: Result,
    fields: Mapping[str, Iterable[Any]],
    *,
    n: int = 2000,
    seed: int | None = None,
    rules: Any = None,
    workers: Workers = 1,
    executor: Executor | None = None,
    progress: bool = True,
    **options: Any,
) -> Sweep:
    """Simulate at every value of one rule, or every pair of values of two, all on the same luck.

    `fields` is like `{"plague_percent": range(0, 51, 5)}`. `options` go to the game's `simulate`.
    """
    simulator, seed, grid = Simulator(game, rules, options), pick_seed(seed), _grid(fields)
    points = list(product(*grid.values()))

    def rules_at(point: tuple[Any, ...]) -> Any:
        return simulator.rules.but(dict(zip(grid, point, strict=True)))

    def measure(point: tuple[Any, ...]) -> Measured:
        return simulator.estimate(bots, result, n, seed, rules_at(point))

    for point in points:
        rules_at(point)  # a bad value is refused before any game is played
    measured = collected(measure, points, executor, workers, "points", progress)
    rows = [(*point, *estimate) for point, (estimate, _) in zip(points, measured, strict=True)]
    table = Table(rows, columns=[*grid, *Estimate._fields])
    return Sweep(result_label(result), measured[0][1], int(n), grid, table)


def _grid(fields: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    if not isinstance(fields, Mapping) or len(fields) not in (1, 2):
        raise ValueError('Sweep one or two rules, as in {"years": [5, 10, 20]}.')
    grid = {}
    for name, values in fields.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"Give {name} a list of values to try.")
        grid[name] = list(islice(values, MAX_POINTS + 1))
    if not 0 < prod(map(len, grid.values())) <= MAX_POINTS:
        raise ValueError(
            f"A sweep has 1 to {MAX_POINTS:,} points. Take coarser steps, and then sweep again "
            "over the part that matters."
        )
    return grid
