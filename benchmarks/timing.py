"""What the benchmarks share: a row of results, and fair ways to time and to weigh."""

import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

HEADING = "| work | measured | against | ratio |\n" + "| --- " * 4 + "|"


class Result(NamedTuple):
    work: str
    measured: str
    against: str = ""
    ratio: float | None = None

    def __str__(self) -> str:
        ratio = "" if self.ratio is None else f"{self.ratio:,.{0 if self.ratio >= 20 else 2}f}×"
        return f"| {self.work} | {self.measured} | {self.against} | {ratio} |"


def best_seconds(*works: Callable[[], object], rounds: int = 3) -> list[float]:
    """Each work's quickest time. They take turns, so that a busy spell slows them all."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for place, work in enumerate(works):
            began = time.perf_counter()
            work()
            best[place] = min(best[place], time.perf_counter() - began)
    return best


def peak_megabytes(code: str) -> float:
    """The most memory that a fresh Python holds while it runs `code`. Linux only."""
    # ru_maxrss would not do: a child starts with its parent's figure.
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    output = subprocess.check_output([sys.executable, "-c", f"{code}\n{report}"], text=True)
    return int(output.split()[-1]) / 1024
