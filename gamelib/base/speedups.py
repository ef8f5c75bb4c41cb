"""Ways to spare an engine work that it would otherwise do at every move."""

from collections.abc import Callable
from dataclasses import fields, make_dataclass
from functools import lru_cache, partial
from typing import Any, Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_ANSWERS = 2**14


def remembered(pure: Callable[Concatenate[Any, P], R]) -> Callable[[Any], Callable[P, R]]:
    """Turns `pure(rules, ...)` into `pure(rules)(...)`, which keeps its latest answers."""
    under: Any = lru_cache(4)(lambda rules: lru_cache(_ANSWERS)(partial(pure, rules)))
    return remember_last(under)


def remember_last(pure: Callable[..., R]) -> Callable[..., R]:
    """Keeps the answer for as long as the very same one or two objects are given.

    That suits the rules, and the parts of a state that most moves hand on untouched. An `lru_cache`
    would hash them at each call, which costs more than it saves.
    """
    latest: tuple[Any, Any, Any] = (None, None, None)

    def answer(one: Any, other: Any = None) -> Any:
        nonlocal latest
        if (known := latest)[0] is not one or known[1] is not other:
            known = latest = one, other, pure(one) if other is None else pure(one, other)
        return known[2]

    return answer


def quick_maker(frozen: Callable[P, R]) -> Callable[P, R]:
    """A quicker constructor for a frozen dataclass with slots: it is filled first, then frozen."""
    made: Any = frozen

    def freeze(filled: Any) -> None:
        filled.__class__ = made

    names = [field.name for field in fields(made)]
    return make_dataclass("Thawed", names, namespace={"__post_init__": freeze}, slots=True)


def tuple_maker(named_tuple: type[R]) -> Callable[[tuple[Any, ...]], R]:
    """A quicker constructor for a named tuple, from a tuple of all its fields."""
    return partial(tuple.__new__, named_tuple)  # type: ignore[type-var]
