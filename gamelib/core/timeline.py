"""The moves of one game, and the way back to any of its states."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

from gamelib.base.errors import IllegalMove
from gamelib.core.bots import Bot, bot_error
from gamelib.core.kind import Kind, S
from gamelib.core.luck import Luck, bot_luck

# Older states are replayed from a checkpoint, so that a very long game stays small.
_CHECKPOINT_EVERY = 128
_RECENT_STEPS = 256


class Step(NamedTuple, Generic[S]):
    """One move, and what came of it."""

    before: S
    move: Any
    events: tuple[Any, ...]
    after: S


def take_step(kind: Kind[S], state: S, move: object, luck: Luck, moves_made: int = 0) -> Step[S]:
    move = kind.read_move(move)
    if outcome_of(state) is not None and not kind.help_given(move):
        raise IllegalMove(kind.when_over(state))
    after, events = kind.step(state, move, kind.move_luck(luck, moves_made))
    return Step(state, move, tuple(events), after)


def outcome_of(state: Any) -> Any:
    return state.outcome


class Opening(NamedTuple, Generic[S]):
    """What a game began from."""

    kind: Kind[S]
    seed: int
    rules: Any
    setup: Any


class Timeline(Generic[S]):
    """Starts at `state`. Any `moves` given led up to it, but can no longer be replayed."""

    def __init__(self, opening: Opening[S], state: S, moves: list[str] | None = None) -> None:
        self.opening, self.state = opening, state
        self.kind, self.luck = opening.kind, Luck.from_seed(opening.seed)
        self.moves = moves or []
        self.earliest = len(self.moves)
        self.recent: deque[Step[S]] = deque(maxlen=_RECENT_STEPS)
        self._checkpoints = {self.earliest: state}

    @classmethod
    def begin(cls, kind: Kind[S], seed: int, rules: Any, setup: Any) -> "Timeline[S]":
        first = kind.start(rules, setup, kind.move_luck(Luck.from_seed(seed), -1))
        return cls(Opening(kind, seed, rules, setup), first)

    def advance(self, move: object) -> Step[S]:
        step = take_step(self.kind, self.state, move, self.luck, len(self.moves))
        self.moves.append(str(step.move))
        self.recent.append(step)
        self.state = step.after
        if len(self.moves) % _CHECKPOINT_EVERY == 0:
            self._checkpoints[len(self.moves)] = self.state
        return step

    def advance_by(self, bot: Bot, which_game: str) -> Step[S]:
        """Let a bot make the next move, or raise a BotError that names `which_game`."""
        kind, state = self.kind, self.state
        try:
            move = kind.ask_bot(bot, state, bot_luck(self.luck, len(self.moves)))
        except Exception as error:
            raise bot_error(bot, which_game, kind.screen(state), error) from error
        try:
            return self.advance(move)
        except IllegalMove as error:
            raise bot_error(bot, which_game, kind.screen(state), error) from None

    def state_at(self, count: int) -> S:
        """The state after the first `count` moves."""
        back = len(self.moves) - count
        if back <= len(self.recent):
            return self.recent[-back].before if back else self.state
        checkpoint = max(count - count % _CHECKPOINT_EVERY, self.earliest)
        state = self._checkpoints[checkpoint]
        for made, move in enumerate(self.moves[checkpoint:count], checkpoint):
            state = take_step(self.kind, state, move, self.luck, made).after
        return state

    def steps(self) -> Iterator[Step[S]]:
        state = self._checkpoints[self.earliest]
        for made, move in enumerate(self.moves[self.earliest :], self.earliest):
            step = take_step(self.kind, state, move, self.luck, made)
            yield step
            state = step.after

    def rewind(self, count: int) -> None:
        """Keep only the first `count` moves."""
        self.state = self.state_at(count)
        for _ in range(min(len(self.moves) - count, len(self.recent))):
            self.recent.pop()
        del self.moves[count:]
        self._checkpoints = {at: state for at, state in self._checkpoints.items() if at <= count}

    def copy(self) -> "Timeline[S]":
        twin = Timeline(self.opening, self.state, self.moves.copy())
        twin.earliest, twin.recent = self.earliest, self.recent.copy()
        twin._checkpoints = self._checkpoints.copy()
        return twin
