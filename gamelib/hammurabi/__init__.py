"""Hammurabi: rule a city for ten years, by coefficients that nobody tells you."""

from typing import Unpack

import lazy_loader

from gamelib.core.bots import Bot
from gamelib.hammurabi import bots
from gamelib.hammurabi.kind import HAMMURABI
from gamelib.hammurabi.orders import Orders
from gamelib.hammurabi.rules import Rules
from gamelib.hammurabi.state import City, State
from gamelib.play.game import Game
from gamelib.simulation import simulator
from gamelib.simulation.runs import Runs

__all__ = ["City", "Orders", "Rules", "bots", "new", "simulate"]
__getattr__, *_ = lazy_loader.attach(__name__, ["charts"])


def new(seed: int | None = None, rules: Rules | None = None) -> Game[State]:
    """A new reign. The same seed brings the same prices, harvests and plagues."""
    return Game(HAMMURABI, seed=seed, rules=rules)


def simulate(
    bot: Bot,
    n: int = 10_000,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    history: bool = False,
    **options: Unpack[simulator.Options],
) -> Runs:
    """Let `bot` rule `n` times. With `history`, `runs.history` has each reign year by year."""
    return simulator.simulate(HAMMURABI, bot, n, seed=seed, rules=rules, history=history, **options)
