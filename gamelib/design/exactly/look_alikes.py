"""States that Python calls equal and a game may not: one with False, and one with 0 or 0.0."""

import dataclasses
from operator import is_
from typing import Any

import numpy as np

from gamelib.core.rules import BaseRules


class LookAlikes(Exception):
    """Two such states have been met."""


def _parts(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, dict):
        return (*value, *value.values())
    if dataclasses.is_dataclass(value) and not isinstance(value, BaseRules):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return None


def types_of(value: Any) -> Any:
    if (parts := _parts(value)) is not None:
        return tuple(map(types_of, parts))
    return type(value.item() if isinstance(value, np.generic) else value)


def same_types(one: Any, other: Any) -> bool:
    """Of two equal values. Most of their parts are the very same objects, which is quick to see."""
    if (parts := _parts(one)) is None:
        return type(one) is type(other) or types_of(one) is types_of(other)
    others = _parts(other)
    return all(map(is_, parts, others)) or all(
        a is b or same_types(a, b) for a, b in zip(parts, others, strict=True)
    )


class TypedNumbers(dict[Any, int]):
    """State -> number, where look-alikes are two states."""

    def setdefault(self, state: Any, number: int) -> int:
        return super().setdefault((state, types_of(state)), number)

    def get(self, state: Any, default: Any = None) -> Any:
        return super().get((state, types_of(state)), default)
