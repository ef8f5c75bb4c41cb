"""The city's old tablets: simulated years before the reign, from which to estimate its secrets."""

import numpy as np
from numpy.typing import NDArray

from gamelib.core.luck import Luck
from gamelib.hammurabi.engine import rats_eat
from gamelib.hammurabi.rules import Rules


def archive(rules: Rules, luck: Luck, years: int) -> dict[str, NDArray[np.int64]]:
    """For each year: the bushels in store after the harvest, what rats ate, and any plague."""
    year = np.arange(1, years + 1)
    store = luck.integer(2000, 8000, "store", year)
    return {
        "year": year,
        "store": store,
        "rats": rats_eat(store, year, rules, luck),
        "plague": luck.chance(rules.plague_percent, "plague", year),
    }
