"""Many battles, and the numbers that describe one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelib.battle import bots, engine
from gamelib.battle.position import Position
from gamelib.battle.state import BLUE, RED, State
from gamelib.jobs import UNFINISHED, Columns, Job
from gamelib.luck import Luck, bot_luck, game_seeds

_BUILT_IN = (bots.random, bots.greedy, bots.tactician)


def measure(state: State) -> dict[str, float]:
    """`worth` is the price of Blue's living creatures, and `margin` that less Red's."""
    battle, (army, enemy) = state.battle, state.armies
    worth, enemy_worth = army.price(state.rules), enemy.price(state.rules)
    numbers: dict[str, float] = {
        "rounds": battle.round if battle else 0,
        "survivors": sum(army),
        "enemy_survivors": sum(enemy),
        "worth": worth,
        "enemy_worth": enemy_worth,
        "margin": worth - enemy_worth,
        "crits": battle.crits[BLUE] if battle else 0,
        "enemy_crits": battle.crits[RED] if battle else 0,
    }
    if campaign := state.campaign:
        results = campaign.results
        numbers |= {"battles": len(results), "wins": results.count("won"), "gold": campaign.gold}
    return numbers


def play(job: Job, rows: NDArray[np.int64]) -> Columns:
    """The built-in bots' moves need neither to be read as text nor kept, which is quicker."""
    if not all(bot in _BUILT_IN for bot in job.bots):
        return job.play_one_by_one(range(rows[0], rows[-1] + 1))
    results = [_row(job, game_seeds(job.seed, row)) for row in rows.tolist()]
    return {name: np.array([result[name] for result in results]) for name in results[0]}


def _row(job: Job, seed: int) -> dict[str, Any]:
    luck = Luck.from_seed(seed)
    state = engine.start(job.rules, job.setup, luck)
    for moves_made in range(job.max_moves):
        if state.outcome:
            break
        move = job.bots[state.side](Position(state, bot_luck(luck, moves_made)))
        state, _ = engine.step(state, move, luck)
    return {"outcome": job.outcomes.index(state.outcome or UNFINISHED), **measure(state)}
