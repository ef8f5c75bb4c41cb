"""The moves, and their text: `buy griffon 2`, `move footman 2 3`, `cast hero bolt archer`."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from gamelib.base.checks import typed_number
from gamelib.base.errors import IllegalMove, quoted, suggestion
from gamelib.battle.army import unit_named
from gamelib.battle.mechanics.grid import Cell

CASTERS = {
    "bolt": "hero",
    "heal": "hero",
    "haste": "hero",
    "sling": "peasant",
    "shield": "footman",
    "volley": "archer",
    "screech": "griffon",
}

_EXAMPLES = {
    "buy": "buy griffon 2",
    "start": "start",
    "deploy": "deploy archer 4 0",
    "move": "move footman 2 3",
    "attack": "attack footman peasant",
    "cast": "cast hero bolt archer",
    "end": "end",
    "retreat": "retreat",
}


@dataclass(frozen=True, slots=True)
class Buy:
    unit: str
    count: int

    def __str__(self) -> str:
        return f"buy {self.unit} {self.count}"


@dataclass(frozen=True, slots=True)
class Deploy:
    unit: str
    cell: Cell

    def __str__(self) -> str:
        return f"deploy {self.unit} {self.cell[0]} {self.cell[1]}"


@dataclass(frozen=True, slots=True)
class March:
    unit: str
    cell: Cell

    def __str__(self) -> str:
        return f"move {self.unit} {self.cell[0]} {self.cell[1]}"


@dataclass(frozen=True, slots=True)
class Attack:
    unit: str
    target: str

    def __str__(self) -> str:
        return f"attack {self.unit} {self.target}"


@dataclass(frozen=True, slots=True)
class Cast:
    unit: str
    spell: str
    target: str

    def __str__(self) -> str:
        return f"cast {self.unit} {self.spell} {self.target}"


# `start`, `end` and `retreat` have no parts, so each is just its word.
START, END, RETREAT = "start", "end", "retreat"
Move: TypeAlias = Buy | Deploy | March | Attack | Cast | str


def parse(text: str) -> Move:
    # A cell may be typed as it is shown, "(2, 3)". In a purchase a comma parts thousands.
    words = (text if text.startswith("buy") else re.sub(r"[(),]", " ", text)).split()
    match words:
        case []:
            raise IllegalMove(f"No move was given. Choose from: {', '.join(_EXAMPLES)}.")
        case ["start" | "end" | "retreat" as word]:
            return word
        case ["buy", count, unit] if count.lstrip("+-")[:1].isdigit():
            return Buy(unit_named(unit), typed_number(count, "The number to buy"))
        case ["buy", unit, count]:
            return Buy(unit_named(unit), typed_number(count, "The number to buy"))
        case ["deploy" | "move" as verb, unit, row, column]:
            name = unit_named(unit)
            cell = typed_number(row, "The row"), typed_number(column, "The column")
            return Deploy(name, cell) if verb == "deploy" else March(name, cell)
        case ["attack", unit, target]:
            return Attack(unit_named(unit), unit_named(target))
        case ["cast", unit, "shield"]:
            return Cast(unit_named(unit), "shield", unit_named(unit))
        case ["cast", unit, spell, target]:
            name = unit_named(unit)
            if spell not in CASTERS:
                raise IllegalMove(
                    f"There is no spell {quoted(spell)}. {suggestion(spell, CASTERS)}"
                )
            return Cast(name, spell, unit_named(target))
    first = words[0]
    if first in _EXAMPLES:
        raise IllegalMove(f"That is not how to {first}. Say, for example: {_EXAMPLES[first]}")
    raise IllegalMove(f"{quoted(first)} is not a move. {suggestion(first, _EXAMPLES)}")
