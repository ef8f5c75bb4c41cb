"""Many games' results as arrays, and how a game is played as arrays."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

UNFINISHED = "unfinished"
HISTORY = "history of "

# One element for each game. "outcome" holds places in `Job.outcomes`. An array with more than
# one dimension stays out of the table: it is `runs.history[name]`, and is called HISTORY + name.
Columns: TypeAlias = dict[str, NDArray[Any]]


class Batch(NamedTuple):
    """How a game is played as arrays."""

    play: Callable[[Any, NDArray[np.int64]], Columns]
    """(job, row numbers) -> the columns that playing those rows one by one would give."""
    chunk: int = 16_384
    """Games at a time: enough to hide Python's cost, few enough to stay in the cache."""
