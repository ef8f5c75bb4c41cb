"""The two faces of a short game's `self`: a state to read, and a draft for `play` to change."""

from collections import namedtuple
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from gamelib.base.errors import quoted
from gamelib.core.kind import Outcome
from gamelib.core.rules import BaseRules, adapter
from gamelib.studio.frozen import as_json, from_json, refuse_change

BUILT_IN_FIELDS = ("player", "outcome", "rules")


class Misuse(Exception):
    """A slip whose line has yet to be looked up."""


class Draft:
    """What `self` can do in `start` and `play`."""

    __slots__ = ("said",)

    said: list[str]
    seats: int
    player: int
    outcome: Outcome | None

    def say(self, *things: object) -> None:
        """Tell the players what happened."""
        self.said.append(" ".join(map(str, things)))

    def end_turn(self) -> None:
        """The next seat is to move."""
        self.player = (self.player + 1) % self.seats  # type: ignore[misc]

    def win(self, seat: int | None = None) -> None:
        """The game ends, and this seat has won: by default, `self.player`."""
        seat = self.player if seat is None else seat
        if seat not in range(self.seats):
            raise Misuse(f"there is no seat {quoted(seat)}. Seats run from 0 to {self.seats - 1}.")
        self._finish("won" if self.seats == 1 else int(seat))

    def lose(self) -> None:
        """The game ends, and `self.player` has lost."""
        if self.seats > 2:
            raise Misuse("with more than two seats, say who has won: self.win(seat).")
        self._finish("lost" if self.seats == 1 else 1 - self.player)

    def end(self) -> None:
        """The game ends with no winner: a draw, or the end of a game for points."""
        self._finish("ended" if self.seats == 1 else "draw")

    def _finish(self, outcome: Outcome) -> None:
        if self.outcome is None:  # the first ending counts, as it would at a table
            self.outcome = outcome  # type: ignore[misc]


ACTIONS = ("say", "end_turn", "win", "lose", "end")


def draft_type(author: type, seats: int, rules: type[BaseRules]) -> Any:
    return type(author.__name__, (author, Draft), _shared(seats, rules))


def state_type(author: type, fields: Mapping[str, Any], seats: int, rules: type[BaseRules]) -> Any:
    """A named tuple of the fields, with the author's methods."""
    row: Any = namedtuple(author.__name__, [*fields, *BUILT_IN_FIELDS])  # type: ignore[misc]

    names: tuple[str, ...] = row._fields

    def write(state: Any) -> dict[str, Any]:
        values = {name: as_json(getattr(state, name)) for name in names[:-1]}
        return values | {"rules": adapter(rules).dump_python(state.rules, mode="json")}

    def schema(cls: Any, *_: object) -> Any:
        from pydantic_core import core_schema

        def read(saved: dict[str, Any]) -> Any:
            if odd := set(saved) ^ set(names):
                raise ValueError(f"the save and the game differ in {quoted(min(odd))}")
            if saved["player"] not in range(seats):
                raise ValueError("there is no such player")
            return cls(*(from_json(saved[n]) for n in names[:-1]), rules(**saved["rules"]))

        writer = core_schema.plain_serializer_function_ser_schema(write)
        return core_schema.no_info_plain_validator_function(read, serialization=writer)

    members = {name: getattr(row, name) for name in names}
    members |= dict.fromkeys(("__setattr__", *ACTIONS), refuse_change)
    members["__get_pydantic_core_schema__"] = classmethod(schema)
    return type(author.__name__, (author, row), members | _shared(seats, rules))


def _shared(seats: int, rules: type[BaseRules]) -> dict[str, Any]:
    def refuse(*_: object) -> None:
        raise Misuse("a rule stays the same all game. Keep what changes in a field of its own.")

    names = rules.__dataclass_fields__
    return {name: property(attrgetter(f"rules.{name}"), refuse) for name in names} | {
        "seats": seats
    }
