"""A student's game from the shell: bots by name, and who sits where."""

import re
from collections.abc import Mapping
from inspect import isfunction
from pathlib import Path
from typing import Any

from gamelib.base.errors import quoted, suggestion
from gamelib.core.bots import Bot, checked_bot, random_bot
from gamelib.core.kind import Kind
from gamelib.design.search import search_bot
from gamelib.play.game import Events, Game
from gamelib.play.terminal import Terminal

_USUAL_BOTS = ("random", "search", "best")


def named_bot(kind: Kind[Any], rules: Any, text: str, in_file: Mapping[str, Any]) -> Bot:
    """A function of the game's file, or a usual bot. A number makes one, as in `hold_at:20`."""
    own = [name for name, value in in_file.items() if isfunction(value)]
    found = re.fullmatch(r"(\w+)(?:[:(](\d{1,9})\)?)?", text.strip())
    if found and found[1] in own:
        bot = in_file[found[1]]
        return checked_bot(bot(int(found[2])) if found[2] else bot)
    match found and (found[1].lower().removesuffix("_bot"), found[2]):
        case "random", None:
            return random_bot
        case "search", playouts:
            return search_bot(int(playouts or 60))
        case "best", None:
            from gamelib.design.exactly.solution import solve

            return solve(kind, rules=rules).bot
    raise ValueError(f"There is no bot {quoted(text)}. {suggestion(text, [*_USUAL_BOTS, *own])}")


class StudioTerminal(Terminal[Any]):
    _moves_told = 0

    def show(self, events: Events) -> None:
        timeline = self.game.timeline
        untold = max(len(timeline.moves) - self._moves_told, 0)
        for step in list(timeline.recent)[-untold:][:untold]:
            mover = f"Player {step.before.player + 1}: " * (self.game.kind.seats != 1)
            self.say(" ".join([f"{mover}{step.move}.", *map(str, step.events)]))
        self._moves_told = len(timeline.moves)
        super().show(Events())

    @classmethod
    def new_game(
        cls, kind: Any, seed: int | None, rules: Any, players: list[str], file: Path | None
    ) -> Game[Any]:
        """In `players`, a usual bot's name seats that bot, and any other name a person."""
        if file:
            raise ValueError(f"{kind.title} takes no --file.")
        if players and len(players) != kind.seats:
            raise ValueError(f"--players must name {kind.seats} for {kind.title}, as in me,search.")
        bots = {
            seat: named_bot(kind, rules, name, {})
            for seat, name in enumerate(players)
            if name.lower().partition(":")[0].removesuffix("_bot") in _USUAL_BOTS
        }
        game: Game[Any] = kind.new(seed, rules, bots if players else None)
        return game
