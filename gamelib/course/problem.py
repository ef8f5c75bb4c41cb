"""The exercises of a problem set: each has personal numbers and a worked solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from gamelib.course.exercises import Given, Number
from gamelib.course.identity import Student


class OwnNumbers:
    """A `given` that picks one value from each sequence, among the combinations `where` allows.

    Changing a name, a sequence or `where` changes every student's numbers.
    """

    def __init__(
        self, where: Callable[..., bool] = lambda **numbers: True, **options: Sequence[Any]
    ) -> None:
        self._where, self._options = where, options

    @cached_property
    def every(self) -> list[Given]:
        """All that a student may get, so that a test can try them all."""
        rows = product(*self._options.values())
        named = (dict(zip(self._options, row, strict=True)) for row in rows)
        return [numbers for numbers in named if self._where(**numbers)]

    def __call__(self, student: Student) -> Given:
        return student.luck.choice(self.every, " ".join(self._options), len(self.every))


@dataclass(frozen=True, kw_only=True)
class Problem(Number):
    """A question that stands alone. The set's notebooks are made from these.

    `worked` is the reasoning, in Markdown. `code` is what a student might write: its last line is
    an expression for the answer, from `mine`, which holds the question's numbers.
    """

    given: OwnNumbers
    worked: str
    code: str
