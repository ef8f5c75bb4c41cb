"""What the panels under a game have in common."""

from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

if TYPE_CHECKING:
    from gamelib.ui.shell import Shell


class Panel:
    title: str

    def __init__(self, shell: "Shell[Any]") -> None:
        self.shell, self.game, self.guard = shell, shell.game, shell.note.guard

    def build(self) -> widgets.Widget | None:
        """The panel's widgets, or None if this game has no use for it."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Called as the panel opens."""

    def follow(self) -> None:
        """Called when the game changes while the panel is open."""
        self.refresh()

    def leave(self) -> None:
        """Called as the panel closes."""
