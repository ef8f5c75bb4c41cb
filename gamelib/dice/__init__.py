"""Ten Thousand: throw six dice, keep what scores, and know when to stop."""

from collections.abc import Sequence
from typing import Unpack

from gamelib import simulation
from gamelib.bots import Bot, checked_bot
from gamelib.dice import bots
from gamelib.dice.coach import advise
from gamelib.dice.duel import solve_duel
from gamelib.dice.hindsight import review
from gamelib.dice.kind import TEN_THOUSAND
from gamelib.dice.odds import (
    bust_chance,
    sample_throws,
    sample_turns,
    score_distribution,
    turn_distribution,
)
from gamelib.dice.players import Players, seat_players
from gamelib.dice.position import Position
from gamelib.dice.rules import Rules, or_usual
from gamelib.dice.scoring import best_score, score
from gamelib.dice.state import Seat, Setup, State
from gamelib.dice.turn import solve_turn
from gamelib.game import Game
from gamelib.lazy import lazy_modules
from gamelib.runs import Runs

__all__ = [
    "Position",
    "Rules",
    "advise",
    "best_score",
    "bots",
    "bust_chance",
    "new",
    "review",
    "sample_throws",
    "sample_turns",
    "score",
    "score_distribution",
    "simulate",
    "solve_duel",
    "solve_turn",
    "turn_distribution",
]
__getattr__ = lazy_modules(__name__, "charts")


def new(seed: int | None = None, rules: Rules | None = None, players: Players = 2) -> Game[State]:
    """A new game. `players` is a number of people, or a list of names and bots in playing order."""
    setup, own_bots = seat_players(players)
    return Game(TEN_THOUSAND, seed=seed, rules=rules, setup=setup, bots=own_bots)


def simulate(
    bots: Sequence[Bot],
    n: int = 10_000,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    **options: Unpack[simulation.Options],
) -> Runs:
    """Let two to six bots play `n` games. The first of the list always throws first."""
    if not isinstance(bots, list | tuple):
        raise ValueError("Give a list with a bot for each seat, as in simulate([bot, bot]).")
    named, _ = seat_players([checked_bot(bot) for bot in bots])
    # With no bot bound to a seat, a branch of a replayed game is there for a person to play.
    setup = Setup(tuple(Seat(seat.name) for seat in named.seats))
    rules = or_usual(rules).but(table_dice=False)
    return simulation.simulate(
        TEN_THOUSAND, bots, n, seed=seed, rules=rules, setup=setup, **options
    )
