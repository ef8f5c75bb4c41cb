"""Runs `measure()` of each `bench_NAME.py`, and prints the table for docs/performance.md."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import numpy as np

from benchmarks.timing import HEADING


def main(wanted: list[str]) -> None:
    known = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    )
    if unknown := set(wanted) - set(known):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(known)}.")
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, NumPy {np.__version__}\n")
    print(HEADING)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GAMELIB_HOME=home, GAMELIB_PROGRESS="0")
        for name in wanted or known:
            try:
                for result in import_module(f"benchmarks.bench_{name}").measure():
                    print(result, flush=True)
            except ModuleNotFoundError as error:
                print(f'{name} needs {error.name}: pip install -e ".[test,peers]"', file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
