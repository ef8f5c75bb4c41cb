"""How the commands say no."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer


def check_csv_name(out: Path | None) -> None:
    if out and out.suffix.lower() != ".csv":
        raise ValueError(f"--out writes CSV, so its name must end in .csv, unlike {out}.")


@contextmanager
def errors_as_messages() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
