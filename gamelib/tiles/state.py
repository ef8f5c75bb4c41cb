"""Where a game stands, and what can happen in it."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from gamelib.tiles.board import Board, Pair, as_paired_board, count_cards, size, without
from gamelib.tiles.card_faces import name_of
from gamelib.tiles.mechanics.matching import first_removable, objection, removable
from gamelib.tiles.mechanics.offers import Offers
from gamelib.tiles.rules import Rules

Outcome: TypeAlias = Literal["cleared", "stuck"]
OUTCOMES = ("cleared", "stuck")
GIVEN = "given"


@dataclass(frozen=True)
class Setup:
    """A layout to play on, in place of a deal."""

    board: Board

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", as_paired_board(self.board))


@dataclass(frozen=True, kw_only=True)
class State:
    rules: Rules
    board: Board
    deal: str
    """How the first board was in fact laid out: one of the four deals, or "given"."""
    removed: int = 0
    shuffles: int = 0
    hint: Pair | None = None
    outcome: Outcome | None = None
    plan: tuple[Pair, ...] = field(default=(), repr=False)
    """How the dealer would clear the last deal or shuffle. Bots never see it."""

    @property
    def left(self) -> int:
        return count_cards(self.board)

    @cached_property
    def offers(self) -> Offers:
        return Offers.on(self.board, self.rules)

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """Every pair that may be removed."""
        return tuple(removable(self.board, self.rules) if self.rules.gravity else self.offers.pairs)

    def without(self, pair: Pair) -> "State":
        """The state once a removable pair has gone. What is known of the offers is handed on."""
        rules, known = self.rules, {}
        board = without(self.board, pair, rules.gravity)
        if "offers" in vars(self) and not rules.gravity:
            known["offers"] = self.offers.without(pair)
        outcome = None if known and known["offers"].pairs else outcome_of(board, rules)
        after = replace(self, board=board, removed=self.removed + 2, hint=None, outcome=outcome)
        vars(after).update(known)
        return after

    def is_known_to_offer(self, pair: Pair) -> bool:
        """A quick yes, if the pairs have been listed already."""
        listed: tuple[Pair, ...] = vars(self).get("pairs", ())
        place = bisect_left(listed, pair)
        return listed[place : place + 1] == (pair,)


def outcome_of(board: Board, rules: Rules) -> Outcome | None:
    if first_removable(board, rules):
        return None
    return "stuck" if count_cards(board) else "cleared"


def measure(state: State) -> dict[str, int]:
    return {"removed": state.removed, "left": state.left}


def invariants(state: State) -> None:
    rows, columns = size(as_paired_board(state.board))
    if not 0 <= state.removed <= rows * columns - state.left or state.shuffles < 0:
        raise ValueError("the count of cards removed, or of shuffles, is impossible")
    if state.outcome != outcome_of(state.board, state.rules):
        raise ValueError("the outcome does not fit the board")
    if state.hint and objection(state.board, *state.hint, state.rules):
        raise ValueError("the hint is not a removable pair")
    if not all(0 <= r < rows and 0 <= c < columns for pair in state.plan for r, c in pair):
        raise ValueError("the plan runs off the board")


class Removed(NamedTuple):
    kind: int
    pair: Pair

    def __str__(self) -> str:
        return f"Removed {name_of(self.kind)} at {self.pair[0]} and {self.pair[1]}."


class Hinted(NamedTuple):
    kind: int
    pair: Pair

    def __str__(self) -> str:
        (r, c), (other_r, other_c) = self.pair
        return f"Try {name_of(self.kind)}: match {r} {c} {other_r} {other_c}"


class Shuffled(NamedTuple):
    cards: int

    def __str__(self) -> str:
        return f"Shuffled {self.cards:,} cards into a layout that can be cleared."


class Ended(NamedTuple):
    left: int

    def __str__(self) -> str:
        if self.left:
            return (
                f"Stuck: no pair can be removed, with {self.left:,} cards left. Undo, or shuffle."
            )
        return "Cleared! No card is left."
