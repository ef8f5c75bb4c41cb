"""`solve`: best play, for one seat or two."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gamelib.base.checks import whole_number
from gamelib.base.errors import quoted, suggestion
from gamelib.core.bots import Bot
from gamelib.core.kind import Kind, Outcome, outcome_label
from gamelib.core.luck import Luck
from gamelib.design.exactly.best_play import Aim, best_play
from gamelib.design.exactly.draws import Refusal
from gamelib.design.exactly.graph import START, Array
from gamelib.design.exactly.odds import MOVES, as_number
from gamelib.design.exactly.walk import MAX_STATES, Walked, Walker, refusals_explained
from gamelib.design.games import opening_of, refuse_to_peek


class Question(NamedTuple):
    """What `solve` was asked."""

    kind: Kind[Any]
    setup: Any
    result: Outcome | None
    minimize: bool
    fractions: bool
    max_states: int


class Solved:
    """Every state that can follow a start, with its value to the first seat and its best action."""

    def __init__(self, question: Question, start: Callable[[Luck], Any], progress: bool) -> None:
        kind, self._fractions = question.kind, question.fractions
        with refusals_explained(kind):
            self.walked = Walker(kind).walk(start, question.max_states, progress)
            self.seats = np.zeros(self.walked.graph.size, np.int32)
            live = np.flatnonzero(~self.walked.graph.is_end)[1:]
            self.seats[live] = [kind.seat_to_move(self.walked.states[n]) for n in live.tolist()]
            self.result = _result(question, int(self.seats.max()) + 1)
            self.aim = _aim(question._replace(result=self.result), self.walked, self.seats)
            self.values, self.best = best_play(self.walked.graph, self.aim, progress)

    def move_values(self, number: int) -> dict[str, Any]:
        graph, worths = self.walked.graph, {}
        for action in range(graph.first_action[number], graph.first_action[number + 1]):
            edges = slice(*graph.first_edge[action : action + 2])
            ahead = graph.chances(self._fractions, edges) * self.values[graph.targets[edges]]
            worth = (Fraction if self._fractions else float)(ahead.sum()) + self.aim.per_move
            worths[self.walked.moves[action]] = 1 - worth if self.seats[number] else worth
        return worths


class Solution:
    """Best play: its `value` to the first seat, a `bot` that plays it, and each move's `values`."""

    def __init__(self, question: Question, solved: Solved) -> None:
        self.kind, self.solved, self.states = question.kind, solved, len(solved.walked.states) - 1
        value = solved.values[START] - solved.aim.per_move  # the start is no move
        self.value: Any = (Fraction if question.fractions else float)(value)
        self._question, self._known = question._replace(result=solved.result), [solved]

    @cached_property
    def bot(self) -> Bot:
        """Plays either seat as well as it can be played."""
        return _BestBot(self.move)

    def move(self, state: Any) -> str:
        """A best move."""
        solved, number = self._find(state)
        if state.outcome is not None:
            raise ValueError("The game is over, so there is no best move.")
        return solved.walked.moves[int(solved.best[number])]

    def values(self, state: Any) -> dict[str, Any]:
        """Each legal move's value to the player who moves, if all play is best from then on."""
        solved, number = self._find(state)
        return solved.move_values(number)

    def _find(self, state: Any) -> tuple[Solved, int]:
        if not isinstance(state, self.kind.state_type | type(self.solved.walked.states[1])):
            raise ValueError(
                f"{quoted(state)} is no state of the {self.kind.title} that was solved. If the "
                "game's cell has been run again, solve it again."
            )
        for solved in self._known:
            if number := solved.walked.numbers.get(state):
                return solved, number
        # Other rules, or a move that is not listed, can lead off the map.
        self._known.append(Solved(self._question, lambda luck: state, progress=False))
        return self._known[-1], 1

    def __repr__(self) -> str:
        result, value = self.solved.result, float(self.value)
        if result is None:
            found = f"worth {100 * value:.6g}% to the first player, with a draw as half"
        elif result in self.kind.outcomes(self._question.setup):
            found = f"{outcome_label(result)} {100 * value:.6g}%"
        else:
            found = f"mean {result} {value:.6g}"
        return f"{self.kind.title} with best play: {found} ({self.states:,} states)"


class _BestBot:
    asks_for = ("kind",)  # and so the state itself, whatever the game shows to other bots

    def __init__(self, move: Callable[[Any], str]) -> None:
        self.__name__, self._move = "best", move

    def __call__(self, state: Any, kind: object = None) -> str:
        return self._move(state)


