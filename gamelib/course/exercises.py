"""The kinds of exercise.

Checking has two halves. `record` turns a student's answer into plain data, and is the only place
where their code runs. `judge` marks that data, in the notebook and again when the class is graded.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from gamelib.base.errors import quoted
from gamelib.core.luck import Luck
from gamelib.course import number_answers
from gamelib.course.identity import Student

Given = Mapping[str, Any]
RETURNS_NOTHING = "Your function returns nothing yet. It must use `return`, not `print`."
_NOT_YET = "That is not it yet."


class Verdict(NamedTuple):
    right: bool
    message: str


class Mistake(NamedTuple):
    """A typical wrong answer, made the way that its exercise makes the right one."""

    answer: Any
    message: str


class Unanswered(Exception):
    """The student has left the dots in, or what the message says."""


class Crashed(Exception):
    """The student's function raised. The message has the input and the error."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`given` makes a student's own numbers. They fill the `{fields}` of the question, and every
    function of the exercise that works out an answer gets them as keywords."""

    name: str
    question: str
    hint: str
    given: Callable[[Student], Given] = lambda student: {}
    mistakes: Sequence[Mistake] = ()

    def text(self, student: Student) -> str:
        given = self.given(student)
        return self.question.format(**given) if given else self.question

    def is_personal(self, student: Student) -> bool:
        return bool(self.given(student))

    def record(self, answer: Any, student: Student) -> Any:
        raise NotImplementedError

    def judge(self, recorded: Any, student: Student) -> Verdict:
        raise NotImplementedError

    def right_answer(self, student: Student) -> Any:
        """What a student who is right would pass to `check`."""
        raise NotImplementedError

    def wrong_answer(self, mistake: Mistake, student: Student) -> Any:
        return mistake.answer


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """`answer(**given)` works the number out, and so does each mistake's `answer`.

    A `chance` may be given as a percentage. An `exact` answer, such as a count, allows no rounding.
    A simulated estimate is right if it is `within` this much: about three standard errors.
    """

    answer: Callable[..., Any]
    chance: bool = False
    exact: bool = False
    within: float = 0

    def record(self, answer: Any, student: Student) -> str:
        return number_answers.as_text(answer)

    def judge(self, recorded: Any, student: Student) -> Verdict:
        found = read_number(str(recorded), self.chance)
        if not found:
            return Verdict(
                False, f"Give one number, such as 0.25 or 1/4, not {str(recorded)[:40]}."
            )
        truth = self.right_answer(student)
        if any(number_answers.matches(each, truth, self.exact, self.within) for each in found):
            return Verdict(True, "Right.")
        for mistake in self.mistakes:
            wrong = self.wrong_answer(mistake, student)
            if any(number_answers.matches(each, wrong, self.exact, self.within) for each in found):
                return Verdict(False, mistake.message)
        if not self.exact and any(number_answers.is_rough(each, truth) for each in found):
            return Verdict(False, "Close. Give at least two significant digits.")
        if self.exact and any(r.value % 1 and abs(r.value - truth) < 1 for r in found):
            return Verdict(False, "Close, but the answer is a whole number. Which way must it go?")
        if self.chance and not any(0 <= each.value <= 1 for each in found):
            return Verdict(False, "A chance lies between 0 and 1, or 0% and 100%.")
        return Verdict(False, _NOT_YET)

    def right_answer(self, student: Student) -> Any:
        return _worked_out(self.answer, **self.given(student))

    def wrong_answer(self, mistake: Mistake, student: Student) -> Any:
        return _worked_out(mistake.answer, **self.given(student))


def read_number(text: str, chance: bool) -> list[number_answers.Reading]:
    found = number_answers.readings(text)
    if not chance:
        return found
    # A chance above 1 can only be a percentage that has lost its sign.
    bare = [each for each in found if not each.percent and 1 < each.value <= 100]
    return [*found, *(each._replace(value=each.value / 100) for each in bare)]


@lru_cache(maxsize=4096)
def _worked_out(function: Callable[..., Any], *inputs: Any, **given: Any) -> Any:
    """Many students share an answer, and some answers take a while."""
    return function(*inputs, **given)


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """One of a few words: `answer(**given)`, or a mistake's. Each wrong word says why it is."""

    answer: Callable[..., str]

    def record(self, answer: Any, student: Student) -> str:
        return str(getattr(answer, "__name__", answer))[:200]

    def judge(self, recorded: Any, student: Student) -> Verdict:
        word = " ".join(str(recorded).casefold().split()).strip("\"'.")
        verdicts = {m.answer.casefold(): Verdict(False, m.message) for m in self.mistakes}
        verdicts[self.right_answer(student).casefold()] = Verdict(True, "Right.")
        options = ", ".join(sorted(verdicts))
        return verdicts.get(word, Verdict(False, f"Answer with one of: {options}."))

    def right_answer(self, student: Student) -> str:
        return str(_worked_out(self.answer, **self.given(student)))


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """The student's function must agree with `solution` on `inputs(luck)`, their own cases.

    Each case is a tuple of hashable arguments. A mistake's `answer` is a function.
    """

    solution: Callable[..., Any]
    inputs: Callable[[Luck], Sequence[tuple[Any, ...]]]
    tolerance: float = 1e-3
    as_lists: bool = False
    """Hands the student's function a fresh list for each argument that is a tuple."""

    def record(self, answer: Any, student: Student) -> list[Any]:
        def handed(argument: Any) -> Any:
            return list(argument) if self.as_lists and isinstance(argument, tuple) else argument

        outputs = [call(answer, *map(handed, arguments)) for arguments in self._cases(student)]
        if all(output is None for output in outputs):
            raise Unanswered(RETURNS_NOTHING)
        return list(map(plain_data, outputs))

    def judge(self, recorded: Any, student: Student) -> Verdict:
        cases = self._cases(student)
        if not isinstance(recorded, list) or len(recorded) != len(cases):
            return Verdict(False, "These are not the outputs for your inputs.")

        def disagreements(function: Callable[..., Any]) -> list[tuple[Any, ...]]:
            wanted = (plain_data(_worked_out(function, *arguments)) for arguments in cases)
            results = zip(cases, recorded, wanted, strict=True)
            return [result for result in results if not _alike(*result[1:], self.tolerance)]

        if not (wrong := disagreements(self.solution)):
            return Verdict(True, f"Right, on all {len(cases)} inputs.")
        arguments, got, wanted = wrong[0]
        example = (
            f"For {_inputs(arguments)}, it gives {_brief(got)}, and should give {_brief(wanted)}."
        )
        named = (each.message for each in self.mistakes if not disagreements(each.answer))
        return Verdict(False, f"{next(named, _NOT_YET)} {example}")

    def right_answer(self, student: Student) -> Any:
        return self.solution

    def is_personal(self, student: Student) -> bool:
        return True

    def _cases(self, student: Student) -> Sequence[tuple[Any, ...]]:
        return self.inputs(student.luck.split(self.name))


