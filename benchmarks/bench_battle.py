"""Battle: the tactician's turn, the lesson's payoff matrix, a huge blow, and a frame."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.frames import board_milliseconds
from benchmarks.timing import Result, best_seconds
from gamelib import Game, battle
from gamelib.battle import balance
from gamelib.battle.ui import field_picture
from tests.browser.lab import find_chromium, running_lab

LESSONS_BATTLES_EACH_WAY = 3


def measure() -> Iterator[Result]:
    slowest = max(_turn_seconds(seed) for seed in range(20))
    work = "Battle: the tactician's slowest turn in 20 battles"
    yield Result(work, f"{1000 * slowest:.1f} ms")

    (shopping,) = best_seconds(partial(battle.new, seed=1))
    work = "Battle: the tactician buys an army"
    yield Result(work, f"{1000 * shopping:.0f} ms")

    for workers, cores in ((1, "one core"), (2, "two cores")):
        matrix = partial(balance.payoffs, LESSONS_BATTLES_EACH_WAY, seed=1, workers=workers)
        (seconds,) = best_seconds(matrix, rounds=1)
        work = f"Battle: the lesson's payoff matrix, {cores}"
        yield Result(work, f"{seconds:.1f} s")

    games = (battle.skirmish({"archer": n}, {"footman": n}, seed=1) for n in (10**6, 10))
    huge, small = best_seconds(*(partial(_shoot, game) for game in games), rounds=5)
    yield Result(
        "Battle: a blow on a stack of a million",
        f"{1000 * huge:.0f} µs",
        f"{1000 * small:.0f} µs on ten",
        huge / small,
    )

    if find_chromium():
        yield Result("Battle: click to frame", f"{_frame_milliseconds():.0f} ms")


def _turn_seconds(seed: int) -> float:
    """The slowest `end` of one battle: the tactician plans and plays its whole turn."""
    game, slowest = battle.skirmish(seed=seed), 0.0
    while not game.over:
        began = time.perf_counter()
        game.play("end")
        slowest = max(slowest, time.perf_counter() - began)
    return slowest


def _shoot(game: Game) -> None:
    """A thousand times, so that its seconds are the milliseconds of one."""
    for _ in range(1000):
        game.play("attack archer footman")
        game.undo()


def _frame_milliseconds() -> float:
    spots = map(field_picture.spot, battle.skirmish(seed=1).state.battle.sides[0])
    clicks = [{"x": x / field_picture.WIDTH, "y": y / field_picture.HEIGHT} for x, y in spots]
    cell = "from gamelib import battle\nbattle.skirmish(seed=1)"
    with tempfile.TemporaryDirectory() as folder, running_lab(folder) as lab:
        return board_milliseconds(lab, cell, clicks * 5)
