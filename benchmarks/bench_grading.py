"""Grading a class, with every lesson answered and a game of each kind to replay."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import Result, best_seconds
from gamelib import data_path


def seconds_to_grade(folder, count, *options):
    """The sample class, over and over. Each ID is new, so personal answers are worked out anew."""
    samples = [file.read_text() for file in sorted(data_path("sample_class/handins").iterdir())]
    handins = Path(folder, f"class of {count}")
    handins.mkdir(exist_ok=True)
    for number in range(count):
        text = samples[number % len(samples)]
        again = text.replace('"id":"S', f'"id":"{number}S') if number >= len(samples) else text
        (handins / f"{number}.json").write_text(again)
    command = [sys.executable, "-m", "gamelib", "grade", handins, "--out", Path(folder, "out.csv")]
    [seconds] = best_seconds(
        lambda: subprocess.run([*command, *options], check=True, capture_output=True), rounds=1
    )
    return seconds


def measure():
    with tempfile.TemporaryDirectory() as folder:
        lesson = seconds_to_grade(folder, 300, "--lesson", "03")
        small, large = (seconds_to_grade(folder, count) for count in (300, 3000))
    yield Result("grading 300 hand-ins, lesson 3", f"{lesson:.1f} s")
    yield Result("grading 300 hand-ins, all lessons", f"{small:.1f} s")
    yield Result("grading 3,000", f"{large:.0f} s", "grading 300", large / small)
