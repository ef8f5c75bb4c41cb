"""Remembering answers that depend on a game's rules."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_ANSWERS = 2**14


def remembered(pure: Callable[Concatenate[Any, P], R]) -> Callable[[Any], Callable[P, R]]:
    """Turns `pure(rules, ...)` into `pure(rules)(...)`, which keeps its latest answers.

    A plain `lru_cache` would hash all the rules at each call, which costs more than it saves.
    """
    under: Any = lru_cache(4)(lambda rules: lru_cache(_ANSWERS)(partial(pure, rules)))
    latest: tuple[Any, Any] = (None, None)

    def for_rules(rules: Any) -> Any:
        nonlocal latest
        if (known := latest)[0] is not rules:
            known = latest = rules, under(rules)
        return known[1]

    return for_rules
