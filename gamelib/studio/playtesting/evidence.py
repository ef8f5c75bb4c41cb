"""What a playtest has measured, before any judgement. An exact figure is its own interval."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gamelib.design.exactly.graph import Array
from gamelib.simulation.intervals import Estimate

NOBODY, NEVER_ENDS = "nobody", "never ends"


def sure(value: Any) -> Estimate:
    return Estimate(float(value), float(value), float(value))


class Games(NamedTuple):
    """How games go under one style of play."""

    play: str
    exact: bool
    winners: dict[int | str, Estimate]
    """A seat, NOBODY or NEVER_ENDS -> its share. A game for one has seat 1 for a loss."""
    lengths: Any
    """A Series from the number of moves to its chance, for the games that end."""
    mean_moves: Estimate | None


class Skill(NamedTuple):
    """A good player's score against random ones, and a random player's in the same place."""

    player: str
    good: Estimate
    random: Estimate


class Decisions(NamedTuple):
    """Positions with two or more moves. The first three have an item for each move on offer."""

    position: Array
    moves: Array
    values: Array
    """To the mover, from 0 for the worst ending to 1 for the best."""
    weights: Array
    """How often each position is met."""
    noise: float
    """Values closer than this cannot be told apart."""


class Course(NamedTuple):
    """One game: when it was looked at (0 to 1), and the chance then of the result that came."""

    times: Array
    chances: Array


@dataclass(frozen=True)
class Evidence:
    seats: int
    solved: bool
    method: str
    measure: str | None
    """What a game for one is played for, if that is no outcome."""
    games: Games
    at_random: Games
    skill: Skill | None = None
    decisions: Decisions | None = None
    courses: list[Course] | None = None
    noise_in_courses: float = 1e-9
    why_missing: str = ""
    states: int | None = None


def seat_or_none(winner: int | None, ended: bool) -> int | str:
    return NEVER_ENDS if not ended else NOBODY if winner is None else winner


def no_decisions() -> Decisions:
    return Decisions(np.zeros(0, int), np.zeros(0, str), np.zeros(0), np.zeros(0), 0)
