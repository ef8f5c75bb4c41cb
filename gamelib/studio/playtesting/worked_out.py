"""Evidence from a game whose every state is known."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from gamelib.design.exactly.flow import Flow
from gamelib.design.exactly.graph import START, Array, owners, sums
from gamelib.design.exactly.solution import Solved
from gamelib.design.exactly.walk import Walked
from gamelib.studio.playtesting.evidence import (
    NEVER_ENDS,
    NOBODY,
    Course,
    Decisions,
    Evidence,
    Games,
    Skill,
    seat_or_none,
    sure,
)

SLIP = 0.2
"""How often the players of the typical game move at random, and not as well as they can."""

_COURSES, _LONGEST_COURSE = 2000, 2000

Winner = Callable[[Any], int | None]


def random_weights(walked: Walked) -> Array:
    return np.asarray(1 / np.diff(walked.graph.first_action)[walked.graph.owner])


def games_of(walked: Walked, weights: Array, play: str, seats: int, winner: Winner) -> Games:
    flow = Flow(walked.graph, weights)
    stops = flow.stops
    shares: dict[int | str, float] = dict.fromkeys([*range(max(seats, 2)), NOBODY, NEVER_ENDS], 0.0)
    for number in np.flatnonzero(stops).tolist():
        outcome = walked.states[number].outcome if number else None
        ended = outcome is not None
        shares[seat_or_none(winner(outcome) if ended else None, ended)] += stops[number]
    lengths = pd.Series(flow.lengths, dtype=float)
    mean = None if flow.may_never_end else sure(flow.mean_moves)
    return Games(play, True, {who: sure(share) for who, share in shares.items()}, lengths, mean)


def evidence_of(
    solved: Solved, seats: int, winner: Winner, measure: str | None, seed: int
) -> Evidence:
    walked, graph = solved.walked, solved.walked.graph
    at_random, best = random_weights(walked), np.zeros(len(graph.owner))
    best[solved.best[~graph.is_end]] = 1
    typical = (1 - SLIP) * best + SLIP * at_random

    def score(weights: Array) -> float:
        flow = Flow(graph, weights)
        if solved.aim.per_move:
            return float(flow.mean_moves)
        return float(flow.stops @ np.where(graph.is_end, solved.aim.payoffs, solved.aim.endless))

    if seats == 1:
        skill = Skill("best play", sure(score(best)), sure(score(at_random)))
    else:
        first, second = (
            score(np.where(solved.seats[graph.owner] == seat, best, at_random)) for seat in (0, 1)
        )
        skill = Skill("best play", sure((first + 1 - second) / 2), sure(0.5))
    return Evidence(
        seats=seats,
        solved=True,
        method=f"Solved: all {graph.size - 1:,} states.",
        measure=measure,
        games=games_of(walked, best, "best play", seats, winner),
        at_random=games_of(walked, at_random, "random play", seats, winner),
        skill=skill,
        decisions=_decisions(solved, Flow(graph, typical).visits, measure),
        courses=None if measure else _courses(solved, typical, seed),
        why_missing="A game for points has no lead to change hands.",
        states=graph.size - 1,
    )


def _decisions(solved: Solved, visits: Array, measure: str | None) -> Decisions:
    graph = solved.walked.graph
    ahead = graph.chances(False) * solved.values[graph.targets]
    worth = sums(owners(graph.first_edge), ahead, len(graph.owner)) * solved.aim.signs[graph.owner]
    if measure:
        worth /= np.ptp(solved.values) or 1
    has_choice = np.diff(graph.first_action) > 1
    actions = has_choice[graph.owner]
    position = (has_choice.cumsum() - 1)[graph.owner[actions]]
    moves = np.array(solved.walked.moves, object)[actions]
    return Decisions(position, moves, worth[actions], visits[has_choice], 1e-12)


def _courses(solved: Solved, weights: Array, seed: int) -> list[Course]:
    """Games played on the graph, with the exact chances at every move. Draws are left out."""
    graph, dice = solved.walked.graph, np.random.default_rng(seed)
    bounds = graph.first_edge[graph.first_action]
    running = np.concatenate(
        [[0], (graph.chances(False) * weights[owners(graph.first_edge)]).cumsum()]
    )
    places = np.full(_COURSES, START)
    history: list[Any] = []
    while (live := ~graph.is_end[places]).any() and len(history) < _LONGEST_COURSE:
        here, places = places[live], places.copy()
        edges = (
            np.searchsorted(running, running[bounds[here]] + dice.random(len(here)), "right") - 1
        )
        places[live] = graph.targets[np.minimum(edges, bounds[here + 1] - 1)]
        history.append(places)
    courses = []
    for path in np.array(history).T:
        path = path[: graph.is_end[path].argmax() + 1]
        chances = solved.values[path]
        if len(path) > 1 and chances[-1] != 0.5:
            times = np.linspace(0, 1, len(path))
            courses.append(Course(times, chances if chances[-1] else 1 - chances))
    return courses
