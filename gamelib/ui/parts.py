"""Small pieces from which every front end is put together."""

import base64
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from html import escape
from pathlib import Path
from traceback import extract_tb
from typing import Any, Literal, ParamSpec, TypeVar
from weakref import WeakSet

import anywidget
import ipywidgets as widgets

from gamelib.storage.signing_in import current_profile, sign_in_watchers

P = ParamSpec("P")
R = TypeVar("R")
Tone = Literal["info", "good", "refusal", "warning"]


class _FrameSupport(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "frame.js").read_text(encoding="utf-8")
    _css = (Path(__file__).parent / "frame.css").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
        self.on_msg(lambda *_: current_profile())
        _supports.add(self)


_supports: "WeakSet[_FrameSupport]" = WeakSet()


def _tell_the_other_notebooks() -> None:
    for support in list(_supports):
        support.send("signed in")


sign_in_watchers.append(_tell_the_other_notebooks)


def frame(*children: widgets.Widget, on_return: Callable[[], object] | None = None) -> widgets.VBox:
    """The card that holds a game: it brings the style sheet, and keeps JupyterLab's keys off.

    When the player comes back to it, the kernel looks who is signed in, and calls `on_return`.
    """
    support = _FrameSupport()
    if on_return:
        support.on_msg(lambda *_: on_return())
    return styled(widgets.VBox([*children, support]), "gamelib", "tex2jax_ignore", "mathjax_ignore")


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def row(*children: widgets.Widget) -> widgets.HBox:
    return styled(widgets.HBox(children), "gamelib-row")


def column(*children: widgets.Widget) -> widgets.VBox:
    return styled(widgets.VBox(children), "gamelib-column")


def growing(widget: Any) -> Any:
    """Lets a widget take the room that is left in its row."""
    return styled(widget, "gamelib-grow")


def button(text: str, action: Callable[[], object], primary: bool = False) -> widgets.Button:
    made = widgets.Button(description=text, button_style="primary" if primary else "")
    made.on_click(lambda _: action())
    return made


def set_visible(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts)


def table_html(heads: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = line("th", heads) + "".join(line("td", cells) for cells in rows)
    return f'<div class="gamelib-scroll" tabindex="0"><table>{body}</table></div>'


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


class Note(widgets.HTML):
    """A line for messages, which takes no room while it is empty."""

    def __init__(self) -> None:
        super().__init__()
        self.say("")

    def say(self, text: str, tone: Tone = "info") -> None:
        self.text = text
        role = "alert" if tone in ("refusal", "warning") else "status"
        self.value = f'<div class="gamelib-note gamelib-{tone}" role="{role}">{escape(text)}</div>'
        set_visible(self, text)

    def guard(self, action: Callable[P, R]) -> Callable[P, R | None]:
        """Wrap a callback so that its exception shows here: the page would show nothing."""

        @wraps(action)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R | None:
            try:
                return action(*args, **kwargs)
            except (ValueError, OSError) as refusal:
                self.say(str(refusal), "refusal")
            except Exception as error:
                place = extract_tb(error.__traceback__)[-1]
                where = f"{Path(place.filename).name}, line {place.lineno}"
                self.say(f"Something went wrong. {error!r} ({where})", "refusal")
            return None

        return guarded
