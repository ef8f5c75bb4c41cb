"""Stand-ins for luck, which lead a function down every branch of its draws in turn."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn, TypeAlias

from gamelib.base.errors import quoted
from gamelib.core.luck import Count, Luck, T

# So many ways out of so many. Plain integers multiply ten times as fast as a Fraction.
Chance: TypeAlias = tuple[int, int]
SURE: Chance = (1, 1)

MOST_BRANCHES = 2_000_000
_MOST_DRAWS = 400
_MOST_SHUFFLED = 8
_LOOK_AHEAD_AT = 50_000


class Refusal(BaseException):
    """No exact answer can be had. It is no Exception, so that a game's `except` lets it by."""


def _raw(what: str) -> NoReturn:
    raise Refusal(
        f"it uses luck.{what}, a continuous or raw draw whose results cannot be listed. Draw with "
        "luck.integer, chance, choice or shuffled, or use gamelib.simulate."
    )


class _Countable(Luck):
    """Luck with only the draws that can be counted."""

    @property
    def key(self) -> NoReturn:
        _raw("key")

    def bits(self, label: str = "", *indices: Count) -> NoReturn:
        _raw("bits")

    def uniform(self, label: str = "", *indices: Count) -> NoReturn:
        _raw("uniform")

    def shuffled(self, items: Iterable[T], label: str = "", *indices: int) -> list[T]:
        pile = list(items)
        if len(pile) > _MOST_SHUFFLED:
            raise Refusal(
                f"it has {len(pile)} things shuffled, and the orders of at most {_MOST_SHUFFLED} "
                "can be listed. Draw each card when it is turned, with luck.choice, or use "
                "gamelib.simulate."
            )
        return [pile.pop(place) for place in self.places(len(pile), label, indices)]

    def places(self, size: int, label: str, indices: tuple[int, ...]) -> list[int]:
        """Which of the remaining things a shuffle takes, each time."""
        raise NotImplementedError


class Draws(_Countable):
    """Stands in for fresh luck. It repeats the draws on its path, and forks at a new one."""

    def __init__(self) -> None:
        self._path: list[int] = []
        # For each draw on the path: its last branch, the chance of its first, that of any other.
        self._forks: list[tuple[int, Chance, Chance]] = []
        self._depth = 0

    def every(
        self, run: Callable[[Any, Any, Luck], T], first: Any, second: Any
    ) -> list[tuple[T, Chance]]:
        """Each result that `run(first, second, luck)` can have, with its chance."""
        self._depth = 0
        result = run(first, second, self)
        path, forks = self._path, self._forks
        if not path:
            return [(result, SURE)]
        results = []
        while True:
            last, of_first, of_others = forks[-1]
            branch = path[-1]
            results.append((result, of_others if branch else of_first))
            while branch == last:
                del path[-1], forks[-1]
                if not path:
                    return results
                branch, last = path[-1], forks[-1][0]
            path[-1] = branch + 1
            if len(results) >= _LOOK_AHEAD_AT:
                self._check_size(len(results))
            self._depth = 0
            result = run(first, second, self)

    def integer(self, low: Count, high: Count, label: str = "", *indices: Count) -> Count:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            count = _count(low, high)
            self._fork(count - 1, 1, 1, count)
        return low + self._path[depth]

    def chance(self, percent: Any, label: str = "", *indices: Count) -> Any:
        if not 0 < percent < 100:
            return bool(percent > 0)
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            ways, out_of = _as_meant(percent if isinstance(percent, Hashable) else percent.item())
            self._fork(1, ways, out_of - ways, out_of)
        return not self._path[depth]

    def places(self, size: int, label: str, indices: tuple[int, ...]) -> list[int]:
        return [self.integer(0, last) for last in reversed(range(size))]

    def split(self, label: str = "", *indices: Count) -> Luck:
        return self

    def fresh(self) -> Luck:
        return self

    def _fork(self, last: int, first_ways: int, other_ways: int, out_of: int) -> None:
        path, forks = self._path, self._forks
        if path:
            if len(path) == _MOST_DRAWS:
                raise Refusal(
                    f"one move can draw more than {_MOST_DRAWS} times, perhaps for ever. Make each "
                    "throw of that loop a move of its own, or limit it, or use gamelib.simulate."
                )
            ways, among = forks[-1][2] if path[-1] else forks[-1][1]
            first_ways, other_ways, out_of = first_ways * ways, other_ways * ways, out_of * among
        path.append(0)
        forks.append((last, (first_ways, out_of), (other_ways, out_of)))

    def _check_size(self, found: int) -> None:
        if found % _LOOK_AHEAD_AT:
            return
        done, width = 0.0, 1.0
        for branch, fork in zip(self._path, self._forks, strict=True):
            width /= fork[0] + 1
            done += branch * width
        if found >= MOST_BRANCHES or found > 100 * MOST_BRANCHES * done:
            raise _too_many_branches()