def solve(
    game: Any,
    result: Outcome | None = None,
    *,
    minimize: bool = False,
    rules: object = None,
    fractions: bool = False,
    max_states: int = MAX_STATES,
    progress: bool = True,
    **options: Any,
) -> Solution:
    """Best play of a `Kind` or a game's module; or a ValueError that says why it cannot be found.

    With two seats each plays to win, and a draw or a game with no end is half a win. With one,
    `result` is an outcome (for its chance), or "moves" or a measure (for its mean).
    """
    kind, rules, setup = opening_of(game, rules, options)
    refuse_to_peek(kind, "solve")
    max_states = whole_number("max_states", max_states, 1, 10**9)
    question = Question(kind, setup, result, minimize, fractions, max_states)
    if (seats := kind.seat_count(setup)) is not None:
        _result(question, seats)  # a bad question is refused before the walk
    return Solution(
        question, Solved(question, lambda luck: kind.start(rules, setup, luck), progress)
    )


def _result(question: Question, seats_seen: int) -> Outcome | None:
    """What one seat plays for, or None where two play to win."""
    kind, result, outcomes = question.kind, question.result, question.kind.outcomes(question.setup)
    declared = kind.seat_count(question.setup)
    seats = max(declared or 1, seats_seen)
    if declared is None and seats == 1 and result is None and "won" not in outcomes:
        seats = 2 if set(outcomes) - {"draw"} == {0, 1} else 1  # the second never gets a move
    if seats > 2:
        raise ValueError(
            f"{kind.title} has {seats} seats, and solve takes one or two: with more, best play "
            "depends on who helps whom. Use gamelib.exact with bots, or gamelib.search_bot."
        )
    if seats == 2:
        if result is not None or question.minimize:
            raise ValueError("With two seats each plays to win: leave out the result and minimize.")
        for outcome in outcomes:
            if kind.winner_of(outcome) not in (0, 1, None):
                raise ValueError(
                    f"{kind.title} can end {quoted(outcome)}, which is neither seat's win. Give "
                    "its Kind a `winner`: a function from an outcome to 0, 1 or None."
                )
        return None
    if result is None and "won" not in outcomes:
        raise ValueError(
            f"{kind.title} has one seat, so say what to play for: one of its outcomes "
            f'({", ".join(map(quoted, outcomes))}), "moves", or a measure.'
        )
    return "won" if result is None else result


def _aim(question: Question, walked: Walked, seats: Array) -> Aim:
    kind, result, graph = question.kind, question.result, walked.graph
    ends = np.flatnonzero(graph.is_end)
    finals = [walked.states[number] for number in ends.tolist()]
    outcomes, sign = kind.outcomes(question.setup), -1 if question.minimize else 1
    half = Fraction(1, 2) if question.fractions else 0.5
    payoffs = np.full(graph.size, 0 * half)
    if unlisted := {state.outcome for state in finals} - set(outcomes):
        raise Refusal(f"it can end {quoted(unlisted.pop())}, which is not in its `outcomes`.")
    if result is None:
        worth = {0: 2 * half, 1: 0 * half, None: half}
        by_outcome = {outcome: worth[kind.winner_of(outcome)] for outcome in outcomes}
        payoffs[ends] = [by_outcome[state.outcome] for state in finals]
        return Aim(payoffs, 1 - 2 * seats, half)
    signs = np.full(graph.size, sign)
    if result in outcomes:
        payoffs[ends] = [2 * half * (state.outcome == result) for state in finals]
        return Aim(payoffs, signs, 0)

    measures = kind.measure(finals[0] if finals else walked.states[1])
    if result not in (*measures, MOVES):
        hint = suggestion(str(result), map(str, (*outcomes, *measures, MOVES)))
        raise ValueError(
            f"{quoted(result)} is neither an outcome nor a number of this game. {hint}"
        )
    if not graph.can_end.all():
        stuck = walked.states[int(np.flatnonzero(~graph.can_end)[-1])]
        raise Refusal(
            f"it can never end once it reaches {quoted(stuck, 200)}, so {quoted(result)} has no "
            "mean. Give it an ending there, or solve for an outcome's chance."
        )
    if result not in measures:
        return Aim(payoffs, signs, 0, per_move=1)
    scores = [as_number(kind.measure(state)[str(result)], question.fractions) for state in finals]
    if not all(-np.inf < score < np.inf for score in scores):
        raise Refusal(f"{quoted(result)} can be infinite or NaN. Give it a finite value.")
    payoffs[ends] = scores
    # Only a game that ends has a final measure, so playing for ever is worse than any ending.
    worst = min(scores) if sign == 1 else max(scores)
    return Aim(payoffs, signs, worst - sign * (1 + abs(worst)))
