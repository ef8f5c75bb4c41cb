"""`gamelib lab`, and the instructor's commands."""

from pathlib import Path
from typing import Annotated

import typer

from gamelib.cli.refusals import check_csv_name, errors_as_messages


def lab(
    context: typer.Context,
    folder: Annotated[str, typer.Argument(help="Where your notebooks live.")] = ".",
    instructor: Annotated[bool, typer.Option("--instructor", help="Add the masters.")] = False,
    copy_only: Annotated[bool, typer.Option("--copy-only", help="Do not open them.")] = False,
) -> None:
    """Copy the notebooks that FOLDER lacks, and open JupyterLab there.

    Other options, such as --no-browser, go to JupyterLab.
    """
    from gamelib.cli.lab import open_lab
    from gamelib.storage.notebook_folders import copy_notebooks

    options = context.args
    if folder.startswith("-"):
        folder, options = ".", [folder, *options]
    place = Path(folder).expanduser()
    with errors_as_messages():
        for notebook in copy_notebooks(place, instructor):
            typer.echo(f"Added {notebook}")
    if not copy_only:
        raise typer.Exit(open_lab(place, options))


def grade(
    handins: Annotated[Path, typer.Argument(help="A folder, or a zip from your LMS.")],
    out: Annotated[Path, typer.Option(help="The CSV file of grades.")] = Path("grades.csv"),
    roster: Annotated[
        Path | None, typer.Option(help="The class list, or Moodle's worksheet.")
    ] = None,
    lesson: Annotated[list[str] | None, typer.Option(help="Counts only this lesson.")] = None,
    course: Annotated[str | None, typer.Option(help="The course code to expect.")] = None,
    plan: Annotated[list[Path] | None, typer.Option(help="A lesson of your own.")] = None,
    assignment: Annotated[
        str | None, typer.Option(help="The column of Canvas's gradebook to fill.")
    ] = None,
    out_of: Annotated[float | None, typer.Option(help="Scales the import file to this.")] = None,
) -> None:
    """Mark a class's hand-ins again from their answers. No student's code is run."""
    from gamelib import course as courses

    with errors_as_messages():
        check_csv_name(out)
        book = courses.grade(
            handins,
            roster=roster,
            lessons=lesson or (),
            course=course,
            plans=plan or (),
            assignment=assignment,
            out_of=out_of,
        )
        written = book.write(out)
    for file, _, problem in book.problem_rows()[1:]:
        typer.echo(f"{file}: {problem}")
    typer.echo(f"{book}\nWrote {', '.join(map(str, written))}")


def editions(
    masters: Annotated[Path, typer.Argument(help="The folder of the instructor's notebooks.")],
    out: Annotated[Path, typer.Argument(help="Where the students' editions go.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace differing notebooks.")
    ] = False,
) -> None:
    """Make the students' editions of the masters: no solutions, notes or outputs."""
    from gamelib.course.editions import write_editions

    with errors_as_messages():
        for notebook in write_editions(masters, out, replace):
            typer.echo(f"Wrote {notebook}")
