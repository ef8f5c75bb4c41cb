"""Every number in Chinese Cards."""

from typing import Literal

from gamelib.core.rules import BaseRules, rule
from gamelib.tiles.card_faces import PICTURES

MAX_SIDE = 200
MAX_CELLS = 10_000

DIFFICULTIES = {"easy": "rings", "medium": "woven", "hard": "sifted"}


class Rules(BaseRules):
    """The board, what makes a pair removable, and how the cards are dealt."""

    rows: int = rule(10, "rows of cards", 1, MAX_SIDE, slider=(2, 14))
    columns: int = rule(20, "columns of cards", 1, MAX_SIDE, slider=(2, 28))
    kinds: int = rule(46, "different pictures", 1, len(PICTURES))
    max_bends: int = rule(2, "the most turns in the line that joins a pair", 1, 20, slider=(1, 5))
    outside_only: bool = rule(True, "both cards need a free side (False gives Shisen-Sho)")
    gravity: bool = rule(False, "cards fall after each pair")
    deal: Literal["rings", "woven", "sifted", "shuffled"] = rule(
        "rings", "how the cards are laid out; all but shuffled can be cleared"
    )

    def _check_together(self) -> None:
        cells = self.rows * self.columns
        size = f"rows × columns is {self.rows} × {self.columns} = {cells:,} cells"
        if cells > MAX_CELLS:
            raise ValueError(f"{size}, and the limit is {MAX_CELLS:,}.")
        if cells % 2:
            raise ValueError(f"{size}, an odd number. Cards come in pairs, so it must be even.")
