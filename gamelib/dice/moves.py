"""The three moves, and their text."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from gamelib.base.errors import IllegalMove, quoted
from gamelib.dice.rules import DICE
from gamelib.dice.scoring import Faces, spaced


@dataclass(frozen=True)
class Roll:
    """Throw the dice that are left. With real dice, `faces` says what came up."""

    faces: Faces = ()

    def __str__(self) -> str:
        return f"roll {spaced(self.faces)}".strip()


@dataclass(frozen=True)
class Keep:
    """Set these dice aside; with no faces, the dice that score the most."""

    faces: Faces = ()

    def __str__(self) -> str:
        return f"keep {spaced(self.faces) or 'all'}"


@dataclass(frozen=True)
class Bank:
    def __str__(self) -> str:
        return "bank"


Move: TypeAlias = Roll | Keep | Bank


@lru_cache(maxsize=1024)
def parse(text: str) -> Move:
    if text == "bank":
        return Bank()
    if text == "keep all":
        return Keep()
    if text == "keep":
        raise IllegalMove("Say which dice to keep, as in: keep 1 1 5, or: keep all")
    if text in ("roll", "throw"):
        return Roll()
    if found := re.fullmatch(r"(roll|throw|keep)(?![a-z])(.+)", text):
        faces = _faces(found[2])
        return Keep(tuple(sorted(faces))) if found[1] == "keep" else Roll(faces)
    raise IllegalMove(
        f"{quoted(text)} is not a move. The moves are: throw (or roll), keep 1 1 5, and bank."
    )


def _faces(text: str) -> Faces:
    digits = re.sub(r"[ ,()\[\]]", "", text)
    if not re.fullmatch("[0-9]+", digits):
        raise IllegalMove(f"Give the faces in digits, as in 1 1 5, not {quoted(text.strip())}.")
    if wrong := re.search("[^1-6]", digits):
        raise IllegalMove(f"A die has the faces 1 to 6. There is no {wrong[0]}.")
    if len(digits) > DICE:
        raise IllegalMove(f"There are only {DICE} dice, and that is {len(digits)}.")
    return tuple(map(int, digits))
