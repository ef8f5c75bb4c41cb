"""The `gamelib` command."""

import ast
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any

import typer

from gamelib.base.errors import quoted
from gamelib.core.kind import Kind, built_in_games, find_kind

app = typer.Typer(
    help="A course in probability and game design, played inside JupyterLab.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

GameName = Annotated[str, typer.Argument(help=f"One of: {', '.join(built_in_games())}.")]
Seed = Annotated[int | None, typer.Option(help="Fixes the luck.")]
RuleChanges = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="Changes one rule. May be repeated."),
]


@app.callback()
def _print_any_name() -> None:
    # A console or a pipe may lack the letters of a name, which must not end a game or a grading.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(help="Where your notebooks live.")] = ".",
    instructor: Annotated[bool, typer.Option("--instructor", help="Add the masters.")] = False,
    copy_only: Annotated[bool, typer.Option("--copy-only", help="Do not open them.")] = False,
) -> None:
    """Copy the notebooks that FOLDER lacks, and open JupyterLab there.

    Other options, such as --no-browser, go to JupyterLab.
    """
    from gamelib.cli.lab import copy_notebooks, open_lab

    options = context.args
    if folder.startswith("-"):
        folder, options = ".", [folder, *options]
    place = Path(folder).expanduser()
    with _errors_as_messages():
        for notebook in copy_notebooks(place, instructor):
            typer.echo(f"Added {notebook}")
    if not copy_only:
        raise typer.Exit(open_lab(place, options))


@app.command()
def play(
    game: GameName,
    seed: Seed = None,
    rule: RuleChanges = None,
    profile: Annotated[str | None, typer.Option(help="Sign in under this name.")] = None,
    players: Annotated[str, typer.Option(help="Names and bots, with commas between.")] = "",
    file: Annotated[Path | None, typer.Option(help="A board or a world to play on.")] = None,
    load: Annotated[Path | None, typer.Option(help="A saved game to go on with.")] = None,
) -> None:
    """Play a game in the terminal. It saves itself after each move."""
    from gamelib.storage.profiles import current_profile, sign_in

    with _errors_as_messages():
        if load and (seed is not None or rule or players or file):
            raise ValueError("A saved game has its own seed, rules and players: give --load alone.")
        kind = _kind(game)
        terminal_type = resolve_name(kind.terminal)
        names = [name.strip() for name in players.split(",")] if players else []
        player = current_profile() if profile is None else sign_in(profile)
        terminal = terminal_type(
            terminal_type.new_game(kind, seed, _rules(kind, rule), names, file), player
        )
        if load:
            terminal.session.open_file(load)
    terminal.run()


@app.command()
def simulate(
    game: GameName,
    bots: Annotated[list[str], typer.Argument(help="A built-in bot for each seat.")],
    n: Annotated[float, typer.Option("-n", "--n", help="How many games.")] = 10_000,
    out: Annotated[Path | None, typer.Option(help="A CSV file, with a row a game.")] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Keep only the totals.")] = False,
    seed: Seed = None,
    rule: RuleChanges = None,
    max_moves: Annotated[int | None, typer.Option(help="Ends a game as unfinished.")] = None,
    workers: Annotated[str, typer.Option(help='A number of processes, or "all".')] = "1",
    dask: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
) -> None:
    """Let bots play many games, and print the summary."""
    from gamelib.cli.simulate import run_from_the_shell

    with _errors_as_messages():
        _check_csv_name(out)
        kind = _kind(game)
        options: dict[str, Any] = {
            "n": n,
            "seed": seed,
            "rules": _rules(kind, rule),
            "keep": "table" if out and not summary else "summary",
            "workers": int(workers) if workers.isdecimal() else workers,
        }
        if max_moves is not None:
            options["max_moves"] = max_moves
        typer.echo(run_from_the_shell(kind, bots, out, dask, options))


@app.command()
def grade(
    handins: Annotated[Path, typer.Argument(help="A folder, or a zip from Canvas or Moodle.")],
    out: Annotated[Path, typer.Option(help="The CSV file of grades.")] = Path("grades.csv"),
    roster: Annotated[
        Path | None, typer.Option(help="The class list, or Moodle's worksheet.")
    ] = None,
    lesson: Annotated[list[str] | None, typer.Option(help="Counts only this lesson.")] = None,
    course: Annotated[str | None, typer.Option(help="The course code to expect.")] = None,
    plan: Annotated[list[Path] | None, typer.Option(help="A lesson of your own.")] = None,
) -> None:
    """Mark a class's hand-ins again from their answers. No student's code is run."""
    from gamelib import course as courses

    with _errors_as_messages():
        _check_csv_name(out)
        if roster and roster.resolve() == out.resolve():
            raise ValueError(f"--out would replace the roster, {roster}. Choose another name.")
        book = courses.grade(
            handins, roster=roster, lessons=lesson or (), course=course, plans=plan or ()
        )
        written = book.write(out)
    for file, _, problem in book._problem_rows()[1:]:
        typer.echo(f"{file}: {problem}")
    typer.echo(f"{book}\nWrote {', '.join(map(str, written))}")


@app.command()
def editions(
    masters: Annotated[Path, typer.Argument(help="The folder of the instructor's notebooks.")],
    out: Annotated[Path, typer.Argument(help="Where the students' editions go.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace differing notebooks.")
    ] = False,
) -> None:
    """Make the students' editions of the masters: no solutions, notes or outputs."""
    from gamelib.course.editions import write_editions

    with _errors_as_messages():
        for notebook in write_editions(masters, out, replace):
            typer.echo(f"Wrote {notebook}")


def _check_csv_name(out: Path | None) -> None:
    if out and out.suffix.lower() != ".csv":
        raise ValueError(f"--out writes CSV, so its name must end in .csv, unlike {out}.")


def _kind(name: str) -> Kind[Any]:
    as_people_say = {"cards": "tiles", "roguelike": "rogue"}
    return find_kind(as_people_say.get(name.lower(), name.lower()))


def _rules(kind: Kind[Any], changes: list[str] | None) -> Any:
    values = {}
    for change in changes or ():
        name, equals, text = change.partition("=")
        if not equals:
            raise ValueError(f"--rule takes NAME=VALUE, not {quoted(change)}.")
        try:
            values[name.strip()] = ast.literal_eval(text.strip())
        except (ValueError, SyntaxError, TypeError):
            values[name.strip()] = text.strip()
    return kind.rules_type().but(values)


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
