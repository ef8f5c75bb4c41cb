"""The pairs on offer, kept up to date from move to move instead of being looked for anew.

Where no card falls, a move spoils no other pair, and a pair that it opens has a line through one
of the two cells that it emptied, or a card beside one. A test holds this to `matching.removable`.
"""

from bisect import bisect_left, insort
from collections.abc import Iterator
from typing import NamedTuple

from gamelib.tiles.board import Board, Pair, size
from gamelib.tiles.mechanics.joinable_cards import Cells, Layout, by_kind, grid_of, spots
from gamelib.tiles.rules import Rules


class Offers(NamedTuple):
    layout: Layout
    like: dict[int, Cells]
    """For each spot, where the cards with its picture were dealt."""
    partners: dict[int, Cells]
    """For each spot, the cards that it can go with."""
    pairs: list[Pair]
    """In reading order."""

    @classmethod
    def on(cls, board: Board, rules: Rules) -> "Offers":
        layout, kinds = Layout.of(board, rules), grid_of(*size(board)).flatten(board)
        alike = by_kind(layout.cards, kinds)
        offers = cls(layout, {spot: alike[kind] for spot, kind in enumerate(kinds) if kind}, {}, [])
        for spot, partners in layout.matches(kinds):
            offers._add(spot, partners)
        return offers

    def without(self, pair: Pair) -> "Offers":
        """The offers once this pair has gone, if no card falls."""
        before = self.layout
        a, b = map(before.grid.spot, pair)
        layout = Layout(before.grid, before.cards ^ (1 << a | 1 << b), before.rules)
        after = Offers(layout, self.like, self.partners.copy(), self.pairs.copy())
        after._drop(a)
        after._drop(b)
        like, known = self.like, after.partners.get
        for cards, joined in _opened(before, layout, a, b):
            while cards:
                spot = cards.bit_length() - 1
                cards ^= (card := 1 << spot)
                found = like[spot] & joined
                if found and found != card and (new := found & ~(known(spot, 0) | card)):
                    after._add(spot, new)
        return after

    def _add(self, spot: int, new: Cells) -> None:
        partners = self.partners
        partners[spot] = partners.get(spot, 0) | new
        for other in spots(new):
            partners[other] = partners.get(other, 0) | 1 << spot
            insort(self.pairs, self._pair(spot, other))

    def _drop(self, spot: int) -> None:
        for other in spots(self.partners.pop(spot)):
            self.partners[other] ^= 1 << spot
            del self.pairs[bisect_left(self.pairs, self._pair(spot, other))]

    def _pair(self, a: int, b: int) -> Pair:
        cells = self.layout.grid.cells
        return (cells[a], cells[b]) if a < b else (cells[b], cells[a])


def _opened(before: Layout, layout: Layout, a: int, b: int) -> Iterator[tuple[Cells, Cells]]:
    """Two sets at a time, such that a line joins each card of the first to each of the second."""
    most, stride = layout.rules.max_bends, layout.grid.stride
    for spot in spots(layout.free & ~before.free):
        card = 1 << spot
        yield card, (card << 1 | card >> 1 | card << stride | card >> stride) & layout.free
    for emptied in (a, b):
        across, down = layout.seen_by_turns(emptied, True), layout.seen_by_turns(emptied, False)
        for one, other in ((across, down), (down, across)):
            done = 0
            for turns in range(most // 2 + 1):
                # A line goes straight through the emptied cell, or spends a turn on it.
                yield one[turns] ^ done, one[most - turns] | other[most - turns - 1]
                done = one[turns]
