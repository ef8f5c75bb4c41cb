"""The numbers above the board."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gamelib.play.session import LONGEST_PAUSE_SECONDS


class Gauges(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "gauges.js").read_text(encoding="utf-8")
    _css = """
        .gamelib-tiles-gauges { display: flex; gap: 18px; color: var(--gamelib-dim); }
        .gamelib-tiles-gauges span { white-space: nowrap; }
        .gamelib-tiles-gauges b {
          color: var(--jp-ui-font-color0); font-size: 17px; font-variant-numeric: tabular-nums;
        }
    """

    reading: Any = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(reading={"cards": 0, "pairs": 0, "seconds": 0, "runs_for": 0})

    def set(self, cards: int, pairs: int, seconds: float, running: bool) -> None:
        runs_for = LONGEST_PAUSE_SECONDS if running else 0
        self.reading = {"cards": cards, "pairs": pairs, "seconds": seconds, "runs_for": runs_for}
