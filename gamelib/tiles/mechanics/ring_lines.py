"""Which two cells of a ring a line can join, while the ring is being dealt.

The answers are `Layout.sight`'s, and a test holds them to it. Under the usual rules there is a
short cut: with cards all over the inside and none outside, a line of two turns joins two cells
just when both can leave the ring in the same direction.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from gamelib.tiles.board import Cell
from gamelib.tiles.mechanics.joinable_cards import Layout, grid_of, spots
from gamelib.tiles.rules import Rules

# (a place in the ring, another, a bit for each place that has a card) -> whether they are joined
Joins: TypeAlias = Callable[[int, int, int], bool]


@lru_cache(maxsize=8)
def rings_of(rules: Rules) -> list[tuple[list[Cell], Joins]]:
    """From the centre out: each ring's cells in reading order, and the test of a pair on it."""
    rows, columns = rules.rows, rules.columns
    by_depth: list[list[Cell]] = [[] for _ in range((min(rows, columns) + 1) // 2)]
    for r in range(rows):
        for c in range(columns):
            by_depth[min(r, c, rows - 1 - r, columns - 1 - c)].append((r, c))
    grid, inside, rings = grid_of(rows, columns), 0, []
    for ring in reversed(by_depth):
        has_short_cut = inside and rules.max_bends == 2
        rings.append((ring, by_ways_out(ring) if has_short_cut else by_sight(ring, inside, rules)))
        inside |= sum(1 << grid.spot(cell) for cell in ring)
    return rings


def by_sight(ring: list[Cell], inside: int, rules: Rules) -> Joins:
    grid = grid_of(rules.rows, rules.columns)
    spot = [grid.spot(cell) for cell in ring]

    @lru_cache(maxsize=1)
    def sight_among(taken: int) -> Callable[[int], int]:
        cards = sum((1 << spot[place] for place in spots(taken)), inside)
        return cache(Layout(grid, cards, rules).sight)

    return lambda a, b, taken: bool(sight_among(taken)(spot[a]) >> spot[b] & 1)


def by_ways_out(ring: list[Cell]) -> Joins:
    bit = {cell: 1 << place for place, cell in enumerate(ring)}
    inside = 1 << len(ring)  # one more place, which always has a card
    (top, left), (bottom, right) = ring[0], ring[-1]

    def to_pass(cells: Iterable[Cell]) -> int:
        places = 0
        for cell in cells:
            if cell not in bit:
                return inside
            places |= bit[cell]
        return places

    up = [to_pass((each, c) for each in range(top, r)) for r, c in ring]
    down = [to_pass((each, c) for each in range(r + 1, bottom + 1)) for r, c in ring]
    west = [to_pass((r, each) for each in range(left, c)) for r, c in ring]
    east = [to_pass((r, each) for each in range(c + 1, right + 1)) for r, c in ring]

    def joins(a: int, b: int, taken: int) -> bool:
        taken |= inside
        return not (
            (up[a] | up[b]) & taken
            and (down[a] | down[b]) & taken
            and (west[a] | west[b]) & taken
            and (east[a] | east[b]) & taken
        )

    return joins
