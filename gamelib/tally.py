"""Running totals of a simulation, from which its summary is made."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamelib.jobs import Columns


@dataclass
class Moments:
    """A count, a mean and the sum of squared deviations from it."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, values: NDArray[np.number]) -> None:
        # Merging deviations (Chan, Golub and LeVeque) keeps digits that a sum of squares loses.
        count, mean = len(values), float(values.mean())
        total, gap = self.count + count, mean - self.mean
        self.squares += float(np.square(values - mean).sum()) + gap**2 * self.count * count / total
        self.mean += gap * count / total
        self.count = total

    @property
    def deviation(self) -> float:
        return float(np.sqrt(self.squares / (self.count - 1))) if self.count > 1 else float("nan")


class Tally:
    """How often each outcome came, and the moments of every other column."""

    def __init__(self, outcomes: int) -> None:
        self.counts = np.zeros(outcomes, np.int64)
        self.moments: dict[str, Moments] = {}

    def add(self, columns: Columns) -> None:
        for name, values in columns.items():
            if name == "outcome":
                self.counts += np.bincount(values, minlength=len(self.counts))
            elif values.ndim == 1:
                self.moments.setdefault(name, Moments()).add(values)
