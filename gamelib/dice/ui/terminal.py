"""Ten Thousand in a terminal, with the coach and the review as commands."""

import re
from pathlib import Path
from typing import Any

from gamelib import dice
from gamelib.core.kind import Kind
from gamelib.dice.analysis.coach import advice_for
from gamelib.dice.scoring import Faces
from gamelib.dice.state import State
from gamelib.play.game import Events, Game
from gamelib.play.terminal import Terminal

_SHORT = {"t": "roll", "r": "roll", "b": "bank", "a": "keep all"}
_PERSON_AND_BOT = ("You", "bank_at(300)")
_PIP_ROWS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}


class DiceTerminal(Terminal[State]):
    commands_help = (
        "Moves: throw (or roll), keep 1 1 5, keep all, bank; in short: t, 115, a, b.\n"
        "Advice: hint, coach (on and off), review.\n" + Terminal.commands_help
    )
    _coaching = False

    @classmethod
    def new_game(
        cls, kind: Kind[State], seed: int | None, rules: Any, players: list[str], file: Path | None
    ) -> Game[State]:
        if file:
            raise ValueError(f"{kind.title} takes no --file.")
        if len(players) == 1 and re.fullmatch("[0-9]{1,9}", players[0]):
            return dice.new(seed, rules, int(players[0]))
        return dice.new(seed, rules, players or _PERSON_AND_BOT)

    def play(self) -> None:
        super().play()
        self.say(str(dice.review(self.game)))

    def ask_move(self) -> object:
        state = self.game.state
        answer = self.ask(f"{state.name}> ")
        if answer[0].isdigit():
            return f"{'roll' if state.rules.table_dice and not state.throw else 'keep'} {answer}"
        return _SHORT.get(answer.lower(), answer)

    def show(self, events: Events) -> None:
        state = self.game.state
        if events:
            self.say(str(events))
        self.say(f"\n{self.game}\n{_drawn(state.throw)}")
        if self._coaching and not self.game.over and (state.throw or state.can_bank):
            self.say(f"{advice_for(state)}\n")

    def command(self, word: str, rest: str) -> bool:
        if word == "coach":
            self._coaching = (
                not self._coaching if rest.lower() not in ("on", "off") else rest.lower() == "on"
            )
            self.say(f"The coach is {'on' if self._coaching else 'off'}.")
        if word == "hint" or (word == "coach" and self._coaching):
            self.say(str(dice.advise(self.game)))
        elif word == "review":
            self.say(str(dice.review(self.game)))
        return word in ("coach", "hint", "review") or super().command(word, rest)


def _drawn(throw: Faces) -> str:
    if not throw:
        return ""
    edge = " ".join(["+-------+"] * len(throw))
    rows = (" ".join(f"| {_PIP_ROWS[face][row]} |" for face in throw) for row in range(3))
    return "\n".join([edge, *rows, edge, ""])
