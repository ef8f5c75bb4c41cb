"""Controls that change a rule and redraw a chart."""

import base64
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

import ipywidgets as widgets
from matplotlib.figure import Figure

from gamelib.core.rules import BaseRules, Entry
from gamelib.ui import parts
from gamelib.ui.chart import png
from gamelib.ui.charts import image_html
from gamelib.ui.lifetime import belongs_to_this_cell, close_tree

R = TypeVar("R", bound=BaseRules)


def explore(draw: Callable[[R], Figure], rules: R, *names: str) -> "Explorer[R]":
    """A control for each named rule, above the chart that `draw(rules)` makes.

    The controls show the rules' values, hidden ones too.
    """
    if not names:
        raise ValueError('Name the rules to explore, as in explore(draw, rules, "years").')
    return Explorer(draw, rules, names)


class Explorer(Generic[R]):
    """`rules` are the rules as the controls now stand, and `chart` is their chart."""

    def __init__(self, draw: Callable[[R], Figure], rules: R, names: tuple[str, ...]) -> None:
        entries = [rules.entry(name) for name in names]
        self._draw, self._first_rules, self.rules = draw, rules, rules
        self.chart = draw(rules)
        self._resetting = False
        self._note, self._picture = parts.Note(), widgets.HTML(image_html(self.chart))
        self.controls = {entry.name: control_for(entry) for entry in entries}
        for control in self.controls.values():
            control.observe(self._note.guard(self._redraw), "value")
        reset = parts.button("Reset", self._note.guard(self._reset))
        self.widget = parts.frame(
            parts.row(*self.controls.values(), reset), self._note, self._picture
        )

    def close(self) -> None:
        close_tree(self.widget)

    def _redraw(self, _: object = None) -> None:
        if self._resetting:
            return
        rules = self._first_rules.but({name: each.value for name, each in self.controls.items()})
        self.chart, self.rules = self._draw(rules), rules
        self._picture.value = image_html(self.chart)
        self._note.say("")

    def _reset(self) -> None:
        self._resetting = True
        for name, control in self.controls.items():
            control.value = self._first_rules.entry(name).value
        self._resetting = False
        self._redraw()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        belongs_to_this_cell(self)
        still = {
            "text/plain": repr(self.chart),
            "image/png": base64.b64encode(png(self.chart)).decode(),
        }
        return {**self.widget._repr_mimebundle_(), **still}


def control_for(entry: Entry) -> Any:
    """The slider, menu or tick box for one rule."""
    name, value, annotation, about = entry
    common = {
        "description": name,
        "value": value,
        "tooltip": about.meaning,
        "style": {"description_width": "150px"},
        "layout": {"width": "390px"},
    }
    if annotation is bool:
        return widgets.Checkbox(**common)
    if get_origin(annotation) is Literal:
        return widgets.Dropdown(options=get_args(annotation), **common)
    if about.low is None or about.high is None:
        raise ValueError(f"{name} has no range, so it cannot have a slider.")
    low, high = about.slider or (about.low, about.high)
    numbers = [n for n in (value if isinstance(value, tuple) else (value,)) if n is not None]
    low, high = min([low, *numbers]), max([high, *numbers])
    common["continuous_update"] = False
    if type(None) in get_args(annotation):
        options = [("off", None), *((str(n), n) for n in range(int(low), int(high) + 1))]
        return widgets.SelectionSlider(options=options, **common)
    if annotation is float:
        return widgets.FloatSlider(min=low, max=high, step=(high - low) / 100, **common)
    slider = widgets.IntRangeSlider if isinstance(value, tuple) else widgets.IntSlider
    return slider(min=low, max=high, step=about.step, **common)
