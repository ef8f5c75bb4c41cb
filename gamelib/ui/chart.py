"""The chart style, and a figure that shows itself in a notebook with its key numbers."""

import base64
import io
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from gamelib.ui import palette
from gamelib.ui.fonts import any_script, families

P = ParamSpec("P")
R = TypeVar("R")

_DPI = 100
_SHARPNESS = 1.6

_STYLE: Any = {
    "font.family": families(),
    "font.size": 9.5,
    "text.color": palette.INK,
    "text.parse_math": False,
    "figure.facecolor": palette.PAPER,
    "axes.facecolor": palette.PAPER,
    "axes.edgecolor": palette.FAINT_INK,
    "axes.labelcolor": palette.INK,
    "axes.prop_cycle": cycler(color=palette.SERIES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.use_mathtext": False,
    "grid.color": palette.GRID,
    "xtick.color": palette.FAINT_INK,
    "ytick.color": palette.FAINT_INK,
    "xtick.labelcolor": palette.INK,
    "ytick.labelcolor": palette.INK,
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def in_style(draw: Callable[P, R]) -> Callable[P, R]:
    """Decorate every function that makes a chart. The user's own matplotlib style is left alone.

    Text is never read as mathematics, so on a log axis set a plain formatter.
    """

    @wraps(draw)
    def styled(*args: P.args, **kwargs: P.kwargs) -> R:
        with any_script(), mpl.rc_context(_STYLE):
            return draw(*args, **kwargs)

    return styled


class Chart(Figure):
    """A figure outside pyplot. Its text form is its question and `facts`, its key numbers.

    Screen readers get that text, and so does nbval, which ignores pictures.
    """

    def __init__(self, question: str, width: float = 8.6, height: float = 3.6) -> None:
        super().__init__((width, height), _DPI, layout="constrained")
        self.question = question
        self.facts: list[str] = []
        self.suptitle(question, x=0.008, ha="left", size=12, weight="bold")

    def panels(self, count: int, **options: Any) -> list[Axes]:
        """Axes side by side."""
        return list(self.subplots(1, count, squeeze=False, **options)[0])

    @in_style
    def draw(self, renderer: RendererBase) -> None:
        super().draw(renderer)

    def __repr__(self) -> str:
        return "\n".join([self.question, *self.facts])

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        picture = base64.b64encode(png(self)).decode()
        size = {"width": round(self.get_figwidth() * _DPI)}
        return {"image/png": picture, "text/plain": repr(self)}, {"image/png": size}


@in_style
def png(figure: Figure) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=_DPI * _SHARPNESS, metadata={"Software": None})
    return stream.getvalue()
