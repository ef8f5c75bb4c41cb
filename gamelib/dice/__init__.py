"""Ten Thousand: throw six dice, keep what scores, and know when to stop."""

from collections.abc import Sequence
from typing import Unpack

import lazy_loader

from gamelib.core.bots import Bot, checked_bot
from gamelib.dice import bots
from gamelib.dice.analysis.best_turn import solve_turn
from gamelib.dice.analysis.coach import advise
from gamelib.dice.analysis.duel import solve_duel
from gamelib.dice.analysis.odds import (
    bust_chance,
    sample_throws,
    sample_turns,
    score_distribution,
    turn_distribution,
)
from gamelib.dice.kind import TEN_THOUSAND
from gamelib.dice.players import Players, seat_players
from gamelib.dice.position import Position
from gamelib.dice.rules import Rules, or_usual
from gamelib.dice.scoring import best_score, score
from gamelib.dice.state import Seat, Setup, State
from gamelib.dice.ui.review import review
from gamelib.play.game import Game
from gamelib.simulation import simulator
from gamelib.simulation.runs import Runs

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
__getattr__, *_ = lazy_loader.attach(__name__, ["charts"])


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
    **options: Unpack[simulator.Options],
) -> Runs:
    """Let two to six bots play `n` games. The first of the list always throws first."""
    if not isinstance(bots, list | tuple):
        raise ValueError("Give a list with a bot for each seat, as in simulate([bot, bot]).")
    named, _ = seat_players([checked_bot(bot) for bot in bots])
    # With no bot bound to a seat, a branch of a replayed game is there for a person to play.
    setup = Setup(tuple(Seat(seat.name) for seat in named.seats))
    rules = or_usual(rules).but(table_dice=False)
    return simulator.simulate(TEN_THOUSAND, bots, n, seed=seed, rules=rules, setup=setup, **options)
