"""A beginner's usual slips, each reported with its line and its cure."""

import dis
import linecache
import random
from collections.abc import Iterable, Iterator
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)


class Slip(ValueError):
    """A mistake in a game's own code."""


class Line(NamedTuple):
    file: str
    number: int

    @classmethod
    def of(cls, function: FunctionType, error: BaseException | None = None) -> "Line":
        """The last line of the function's file that `error` came through, or else its first."""
        code = function.__code__
        frames = walk_tb(error.__traceback__) if error else ()
        numbers = [n for frame, n in frames if frame.f_code.co_filename == code.co_filename]
        return cls(code.co_filename, numbers[-1] if numbers else code.co_firstlineno)

    def slip(self, title: str, cure: str) -> Slip:
        text = linecache.getline(self.file, self.number).strip()
        return Slip(f"{title}, line {self.number}{f' (`{text}`)' if text else ''}: {cure}")


def names_used(functions: Iterable[FunctionType]) -> Iterator[tuple[str, Any, Line]]:
    """Each name in these functions, and in the author's that they call. A global has its value."""
    waiting = list(functions)
    seen = set(waiting)
    for function in waiting:
        for code in _with_inner(function.__code__):
            value: Any = None
            for step in dis.get_instructions(code):
                if step.opcode not in dis.hasname:
                    continue
                if step.opname == "LOAD_GLOBAL":
                    value = function.__globals__.get(step.argval)
                elif step.argval == "random" and (value is np or step.opname == "IMPORT_NAME"):
                    value = random
                else:
                    value = None
                own = isinstance(value, FunctionType) and value.__globals__ is function.__globals__
                if own and value not in seen:
                    seen.add(value)
                    waiting.append(value)
                number = step.positions and step.positions.lineno
                yield step.argval, value, Line(code.co_filename, number or code.co_firstlineno)


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def is_outside_chance(value: Any) -> bool:
    owner = getattr(value, "__self__", value) if callable(value) else value
    return value is random or value is np.random or isinstance(owner, _GENERATORS)
