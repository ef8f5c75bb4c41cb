"""The progress bar of long computations."""

import os
import sys
import threading
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


@cache
def _bar_type() -> "type[tqdm[Any]]":
    """tqdm's own lock is a semaphore between processes, which a worker that is stopped leaks."""
    from tqdm import tqdm

    bar: type[tqdm[Any]] = type("Bar", (tqdm,), {})
    bar.set_lock(threading.RLock())
    return bar


def progress_bar(total: int | None, unit: str, wanted: bool = True) -> "tqdm[Any]":
    """A bar that appears after a second and clears itself. GAMELIB_PROGRESS=0 hides all bars."""
    hidden = not wanted or os.environ.get("GAMELIB_PROGRESS") == "0"
    # A notebook shows stderr as it shows errors, and keeps a red stripe when the bar has gone.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return _bar_type()(
        total=total,
        unit=f" {unit}",
        unit_scale=total is None or total > 9999,
        delay=1,
        leave=False,
        disable=hidden,
        file=stream,
    )
