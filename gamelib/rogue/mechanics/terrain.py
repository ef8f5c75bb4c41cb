"""The shape of a location: what is where, and the ways round its walls.

A set of cells is one big integer with a bit for each cell, row after row. Shifting it by one moves
every cell sideways at once, and by a row's length up or down, so a search takes a few operations
for each ring of cells. A spare bit after each row stops a shift from wrapping round.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from gamelib.rogue.things import (
    GRASS,
    SPAWNERS,
    STEPS,
    TERRAIN,
    UNSEEN,
    WALL,
    Cell,
    Rows,
    beside,
    disc,
)

_REMEMBERED_ANSWERS = 8192


class Ground:
    """Terrain that never changes, with its top left cell at `corner`. Beyond it all is wall."""

    def __init__(self, rows: Rows, corner: Cell = (0, 0)) -> None:
        self.rows, (self.top, self.left) = rows, corner
        self.height, self.width = len(rows), len(rows[0])
        self._stride = self.width + 1
        # Only a player's own map has unseen cells, and there they are taken for grass.
        self.grass = self.where(GRASS + UNSEEN)
        self.spawners = [
            (c, SPAWNERS[self.at(c)]) for c in self.cells(self.where("".join(SPAWNERS)))
        ]
        self._last_area = 0
        self.near = lru_cache(_REMEMBERED_ANSWERS)(self._near)
        self.around = lru_cache(_REMEMBERED_ANSWERS)(self._around)
        self.toward = lru_cache(_REMEMBERED_ANSWERS)(self._toward)

    def at(self, cell: Cell) -> str:
        row, column = cell[0] - self.top, cell[1] - self.left
        return (
            self.rows[row][column] if 0 <= row < self.height and 0 <= column < self.width else WALL
        )

    def where(self, symbols: str) -> int:
        """The set of the cells that hold one of these symbols."""
        digits = {ord(symbol): "01"[symbol in symbols] for symbol in TERRAIN + UNSEEN}
        return int("0".join(row.translate(digits) for row in self.rows)[::-1], 2)

    def set_of(self, cells: Iterable[Cell]) -> int:
        bits, top, left = 0, self.top, self.left
        for row, column in cells:
            if 0 <= row - top < self.height and 0 <= column - left < self.width:
                bits |= 1 << (row - top) * self._stride + column - left
        return bits

    def cells(self, bits: int) -> list[Cell]:
        """The members of a set, in reading order."""
        found = []
        while bits:
            lowest = bits & -bits
            found.append(self._cell(lowest.bit_length() - 1))
            bits ^= lowest
        return found

    def nth(self, bits: int, n: int) -> Cell:
        """`cells(bits)[n]`, without listing the others."""
        low, high, later = 0, bits.bit_length(), bits.bit_count() - n
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if (bits >> middle).bit_count() >= later else (low, middle)
        return self._cell(low)

    def spread(self, bits: int) -> int:
        """Whatever is one step from a member of the set. Intersect it with a set of real cells."""
        return bits << 1 | bits >> 1 | bits << self._stride | bits >> self._stride

    def rings(self, start: int, avoid: int = 0) -> Iterator[int]:
        """The set `start`, then the grass one step from it, then two steps, and so on."""
        ring, left, stride = start, self.grass & ~(start | avoid), self._stride
        while ring:
            yield ring
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & left
            left ^= ring

    def reachable(self, cell: Cell) -> int:
        """The cell, and all the grass that can be walked to from it."""
        start = self.set_of([cell])
        if not (area := self._last_area) & start:
            area = sum(self.rings(start))
            self._last_area = area if start & self.grass else 0
        return area

    def nearest(self, cell: Cell, wanted: int) -> Cell | None:
        """The member of `wanted` that is the fewest steps from `cell`."""
        for ring in self.rings(self.set_of([cell])):
            if ring & wanted:
                return self.nth(ring & wanted, 0)
        return None

    def way(self, cell: Cell, goals: int, avoid: int = 0) -> tuple[list[Cell], int]:
        """The first steps of the shortest walks to any of the goals, and the walks' length."""
        here = self.set_of([cell])
        neighbours = self.spread(here)
        for length, ring in enumerate(self.rings(goals & ~here, avoid | here), start=1):
            if ring & neighbours:
                return self.cells(ring & neighbours), length
        return [], 0

    def _toward(self, cell: Cell, goal: Cell) -> list[Cell]:
        """The first steps toward one goal; first the one that keeps nearest the straight line."""
        steps, _ = self.way(cell, self.set_of([goal]))
        return sorted(steps, key=lambda step: max(abs(step[0] - goal[0]), abs(step[1] - goal[1])))

    def _near(self, cell: Cell, radius: int) -> int:
        return self.set_of(disc(cell, radius))

    def _around(self, cell: Cell) -> tuple[Cell | None, ...]:
        """The four neighbours, with None for each that is not grass."""
        neighbours = (beside(cell, direction) for direction in STEPS)
        return tuple(each if self.at(each) == GRASS else None for each in neighbours)

    def _cell(self, place: int) -> Cell:
        row, column = divmod(place, self._stride)
        return row + self.top, column + self.left


ground_of = lru_cache(maxsize=16)(Ground)
