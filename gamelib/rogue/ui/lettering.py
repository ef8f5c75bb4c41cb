"""Text as marks, put together from letters that are kept: a new number costs almost nothing."""

from functools import lru_cache
from typing import Any, Literal

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from gamelib.ui import palette
from gamelib.ui.canvas import FONT, Mark

_HALF_A_CAPITAL = 0.365


@lru_cache(maxsize=512)
def _letter(character: str, bold: bool) -> tuple[Path, float]:
    """An outline, and how far it moves the pen."""
    font = FontProperties(family=FONT, weight="bold" if bold else "normal")
    bar, bar_after, letter = (
        np.asarray(TextPath((0, 0), text, size=1, prop=font).vertices)
        for text in ("|", f"{character}|", character.strip() or "|")
    )
    advance = float(bar_after[-len(bar), 0] - bar[0, 0])
    if not character.strip():
        return Path(np.empty((0, 2)), np.empty(0, np.uint8)), advance
    return Path(letter, TextPath((0, 0), character, size=1, prop=font).codes), advance


@lru_cache(maxsize=512)
def _line(text: str, bold: bool) -> tuple[Path, float]:
    pen, vertices = 0.0, []
    codes: list[Any] = []
    for character in text:
        outline, advance = _letter(character, bold)
        vertices.append(np.asarray(outline.vertices) + np.array([pen, -_HALF_A_CAPITAL]))
        codes.append(outline.codes)
        pen += advance
    return Path(np.concatenate(vertices), np.concatenate(codes)), pen


def width(text: str, size: float, bold: bool = False) -> float:
    return _line(text, bold)[1] * size


def write(
    text: str,
    x: float,
    y: float,
    size: float,
    colour: str = palette.CHALK,
    bold: bool = False,
    align: Literal["left", "centre", "right"] = "left",
) -> Mark:
    """For axes that count pixels. `y` is the middle of the capitals."""
    shift = width(text, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
    return Mark(_line(text, bold)[0], x - shift, y, size, colour)
