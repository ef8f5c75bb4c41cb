"""The commands that serve a class."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gamelib.cli.refusals import errors_as_messages


def room(
    folder: Annotated[Path, typer.Argument(help="Where the room is kept.")] = Path("room"),
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other computers join.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8642,
    url: Annotated[str | None, typer.Option(help="The address to print in the links.")] = None,
    plan: Annotated[list[Path] | None, typer.Option(help="A lesson of your own.")] = None,
) -> None:
    """Pool the class's predictions and progress, live, on a page for the projector."""
    from gamelib.course.plan_files import known_plans, own_plans, plan_files
    from gamelib.course.room.opening import serve

    with errors_as_messages(), suppress(KeyboardInterrupt):
        plans = known_plans(own_plans(plan_files(plan or ())))
        asyncio.run(serve(folder.expanduser(), plans, host, port, url, typer.echo))
