"""What a bot sees, and what is recorded of each game that it plays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelib.bots import Bot
from gamelib.jobs import HISTORY, Columns, Job
from gamelib.luck import Luck
from gamelib.tiles.board import Board, Pair, like_neighbours
from gamelib.tiles.rules import Rules
from gamelib.tiles.state import State


@dataclass(frozen=True)
class Position:
    """What a player can see: the board, the pairs that may be removed, and a coin to toss."""

    board: Board
    pairs: tuple[Pair, ...]
    rules: Rules
    luck: Luck


def ask(bot: Bot, state: State, luck: Luck) -> object:
    return bot(Position(state.board, state.pairs, state.rules, luck))


def play(job: Job, rows: NDArray[np.int64]) -> Columns:
    results = [_result(job, row) for row in rows.tolist()]
    return {name: np.array([result[name] for result in results]) for name in results[0]}


def _result(job: Job, row: int) -> dict[str, Any]:
    game = job.game(row)
    first = game.state_at(0)
    # The latest states are still in hand, with the pairs that the bot was shown.
    in_hand = len(game.moves) == len(game._timeline.recent)
    steps = game._timeline.recent if in_hand else game.steps()
    offered = {step.before.removed // 2: len(step.before.pairs) for step in steps}
    result: dict[str, Any] = {
        **job.row(game),
        "opening_pairs": len(first.pairs),
        "mean_pairs": sum(offered.values()) / max(len(offered), 1),
        "like_neighbours": like_neighbours(first.board),
    }
    if job.history:
        result[HISTORY + "pairs"] = [offered.get(move, 0) for move in range(first.left // 2)]
    return result
