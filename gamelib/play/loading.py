"""Opening a saved game."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gamelib.base.files import Source
from gamelib.core.bots import Bot
from gamelib.play.game import Game
from gamelib.storage.save_format import read_save


def load(path: Source, *, bots: Mapping[int, Bot] | None = None) -> Game[Any]:
    """Open a saved game, or raise BadFile.

    A save holds no code. To seat a function of your own again, pass `bots={seat: function}`.
    """
    return Game.restore(read_save(Path(path)), path, bots)
