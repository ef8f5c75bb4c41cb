"""One simulation's description, and how a run of its rows is played."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gamelib.bots import Bot
from gamelib.game import Game, Record, move_by_bot
from gamelib.kind import Kind, Outcome
from gamelib.luck import game_seeds

UNFINISHED = "unfinished"
HISTORY = "history of "

# One element for each game. "outcome" holds places in `Job.outcomes`. An array with more than
# one dimension stays out of the table: it is `runs.history[name]`, and is called HISTORY + name.
Columns: TypeAlias = dict[str, NDArray[Any]]


class Batch(NamedTuple):
    """How a game is played as arrays."""

    play: Callable[["Job", NDArray[np.int64]], Columns]
    """(job, row numbers) -> the columns that playing those rows one by one would give."""
    chunk: int = 16_384
    """Games at a time: enough to hide Python's cost, few enough to stay in the cache."""


@dataclass(frozen=True)
class Job:
    """Everything that decides a simulation's rows."""

    kind: Kind[Any]
    bots: tuple[Bot, ...]
    rules: Any
    setup: Any
    seed: int
    max_moves: int
    history: bool = False

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (*self.kind.outcomes(self.setup), UNFINISHED)

    def which_game(self, row: int) -> str:
        return f"game {row} of {self.kind.title} (its seed is {game_seeds(self.seed, row)})"

    def game(self, row: int) -> Game[Any]:
        """Play one row, move by move."""
        game: Game[Any] = Game.__new__(Game)
        game._begin(self.kind, game_seeds(self.seed, row), self.rules, self.setup, {})
        game.record = Record(chosen_seed=True)
        timeline, which = game._timeline, self.which_game(row)
        while not game.over and len(timeline.moves) < self.max_moves:
            move_by_bot(timeline, self.bots[self.kind.seat_to_move(game.state)], which)
        return game

    def row(self, game: Game[Any]) -> dict[str, float]:
        outcome = game.outcome if game.over else UNFINISHED
        return {"outcome": self.outcomes.index(outcome), **self.kind.measure(game.state)}

    def play(self, rows: range) -> Columns:
        if self.kind.batch:
            # Freeing one large block teaches glibc to keep its heap. Otherwise it hands a batch's
            # short-lived arrays back to the system, and faults them in again, at every step.
            np.empty(2**24, np.uint8)
            return self.kind.batch.play(self, np.arange(rows.start, rows.stop))
        return self.play_one_by_one(rows)

    def play_one_by_one(self, rows: range) -> Columns:
        results = [self.row(self.game(row)) for row in rows]
        return {name: np.array([result[name] for result in results]) for name in results[0]}
