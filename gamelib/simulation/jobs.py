"""One simulation's description, and how a run of its rows is played."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from gamelib.base.errors import IllegalMove
from gamelib.base.speedups import remember_last
from gamelib.base.watching import checkpoint
from gamelib.core.batch import UNFINISHED, Batch, Columns
from gamelib.core.bots import Bot, asked_for, bot_error
from gamelib.core.kind import Kind, Outcome
from gamelib.core.luck import LazyBotLuck, Luck, game_seeds
from gamelib.core.record import Record
from gamelib.core.timeline import Timeline
from gamelib.play.game import Game

_Reader = Callable[[str | None], object]

_TRIAL_GAMES, _TRIAL_MOVES = 30, 2000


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

    def __post_init__(self) -> None:
        self.kind.check_seats(len(self.bots), self.setup)
        if self.kind.seats is None and len(self.bots) > max(self._sides, 2):
            self._check_that_the_last_bot_plays()

    @property
    def _sides(self) -> int:
        """A guess at the seats of a game that does not say: one for each way to win."""
        return sum(outcome != "draw" for outcome in self.kind.outcomes(self.setup))

    def _check_that_the_last_bot_plays(self) -> None:
        # More seats than sides is no fault in itself: they may be teams.
        seats = 1
        for row in range(_TRIAL_GAMES):
            for state in islice(self._states(row, self.kind.read_move, deque()), _TRIAL_MOVES):
                seats = max(seats, self.kind.seat_to_move(state) + 1)
                if seats >= len(self.bots):
                    return
        raise self.kind.wrong_seats(len(self.bots), seats)

    def bot_to_move(self, state: Any) -> Bot:
        seat = self.kind.seat_to_move(state)
        if seat >= len(self.bots):
            numbered = set(range(self._sides)) <= set(self.outcomes)
            raise self.kind.wrong_seats(len(self.bots), max(seat + 1, numbered * self._sides))
        return self.bots[seat]

    @property
    def batch(self) -> Batch | None:
        """How these games are played as arrays. A bot that asks for more plays them one by one."""
        return None if any(map(asked_for, self.bots)) else self.kind.batch

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return (*self.kind.outcomes(self.setup), UNFINISHED)

    def which_game(self, row: int) -> str:
        return f"game {row} of {self.kind.title} (its seed is {game_seeds(self.seed, row)})"

    def game(self, row: int) -> Game[Any]:
        """One row, played with every move kept, to step through or branch from."""
        timeline = Timeline.begin(self.kind, game_seeds(self.seed, row), self.rules, self.setup)
        which = self.which_game(row)
        while timeline.state.outcome is None and len(timeline.moves) < self.max_moves:
            timeline.advance_by(self.bot_to_move(timeline.state), which)
        return Game.from_timeline(timeline, Record(chosen_seed=True))

    def row(self, state: Any) -> dict[str, Any]:
        """The numbers of a game that stopped in `state`."""
        outcome = UNFINISHED if state.outcome is None else state.outcome
        return {"outcome": self.outcomes.index(outcome), **self.kind.measure(state)}

    def play(self, rows: range) -> Columns:
        if batch := self.batch:
            # Freeing one large block teaches glibc to keep its heap. Otherwise it hands a batch's
            # short-lived arrays back to the system, and faults them in again, at every step.
            np.empty(2**24, np.uint8)
            return batch.play(self, np.arange(rows.start, rows.stop))
        return self.play_one_by_one(rows)

    def play_one_by_one(self, rows: range) -> Columns:
        results = [self._result(row, _reader(self)) for row in rows]
        return {name: np.array([result[name] for result in results]) for name in results[0]}

    def _result(self, row: int, read: _Reader) -> dict[str, Any]:
        checkpoint()
        latest: deque[Any] = deque(maxlen=1)
        states = self._states(row, read, latest)
        traced = self.kind.trace(states, self.setup, self.history)
        latest.extend(states)  # whatever the trace has left unplayed
        return {**self.row(latest[0]), **traced}

    def _states(self, row: int, read: _Reader, latest: deque[Any]) -> Iterator[Any]:
        """As `game`, but with nothing kept beyond the `latest` state, which is quicker."""
        kind, luck = self.kind, Luck.from_seed(game_seeds(self.seed, row))
        state = kind.start(self.rules, self.setup, kind.move_luck(luck, -1))
        is_plain = not kind.fresh_luck and not any(map(asked_for, self.bots))
        ask = kind.ask if is_plain else kind.ask_bot
        for moves_made in range(self.max_moves + 1):
            latest.append(state)
            yield state
            if state.outcome is not None or moves_made == self.max_moves:
                return
            bot = self.bot_to_move(state)
            try:
                move = ask(bot, state, LazyBotLuck(luck, moves_made))
            except Exception as error:
                raise bot_error(bot, self.which_game(row), kind.screen(state), error) from error
            try:
                move = read(None if move is None else str(move))
                drawn_from = luck if is_plain else kind.move_luck(luck, moves_made)
                state, _ = kind.step(state, move, drawn_from)
            except IllegalMove as error:
                raise bot_error(bot, self.which_game(row), kind.screen(state), error) from None


@remember_last
def _reader(job: Job) -> _Reader:
    return lru_cache(4096)(job.kind.read_move)  # bots make the same few moves again and again
