"""The moves of one game, and the way back to any of its states."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple

from gamelib.errors import IllegalMove
from gamelib.kind import Kind, S
from gamelib.luck import Luck

# Older states are replayed from a checkpoint, so that a very long game stays small.
_CHECKPOINT_EVERY = 128
_RECENT_STEPS = 256


class Step(NamedTuple, Generic[S]):
    """One move, and what came of it."""

    before: S
    move: Any
    events: tuple[Any, ...]
    after: S


def take_step(kind: Kind[S], state: S, move: object, luck: Luck) -> Step[S]:
    move = kind.read_move(move)
    if outcome_of(state) is not None and not kind.help_given(move):
        raise IllegalMove(kind.when_over(state))
    after, events = kind.step(state, move, luck)
    return Step(state, move, tuple(events), after)


def outcome_of(state: Any) -> Any:
    return state.outcome


class Timeline(Generic[S]):
    """Starts at `state`. Any `moves` given led up to it, but can no longer be replayed."""

    def __init__(self, kind: Kind[S], luck: Luck, state: S, moves: list[str] | None = None) -> None:
        self.kind, self.luck, self.state = kind, luck, state
        self.moves = moves or []
        self.earliest = len(self.moves)
        self.recent: deque[Step[S]] = deque(maxlen=_RECENT_STEPS)
        self._checkpoints = {self.earliest: state}

    def advance(self, move: object) -> Step[S]:
        step = take_step(self.kind, self.state, move, self.luck)
        self.moves.append(str(step.move))
        self.recent.append(step)
        self.state = step.after
        if len(self.moves) % _CHECKPOINT_EVERY == 0:
            self._checkpoints[len(self.moves)] = self.state
        return step

    def state_at(self, count: int) -> S:
        """The state after the first `count` moves."""
        back = len(self.moves) - count
        if back <= len(self.recent):
            return self.recent[-back].before if back else self.state
        checkpoint = max(count - count % _CHECKPOINT_EVERY, self.earliest)
        state = self._checkpoints[checkpoint]
        for move in self.moves[checkpoint:count]:
            state = take_step(self.kind, state, move, self.luck).after
        return state

    def steps(self) -> Iterator[Step[S]]:
        state = self._checkpoints[self.earliest]
        for move in self.moves[self.earliest :]:
            step = take_step(self.kind, state, move, self.luck)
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
        twin = Timeline(self.kind, self.luck, self.state, self.moves.copy())
        twin.earliest, twin.recent = self.earliest, self.recent.copy()
        twin._checkpoints = self._checkpoints.copy()
        return twin