class LabelledDraws(_Countable):
    """Stands in for luck in which the same label and indices are the same draw."""

    def __init__(self, draws: Draws, drawn: dict[Any, Any], stream: tuple[Any, ...] = ()) -> None:
        self._draws, self._drawn, self._stream = draws, drawn, stream

    def integer(self, low: Count, high: Count, label: str = "", *indices: Count) -> Count:
        count = _count(low, high)
        if count == 1:
            return low
        return (
            low + self._once(label, indices, f"{count} values", self._draws.integer, 1, count) - 1
        )

    def chance(self, percent: Any, label: str = "", *indices: Count) -> Any:
        if not 0 < percent < 100:
            return bool(percent > 0)
        return self._once(label, indices, f"{float(percent)}%", self._draws.chance, percent)

    def places(self, size: int, label: str, indices: tuple[int, ...]) -> list[int]:
        # A real shuffle ranks one draw for each thing, by a further index.
        use, pick = f"a shuffle of {size} at {[*map(int, indices)]}", self._draws.integer
        return [self._once(label, (*indices, n), use, pick, 0, size - 1 - n) for n in range(size)]

    def split(self, label: str, *indices: Count) -> Luck:
        return LabelledDraws(self._draws, self._drawn, self._name(label, indices))

    def fresh(self) -> Luck:
        self._once("fresh", (), f"fresh luck {len(self._drawn)}", int)  # a second time is refused
        return self._draws

    def _name(self, label: str, indices: tuple[Count, ...]) -> tuple[Any, ...]:
        if any(getattr(index, "ndim", 0) for index in indices):
            _raw("integer with arrays")
        numbers = [int(index) % 2**64 for index in indices]
        while numbers and not numbers[-1]:
            numbers.pop()
        return (*self._stream, (label, *numbers))

    def _once(
        self, label: str, indices: tuple[Count, ...], use: str, draw: Callable[..., Any], *how: Any
    ) -> Any:
        name = self._name(label, indices)
        if name not in self._drawn:
            self._drawn[name] = use, draw(*how)
        first_use, value = self._drawn[name]
        if use != first_use:
            raise Refusal(
                f"the draw {draw_text(name)} is used with two ranges ({first_use}, and {use}), so "
                f"one result depends on the other. {SAME_DRAW_CURE}"
            )
        return value


SAME_DRAW_CURE = (
    "The same label and indices are the same draw, and trailing zeros are no indices. Give each "
    "draw a label or an index of its own, or give the Kind fresh_luck=True."
)


def draw_text(name: tuple[Any, ...]) -> str:
    return " in ".join(f"({', '.join(map(quoted, part))})" for part in reversed(name))


def _count(low: Count, high: Count) -> int:
    count = high - low + 1
    if type(count) is not int:
        if getattr(count, "ndim", 0) or count != int(count):
            _raw(f"integer({quoted(low)}, {quoted(high)})")
        count = int(count)
    if count < 1:
        raise Refusal(f"it draws from an empty range or list ({low} to {high}).")
    if count > MOST_BRANCHES:
        raise _too_many_branches()
    return count


def _too_many_branches() -> Refusal:
    return Refusal(
        f"the draws of one move can fall in too many ways (over {MOST_BRANCHES:,}). Spread them "
        "over several moves, or use smaller ranges, or use gamelib.simulate."
    )


@lru_cache(maxsize=4096)
def _as_meant(percent: Any) -> Chance:
    """A percentage as its author meant it: 0.1 is a tenth, and 100 / 3 is a third."""
    meant = Fraction(str(percent))
    simple = meant.limit_denominator(10**6)
    return ((simple if float(simple) == percent else meant) / 100).as_integer_ratio()