@dataclass(frozen=True, kw_only=True)
class Task(Exercise):
    """An exercise with many right answers.

    `keep(answer, **given)` gives JSON data; it runs a student's function through `call`.
    `marks(data, **given)` gives (right, message), within a few milliseconds, and may raise
    ValueError with the reason. `solution(**given)` and each mistake's `answer(**given)` are
    examples, and a mistake's `message` is part of what `marks` says of it.
    """

    marks: Callable[..., tuple[bool, str]]
    solution: Callable[..., Any]
    keep: Callable[..., Any] = field(default=lambda answer, **given: plain_data(answer))

    def record(self, answer: Any, student: Student) -> Any:
        return json.loads(json.dumps(self.keep(answer, **self.given(student))))

    def judge(self, recorded: Any, student: Student) -> Verdict:
        try:
            right, message = self.marks(recorded, **self.given(student))
        except ValueError as error:
            return Verdict(False, str(error))
        except (TypeError, LookupError, AttributeError, ArithmeticError):
            return Verdict(False, "That is not the kind of answer that the question asks for.")
        return Verdict(bool(right), message)

    def right_answer(self, student: Student) -> Any:
        return self.solution(**self.given(student))

    def wrong_answer(self, mistake: Mistake, student: Student) -> Any:
        return mistake.answer(**self.given(student))


def call(function: Any, *arguments: Any) -> Any:
    """Run a student's function, and report a failure with its input."""
    if not callable(function):
        raise Crashed("Pass the function itself: its name, with no brackets after it.")
    try:
        return function(*arguments)
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        raise Crashed(f"For {_inputs(arguments)}, your function raised {problem}") from error


def plain_data(value: Any, depth: int = 0) -> Any:
    """A value as JSON can hold it. A number of any type becomes an int or a float."""
    if isinstance(value, np.generic) or hasattr(value, "tolist"):
        value = value.tolist()
    if value is ...:
        raise Unanswered
    if value is None or isinstance(value, bool) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if isinstance(value, Real):
        finite = value < 1e300 and not value < -1e300
        return float(value) if finite else "not a finite number"
    if isinstance(value, list | tuple) and depth < 4:
        return [plain_data(item, depth + 1) for item in value[:1000]]
    if isinstance(value, Mapping) and depth < 4:
        return {str(key): plain_data(item, depth + 1) for key, item in value.items()}
    return str(value)[:200]


def _alike(got: Any, wanted: Any, tolerance: float) -> bool:
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(_alike, got, wanted, [tolerance] * len(got)))
    if isinstance(wanted, float) and isinstance(got, int | float) and abs(got) < 1e300:
        return math.isclose(got, wanted, rel_tol=tolerance, abs_tol=1e-12)
    return bool(got == wanted)


def _inputs(arguments: tuple[Any, ...]) -> str:
    listed = ", ".join(quoted(argument, 120) for argument in arguments)
    return f"the input {listed}" if len(arguments) == 1 else f"the inputs {listed}"


def _brief(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_brief, value[:8])) + (", …]" if len(value) > 8 else "]")
    return f"{value:.4g}" if isinstance(value, float) else quoted(value)
