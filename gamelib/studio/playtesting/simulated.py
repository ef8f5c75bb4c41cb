"""Evidence from playing a game that cannot be solved, within a budget of moves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gamelib.base.progress import progress_bar
from gamelib.core.bots import random_bot
from gamelib.core.kind import Kind, Outcome
from gamelib.core.luck import Luck
from gamelib.design.results import estimate_of
from gamelib.design.search import LONGEST_PLAYOUT, Playouts, search_bot, win_for
from gamelib.simulation import intervals
from gamelib.simulation.jobs import Job
from gamelib.studio.playtesting.evidence import (
    NEVER_ENDS,
    NOBODY,
    Course,
    Decisions,
    Evidence,
    Games,
    Skill,
    no_decisions,
    seat_or_none,
)
from gamelib.studio.playtesting.worked_out import Winner

_MOVES_FOR_EACH_QUESTION = 150_000
_PLAYOUTS_A_MOVE, _PLAYOUTS_A_LOOK, _LOOKS = 50, 25, 10
_MOST_MOVES_TRIED = 12
_FEWEST = 10


@dataclass
class Trials:
    kind: Kind[Any]
    rules: Any
    setup: Any
    seats: int
    winner: Winner
    result: Outcome | None
    measure: str | None
    minimize: bool
    seed: int
    effort: float

    def evidence(self, why: str, at_random: Games | None, progress: bool) -> Evidence:
        """`at_random` is the exact course of random play, where that could be had."""
        found: dict[str, Any] = {}
        with progress_bar(4, "questions", progress) as bar:
            games = at_random or self._games()
            asked = {"skill": self._skill, "decisions": self._decisions, "courses": self._courses}
            for name, ask in {} if self.kind.hidden else asked.items():
                bar.update()
                found[name] = ask()
        missing = "Too long to try. Use smaller rules, or raise effort."
        if self.kind.hidden:
            missing = "Looking ahead would see what is hidden. Draw each card when it is turned."
        elif self.measure and None not in (found["skill"], found["decisions"]):
            missing = "A game for points has no lead to change hands."
        return Evidence(
            self.seats,
            False,
            f"Not solved: {why}",
            self.measure,
            games,
            games,
            noise_in_courses=1 / _PLAYOUTS_A_LOOK**0.5,
            why_missing=missing,
            **found,
        )

    @cached_property
    def _player(self) -> Playouts:
        return Playouts(self.kind, Luck.from_seed(self.seed).split("playtest"))

    @cached_property
    def _random_games(self) -> list[tuple[Any, int]]:
        """Each game's last state and length."""
        games: list[tuple[Any, int]] = []
        moves_left = self.effort * _MOVES_FOR_EACH_QUESTION
        while len(games) < 5 * _FEWEST or (moves_left > 0 and len(games) < 4000 * self.effort):
            luck = self._player.new_luck()
            games.append(
                self._player.at_random(self.kind.start(self.rules, self.setup, luck), luck)
            )
            moves_left -= games[-1][1]
        return games

    @cached_property
    def _length(self) -> float:
        return max(float(np.mean([moves for _, moves in self._random_games])), 1)

    def _affordable(self, playouts: float, most: int) -> int:
        """How many times so many playouts fit the budget; none, rather than too few to tell."""
        fit = self.effort * _MOVES_FOR_EACH_QUESTION / (playouts * self._length / 2)
        return 0 if fit < _FEWEST / 4 else int(np.clip(fit, _FEWEST, most * self.effort + _FEWEST))

    def _score(self, final: Any, seat: int, moves: int) -> float:
        if self.result is None:
            return win_for(self.kind, final, seat)
        numbers = {"moves": moves, **self.kind.measure(final)}
        return float(numbers[self.measure] if self.measure else final.outcome == self.result)

    def _games(self) -> Games:
        games = self._random_games
        ends = (final.outcome for final, _ in games)
        counts = Counter(
            seat_or_none(None if o is None else self.winner(o), o is not None) for o in ends
        )
        everyone: list[int | str] = [*range(max(self.seats, 2)), NOBODY, NEVER_ENDS]
        winners = {who: intervals.share(counts[who], len(games)) for who in everyone}
        lengths = np.array([moves for final, moves in games if final.outcome is not None])
        chances = pd.Series(lengths).value_counts().sort_index() / len(games)
        mean = None if counts[NEVER_ENDS] else estimate_of(lengths)
        return Games("random play", False, winners, chances, mean)

    def _skill(self) -> Skill | None:
        playouts = int(np.clip(1000 / self._length, 20, 100))  # a short game affords more thought
        count = self._affordable(playouts * self._length / self.seats / 2, 300)
        searcher = search_bot(playouts, self.result, self.minimize)
        scores = []
        for row in range(count + -count % self.seats):
            seat = row % self.seats
            bots = tuple(searcher if n == seat else random_bot for n in range(self.seats))
            game = Job(self.kind, bots, self.rules, self.setup, self.seed, LONGEST_PLAYOUT).game(
                row
            )
            scores.append(self._score(game.state, seat, len(game.moves)))
        if not scores:
            return None
        usual = [
            np.mean([self._score(final, seat, moves) for seat in range(self.seats)])
            for final, moves in self._random_games
        ]
        good = (
            estimate_of(np.array(scores))
            if self.measure
            else intervals.share(int(sum(scores)), len(scores))
        )
        return Skill("a search bot", good, estimate_of(np.array(usual)))

    def _paths(self) -> Iterator[list[Any]]:
        while True:
            luck = self._player.new_luck()
            path = [self.kind.start(self.rules, self.setup, luck)]
            while path[-1].outcome is None and len(path) <= LONGEST_PLAYOUT:
                move = self._player.luck.choice(self.kind.moves_from(path[-1]))
                path.append(self._player.after(path[-1], move, luck))
            yield path

    def _worth(self, state: Any, move: object, seat: int, playouts: int) -> float:
        total = 0.0
        for _ in range(playouts):
            luck = self._player.new_luck()
            after = state if move is None else self._player.after(state, move, luck)
            final, moves = self._player.at_random(after, luck)
            total += self._score(final, seat, moves)
        return total / playouts

    def _decisions(self) -> Decisions | None:
        met = [
            (state, moves)
            for _, path in zip(range(30), self._paths(), strict=False)
            for state in path[:-1]
            if len(moves := self.kind.moves_from(state)) > 1
        ]
        if not met:
            return no_decisions()
        breadth = np.mean([min(len(moves), _MOST_MOVES_TRIED) for _, moves in met])
        count, luck = self._affordable(_PLAYOUTS_A_MOVE * float(breadth), 150), self._player.luck
        rows = [
            (
                place,
                str(move),
                self._worth(state, move, self.kind.seat_to_move(state), _PLAYOUTS_A_MOVE),
            )
            for place, (state, moves) in enumerate(luck.shuffled(met)[:count])
            for move in luck.shuffled(moves)[:_MOST_MOVES_TRIED]
        ]
        if not rows:
            return None
        position, texts, values = map(np.array, zip(*rows, strict=True))
        if self.measure:
            values /= np.ptp([self._score(end, 0, moves) for end, moves in self._random_games]) or 1
        # Two standard errors of a difference, were each playout the toss of a coin.
        noise = (2 / _PLAYOUTS_A_MOVE) ** 0.5
        return Decisions(
            position, texts, -values if self.minimize else values, np.ones(position[-1] + 1), noise
        )

    def _courses(self) -> list[Course] | None:
        count = 0 if self.measure else self._affordable(_LOOKS * _PLAYOUTS_A_LOOK, 100)
        courses = []
        for _, path in zip(range(count), self._paths(), strict=False):
            outcome = path[-1].outcome
            if len(path) > 1 and outcome is not None and (seat := self.winner(outcome)) is not None:
                looks = np.unique(np.linspace(0, len(path) - 1, _LOOKS + 1).round().astype(int))
                chances = np.array(
                    [self._worth(path[n], None, seat, _PLAYOUTS_A_LOOK) for n in looks]
                )
                courses.append(Course(looks / looks[-1], chances if chances[-1] else 1 - chances))
        return courses if count else None
