"""The `gamelib` command."""

from gamelib.cli.commands import app

__all__ = ["app"]
