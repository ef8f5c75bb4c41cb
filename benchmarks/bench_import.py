"""How long a game takes to import."""

import subprocess
import sys
from functools import partial

from benchmarks.timing import Result, best_seconds


def measure():
    programs = ("pass", "import numpy", "from gamelib import dice")
    starts = [
        partial(subprocess.run, [sys.executable, "-c", code], check=True) for code in programs
    ]
    python, numpy, dice = best_seconds(*starts, rounds=15)
    ratio = (dice - python) / (numpy - python)
    yield Result(
        "`from gamelib import dice`",
        f"{1000 * (dice - python):.0f} ms",
        f"`import numpy`, {1000 * (numpy - python):.0f} ms",
        ratio,
    )
