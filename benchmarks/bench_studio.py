"""Exact odds and best play: beside the game's own `step`, icepool and OpenSpiel."""

import dataclasses
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import icepool

import gamelib
from benchmarks.timing import Result, best_seconds

SMALL_GOAL, PEER_SECONDS = 20, 120


class Rules(gamelib.BaseRules):
    goal: int = gamelib.rule(100, "points that win, or dice to add", 1, 1000)


class State(NamedTuple):
    goal: int
    mine: int = 0
    theirs: int = 0
    at_stake: int = 0
    player: int = 0
    outcome: int | None = None


def pig_step(state: State, move: str, luck: Any) -> tuple[State, tuple[()]]:
    goal, mine, theirs, at_stake, player, _ = state
    if move == "hold":
        return State(goal, theirs, mine + at_stake, 0, 1 - player), ()
    if (die := luck.integer(1, 6)) == 1:
        return State(goal, theirs, mine, 0, 1 - player), ()
    if mine + at_stake + die >= goal:
        return State(goal, player=player, outcome=player), ()
    return State(goal, mine, theirs, at_stake + die, player), ()


def sum_step(state: State, move: str, luck: Any) -> tuple[State, tuple[()]]:
    left, total = state.goal - 1, state.mine + luck.integer(1, 6)
    return State(left, total, outcome=None if left else 0), ()


PIG = gamelib.Kind(
    name="benchmark_pig",
    title="Pig",
    how_to_play="Roll or hold.",
    rules_type=Rules,
    state_type=State,
    start=lambda rules, setup, luck: State(rules.goal),
    step=pig_step,
    parse=str,
    screen=str,
    outcomes=lambda setup: (0, 1),
    seat_to_move=lambda state: state.player,
    legal_moves=lambda state: ("roll", "hold") if state.at_stake else ("roll",),
    seats=2,
    fresh_luck=True,
)
SUM = dataclasses.replace(
    PIG, name="benchmark_sum", step=sum_step, seats=1, measure=lambda state: {"sum": state.mine}
)


class Loaded:
    """The cheapest luck there can be, so that the baseline is the game's own work alone."""

    def __init__(self, face: int) -> None:
        self.integer = lambda low, high: face


def steps_alone(goal: int) -> tuple[float, int]:
    """The seconds and the number of the calls of `step` that any solver must make."""
    seen = {State(goal)}
    waiting, dice = list(seen), [Loaded(face) for face in range(1, 7)]
    seconds = count = 0
    while waiting:
        batch, waiting = waiting[-5000:], waiting[:-5000]
        calls = [(state, "roll", die) for state in batch for die in dice]
        calls += [(state, "hold", None) for state in batch if state.at_stake]
        began = time.process_time()
        for state, move, luck in calls:
            pig_step(state, move, luck)
        seconds, count = seconds + time.process_time() - began, count + len(calls)
        new = {pig_step(*call)[0] for call in calls} - seen
        seen |= new
        waiting += [state for state in new if state.outcome is None]
    return seconds, count


def in_a_fresh_python(code: str, limit: int) -> tuple[float, float, float]:
    """The `value` that the code's last line sets, that line's seconds, and the peak megabytes."""
    *before, last = code.strip().splitlines()
    script = "\n".join([
        "import resource, time; resource.setrlimit(resource.RLIMIT_AS, (2**33, 2**33))",
        *before,
        f"began = time.process_time(); {last}; print(value, time.process_time() - began)",
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])",
    ])  # fmt: skip
    printed = subprocess.check_output([sys.executable, "-c", script], timeout=limit, text=True)
    value, seconds, kilobytes = map(float, printed.split()[-3:])
    return value, seconds, kilobytes / 1024


def solved(goal: int) -> tuple[float, float, float]:
    code = "import gamelib; from benchmarks.bench_studio import PIG, Rules; solve = gamelib.solve"
    return in_a_fresh_python(f"{code}\nvalue = solve(PIG, rules=Rules(goal={goal})).value", 600)


_OPEN_SPIEL = f"""
import sys, types, pyspiel
sys.modules["open_spiel.python.algorithms.lp_solver"] = types.ModuleType("for matrix games only")
from open_spiel.python.algorithms.value_iteration import value_iteration
pig = pyspiel.load_game("pig", dict(winscore={SMALL_GOAL}))
value = (1 + value_iteration(pig, -1, 1e-9, True)[str(pig.new_initial_state())]) / 2
"""


def measure() -> Iterator[Result]:
    figures = {}
    for goal in (46, 100):
        (value, seconds, megabytes), (alone, calls) = solved(goal), steps_alone(goal)
        figures[goal] = seconds, megabytes, calls
        yield Result(
            f"`solve`: Pig to {goal}, worth {value:.2%}",
            f"{seconds:.1f} s, {megabytes:,.0f} MB",
            f"its {calls:,} calls of `step`, {alone:.1f} s",
            seconds / alone,
        )
    more_time, more_memory, more_calls = (b / a for a, b in zip(*figures.values(), strict=True))
    growth = f"`solve`: {more_calls:.1f} times the transitions"
    yield Result(growth, f"{more_memory:.1f} times the memory", "the time to 46", more_time)

    def ours() -> Any:
        return gamelib.exact(SUM, lambda state: "roll", rules=Rules(goal=30)).distribution("sum")

    def theirs() -> Any:
        return 30 @ icepool.Die(range(1, 7))

    assert abs(ours()[105] - theirs().probability(105)) < 1e-12
    mine, peer = (1000 * seconds for seconds in best_seconds(ours, theirs))
    against = f"icepool, {peer:.1f} ms"
    yield Result("`exact`: time for the sum of 30 dice", f"{mine:.0f} ms", against, mine / peer)

    import pyspiel  # noqa: F401

    value, seconds, _ = solved(SMALL_GOAL)
    their_value, their_seconds, _ = in_a_fresh_python(_OPEN_SPIEL, PEER_SECONDS)
    assert abs(value - their_value) < 1e-6, (value, their_value)
    against = f"OpenSpiel's value iteration, {their_seconds:.1f} s"
    work = f"`solve`: speed on Pig to {SMALL_GOAL}"
    yield Result(work, f"{seconds:.2f} s", against, their_seconds / seconds)
