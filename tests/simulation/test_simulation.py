import math
import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from scipy import stats

import gamelib
from gamelib import BotError, hammurabi
from gamelib.hammurabi import Orders, bots
from gamelib.simulation import intervals
from tests.counting import COUNTING, Rules, adder


def as_in_a_notebook():
    """A bot that no worker could import, as it lives in no file."""
    cell = {"__name__": "__main__", "Orders": Orders, "RATION": 19}
    exec("def mine(city): return Orders(feed=min(RATION * city.people, city.grain))", cell)
    return cell["mine"]


def test_rows_do_not_depend_on_n_or_the_chunk_size():
    whole = hammurabi.simulate(bots.hoarder, 500, seed=1).table
    assert hammurabi.simulate(bots.hoarder, 500, seed=1, chunk_size=7).table.equals(whole)
    assert hammurabi.simulate(bots.hoarder, 90, seed=1).table.equals(whole.head(90))


def test_a_rows_seed_starts_that_game():
    runs = hammurabi.simulate(bots.steward, 20, seed=1)
    game = hammurabi.new(runs.table["seed"][17])
    for move in runs.replay(17).moves:
        game.play(move)
    assert game.state.grain == runs.table["grain"][17]


@pytest.mark.parametrize(
    "pool", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))]
)
def test_any_executor_gives_the_same_rows_even_for_a_notebooks_bot(pool):
    bot = as_in_a_notebook()
    with pool(2) as executor:
        runs = hammurabi.simulate(bot, 300, seed=1, executor=executor, chunk_size=4)
    assert runs.table.equals(hammurabi.simulate(bot, 300, seed=1).table)


def test_all_cores_give_the_same_rows_and_report_a_bots_fault():
    bot = as_in_a_notebook()
    runs = hammurabi.simulate(bot, 300, seed=1, workers=2, chunk_size=50)
    assert runs.table.equals(hammurabi.simulate(bot, 300, seed=1).table)
    with pytest.raises(BotError, match="Not enough grain"):
        hammurabi.simulate(lambda city: "feed 9999", 10, workers="all")


def test_a_summary_alone_is_the_summary_of_the_table():
    kept = hammurabi.simulate(bots.hoarder, 5000, seed=1)
    totals = hammurabi.simulate(bots.hoarder, 5000, seed=1, keep="summary", chunk_size=300)
    numbers = ["estimate", "low", "high"]
    assert np.allclose(totals.summary()[numbers], kept.summary()[numbers], rtol=1e-12)
    assert totals.replay(3).state == kept.replay(3).state
    with pytest.raises(ValueError, match='keep="table"'):
        _ = totals.table


def test_the_summarys_intervals_are_wilsons_and_students():
    runs = hammurabi.simulate(bots.hoarder, 40, seed=1)
    summary, grain = runs.summary(), runs.table["grain"]
    wilson = stats.binomtest(int((runs.table["outcome"] == "deposed").sum()), 40)
    assert tuple(summary.loc["deposed", ["low", "high"]]) == pytest.approx(
        tuple(wilson.proportion_ci(method="wilson"))
    )
    student = stats.t.interval(0.95, 39, grain.mean(), stats.sem(grain))
    assert tuple(summary.loc["grain", ["low", "high"]]) == pytest.approx(student)
    assert intervals.share(0, 100).high == pytest.approx(1.96**2 / (100 + 1.96**2), rel=1e-3)


def test_one_game_has_a_summary_and_a_plot():
    runs = hammurabi.simulate(bots.steward, 1, seed=1)
    assert math.isnan(runs.summary().loc["grain", "low"])
    assert "excellent 100%" in repr(runs.plot())


def test_a_game_without_a_batch_is_played_one_by_one_up_to_max_moves():
    runs = gamelib.simulate(COUNTING, [adder] * 2, 50, seed=1, rules=Rules(goal=35), max_moves=10)
    assert set(runs.table["outcome"]) == {0, 1, "unfinished"}
    assert runs.table["turns"].max() == 10
    assert "player 2 wins" in repr(runs.plot())


def test_a_replay_that_cannot_match_its_row_says_so():
    whim = random.Random(1)
    runs = hammurabi.simulate(lambda city: Orders(sell=whim.randint(0, 900)), 3, seed=1)
    with pytest.warns(UserWarning, match="did not repeat"):
        runs.replay(0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"n": 0}, "n must be"),
        ({"n": "many"}, "n must be"),
        ({"n": 10**9}, 'keep="summary"'),
        ({"n": 10**7, "history": True}, "play fewer games.$"),
        ({"keep": "all"}, "keep must be"),
        ({"workers": 0}, "workers"),
        ({"executor": 4}, "executor"),
        ({"bot": "steward"}, "A bot is a function"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        hammurabi.simulate(**{"bot": bots.steward} | arguments)


_ENDLESS = """
import os, pathlib, signal, sys
from gamelib import hammurabi
signal.signal(signal.SIGINT, signal.default_int_handler)
def slow(city):
    pathlib.Path(sys.argv[1], str(os.getpid())).touch()
    return "feed 0"
try:
    hammurabi.simulate(slow, 10**11, keep="summary", workers=int(sys.argv[2]))
except KeyboardInterrupt:
    print("stopped", flush=True)
    input()
"""


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupt_stops_a_run_and_leaves_no_worker(tmp_path, workers):
    command = [sys.executable, "-c", _ENDLESS, tmp_path, str(workers)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        try:
            while len(list(tmp_path.iterdir())) < workers and run.poll() is None:
                time.sleep(0.05)
            run.send_signal(signal.SIGINT)
            assert run.stdout.readline() == "stopped\n"
            for worker in {int(file.name) for file in tmp_path.iterdir()} - {run.pid}:
                with pytest.raises(ProcessLookupError):
                    os.kill(worker, 0)
        finally:
            run.kill()
