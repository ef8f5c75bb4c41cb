"""All cores, and memory that does not grow with the number of games."""

from benchmarks.timing import Result, best_seconds, peak_megabytes
from gamelib import hammurabi

_SUMMARY = "from gamelib import hammurabi as h; h.simulate(h.bots.steward, {}, keep='summary')"


def measure():
    def play(workers):
        hammurabi.simulate(hammurabi.bots.steward, 20_000_000, keep="summary", workers=workers)

    one, every = best_seconds(lambda: play(1), lambda: play("all"), rounds=1)
    yield Result(
        "20 million reigns on all cores", f"{every:.1f} s", f"one process, {one:.1f} s", one / every
    )

    few, many = (peak_megabytes(_SUMMARY.format(n)) for n in (10**6, 10**8))
    yield Result(
        "memory for 100 million reigns, summary only",
        f"{many:.0f} MB",
        f"one million, {few:.0f} MB",
        many / few,
    )
