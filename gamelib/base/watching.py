"""Lets whoever starts a long computation see its progress, and call it off, from outside it."""

from collections.abc import Callable
from contextvars import ContextVar

Watcher = Callable[[str], None]
"""Is told how far the work has come, or "" for no news. It stops the work by raising."""

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(news: str = "") -> None:
    if watch := watcher.get():
        watch(news)
