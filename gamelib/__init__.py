"""A course in probability and game design, played inside JupyterLab.

    from gamelib import hammurabi
    hammurabi.new()

The names in `__all__`, here and in each game, are the public interface.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamelib.bots import vectorized
from gamelib.errors import BadFile, BotError, IllegalMove
from gamelib.files import data_path
from gamelib.game import Game
from gamelib.kind import Kind, built_in_games
from gamelib.luck import Luck
from gamelib.rules import BaseRules, rule
from gamelib.runs import Runs
from gamelib.simulation import simulate

if TYPE_CHECKING:
    from gamelib.conformance import check_game
    from gamelib.design.comparison import compare
    from gamelib.design.sweeps import sweep
    from gamelib.design.tournaments import tournament
    from gamelib.design.tuning import tune
    from gamelib.profiles import current_profile, sign_in
    from gamelib.saves import load
    from gamelib.ui.sliders import explore

__version__ = "0.1.0"

__all__ = [
    "BadFile",
    "BaseRules",
    "BotError",
    "Game",
    "IllegalMove",
    "Kind",
    "Luck",
    "Runs",
    "check_game",
    "compare",
    "current_profile",
    "data_path",
    "explore",
    "load",
    "rule",
    "sign_in",
    "simulate",
    "sweep",
    "tournament",
    "tune",
    "vectorized",
]

# Imported at first use, as they bring pydantic or matplotlib with them.
_LAZY = {
    "check_game": "conformance",
    "compare": "design.comparison",
    "current_profile": "profiles",
    "explore": "ui.sliders",
    "load": "saves",
    "sign_in": "profiles",
    "sweep": "design.sweeps",
    "tournament": "design.tournaments",
    "tune": "design.tuning",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(f"gamelib.{_LAZY[name]}"), name)
    if name in built_in_games():
        return import_module(f"gamelib.{name}")
    raise AttributeError(f"module 'gamelib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *built_in_games()]
