"""Finding every state of a game, by running its own `step` down every branch of its luck."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from operator import is_
from typing import Any, NamedTuple

import numpy as np

from gamelib.base.errors import IllegalMove, quoted
from gamelib.base.progress import progress_bar
from gamelib.core.bots import Bot, bot_error
from gamelib.core.kind import Kind
from gamelib.core.luck import Luck
from gamelib.design.exactly import audits
from gamelib.design.exactly.draws import Chance, Draws, LabelledDraws, Refusal
from gamelib.design.exactly.graph import Graph
from gamelib.design.exactly.look_alikes import LookAlikes, TypedNumbers, same_types

MAX_STATES = 2_000_000
_STATES_BETWEEN_LOOKS = 256

_Branches = list[tuple[Any, Chance]]


class Walked(NamedTuple):
    kind: Kind[Any]
    graph: Graph
    states: list[Any]
    numbers: dict[Any, int]
    """State -> its place in `states`."""
    moves: list[str]
    """Action -> its move's text."""
    weights: list[Fraction | int]
    """Action -> the chance that the bot takes it. Empty where every legal move was walked."""


class NotExact(ValueError):
    """The game is in order, but no exact answer can be had."""

    cause = ""


@contextmanager
def refusals_explained(kind: Kind[Any]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        error = NotExact(f"{kind.title} cannot be worked out exactly: {refusal}")
        error.cause = str(refusal)
        raise error from None


class Walker:
    """Follows the moves of the bots that `bot_to_move` names, or else every legal move."""

    def __init__(self, kind: Kind[Any], bot_to_move: Callable[[Any], Bot] | None = None) -> None:
        self._kind, self._bot_to_move, self._draws = kind, bot_to_move, Draws()
        self._read = cache(kind.read_move)

    def walk(
        self,
        start: Callable[[Luck], Any],
        max_states: int,
        progress: bool,
        max_moves: int | None = None,
    ) -> Walked:
        try:
            return self._walk(start, max_states, progress, max_moves, {})
        except LookAlikes:
            return self._walk(start, max_states, progress, max_moves, TypedNumbers())

    def _walk(
        self,
        start: Callable[[Luck], Any],
        max_states: int,
        progress: bool,
        max_moves: int | None,
        numbers: dict[Any, int],
    ) -> Walked:
        kind, every, read = self._kind, self._draws.every, self._read
        states: list[Any] = [None]
        moves: list[str] = [""]
        weights: list[Fraction | int] = [1] if self._bot_to_move else []
        first_action, first_edge, targets = array("i", [0]), array("i", [0]), array("i")
        chances: list[Chance] = []
        edges_of_draw: dict[Any, list[int]] = defaultdict(list)
        step = self._with_its_luck(kind.step)
        begin = self._with_its_luck(lambda _, __, luck: (start(luck), ()))
        random_before, is_tuple = audits.random_state(), issubclass(kind.state_type, tuple)

        def add_action(branches: _Branches) -> None:
            count = len(states)
            for (after, _), chance in branches:
                try:
                    target = numbers.setdefault(after, count)
                except TypeError:
                    raise audits.unhashable(after) from None
                if target == count:
                    states.append(after)
                    count += 1
                elif not (
                    (is_tuple and all(map(is_, after, states[target])))
                    or same_types(after, states[target])
                ):
                    raise LookAlikes
                targets.append(target)
                chances.append(chance)
            if not kind.fresh_luck:
                for edge, ((_, drawn), _) in enumerate(branches, first_edge[-1]):
                    for name in drawn:
                        edges_of_draw[name].append(edge)
            first_edge.append(len(targets))

        add_action(every(begin, None, None))
        audits.check_comparable(states[1])
        depth, depth_ends_at = 0, len(states)
        with progress_bar(None, "states", progress) as bar:
            for number, state in enumerate(islice(states, 1, None), 1):
                first_action.append(len(moves))
                if number == depth_ends_at:
                    depth, depth_ends_at = depth + 1, len(states)
                if len(states) > max_states + 1:
                    raise audits.too_many(states, max_states)
                if not number % _STATES_BETWEEN_LOOKS:
                    bar.update(_STATES_BETWEEN_LOOKS)
                if state.outcome is not None or depth == max_moves:
                    continue
                if self._bot_to_move:
                    texts: Any = self._bot_moves(state)
                    weights += texts.values()
                else:
                    texts = map(str, kind.moves_from(state))
                for text in texts:
                    moves.append(text)
                    try:
                        add_action(every(step, state, read(text)))
                    except IllegalMove as error:
                        raise self._refused(state, text, error) from None
        first_action.append(len(moves))

        table = {chance: place for place, chance in enumerate(dict.fromkeys(chances))}
        ids = np.fromiter(map(table.__getitem__, chances), np.int32, len(chances))
        graph = Graph(
            np.array(first_action), np.array(first_edge), np.array(targets), ids, [*table]
        )

        def unfold(number: int) -> list[Any]:
            if not number:
                return self._ends(every(begin, None, None))
            state = states[number]
            texts = self._bot_moves(state) if self._bot_to_move else kind.moves_from(state)
            ends = (self._ends(every(step, state, read(str(text)))) for text in texts)
            return [texts if self._bot_to_move else [*map(str, texts)], *chain.from_iterable(ends)]

        audits.check_repeatable(unfold, np.flatnonzero(~graph.is_end), random_before)
        audits.check_draws_are_used_once(graph, edges_of_draw)
        return Walked(kind, graph, states, numbers, moves, weights)

    @staticmethod
    def _ends(branches: _Branches) -> _Branches:
        return [(after, chance) for (after, _), chance in branches]

    def _with_its_luck(
        self, step: Callable[[Any, Any, Luck], tuple[Any, Sequence[object]]]
    ) -> Callable[[Any, Any, Luck], tuple[Any, Any]]:
        """Without fresh luck, a step's events give way to the names of the draws that it used."""
        if self._kind.fresh_luck:
            return step

        def labelled(state: Any, move: Any, _: Luck) -> tuple[Any, Any]:
            drawn: dict[Any, Any] = {}
            return step(state, move, LabelledDraws(self._draws, drawn))[0], drawn

        return labelled

    def _bot_moves(self, state: Any) -> dict[str, Any]:
        """The moves that the bot may make, with their chances."""
        assert self._bot_to_move
        bot, kind = self._bot_to_move(state), self._kind
        try:
            answers = self._draws.every(self._ask, bot, state)
        except Exception as error:
            raise bot_error(bot, kind.title, kind.screen(state), error) from error
        if len(answers) == 1:
            return {answers[0][0]: 1}
        moves: dict[str, Any] = {}
        for text, chance in answers:
            moves[text] = moves[text] + _fraction(chance) if text in moves else _fraction(chance)
        return moves

    def _ask(self, bot: Bot, state: Any, _: Luck) -> str:
        move = self._kind.ask_bot(bot, state, LabelledDraws(self._draws, {}))
        return str(self._read(None) if move is None else move)

    def _refused(self, state: Any, text: str, error: IllegalMove) -> Exception:
        kind = self._kind
        if self._bot_to_move:
            return bot_error(self._bot_to_move(state), kind.title, kind.screen(state), error)
        return ValueError(
            f"{kind.title} lists the move {quoted(text)}, but refuses it: {error} Leave it out of "
            f"legal_moves when the state is {quoted(state, 300)}."
        )


@cache
def _fraction(chance: Chance) -> Fraction:
    return Fraction(*chance)
