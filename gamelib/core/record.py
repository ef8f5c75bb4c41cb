"""The help that a player has had in a game."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Help: TypeAlias = Literal["undos", "hints", "reveals", "shuffles"]


@dataclass(frozen=True)
class Record:
    """The help that a player has had, and the time spent. Undo does not erase it."""

    chosen_seed: bool = False
    undos: int = 0
    hints: int = 0
    reveals: int = 0
    shuffles: int = 0
    seconds: float = 0.0

    @property
    def practice(self) -> bool:
        return any((self.chosen_seed, self.undos, self.hints, self.reveals, self.shuffles))
