"""95% intervals round simulated shares and means."""

from typing import NamedTuple

from scipy import special

_UPPER_TAIL = 0.975
Z = float(special.ndtri(_UPPER_TAIL))


class Estimate(NamedTuple):
    estimate: float
    low: float
    high: float


def share(hits: int, n: int) -> Estimate:
    """Wilson's interval, which stays honest when a share is 0 or 1."""
    # Written out because importing scipy.stats would add a second to a notebook's first chart.
    p = hits / n
    centre = (hits + Z**2 / 2) / (n + Z**2)
    margin = Z * (n * p * (1 - p) + Z**2 / 4) ** 0.5 / (n + Z**2)
    return Estimate(p, centre - margin if hits else 0.0, centre + margin if hits < n else 1.0)


def mean(average: float, deviation: float, n: int) -> Estimate:
    """Student's interval, from a sample's mean and standard deviation."""
    margin = float(special.stdtrit(n - 1, _UPPER_TAIL)) * deviation / n**0.5
    return Estimate(average, average - margin, average + margin)
