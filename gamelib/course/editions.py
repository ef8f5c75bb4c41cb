"""The students' edition of a notebook, made from the instructor's master.

In a master, a cell tagged `instructor` is left out, and prose tagged `spoiler` is folded away.
In code, `x = 5  # solution` becomes `x = ...`, and the lines from `# solution begins` to
`# solution ends` become `...`. Text after `# solution begins:` is used in place of the dots.
`Lesson(...)` loses its `instructor=True`.
"""

import copy
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gamelib.base.errors import BadFile
from gamelib.base.files import read_text, write_atomically

_BLOCK = re.compile(r"^( *)# solution begins(?:: *(.*))?\n(?:.*\n)*? *# solution ends *$", re.M)
_LINE = re.compile(r"^( *(?:\w+(?:, \w+)* =|return)) .*# solution *$", re.M)
_LEFT_OVER = re.compile(r"# solution\b.*")
_FOLD = "<b>What it shows</b> (click here once you have revealed it)"


def read_notebook(path: Path) -> NotebookNode:
    text = read_text(path)
    try:
        notebook: NotebookNode = nbformat.reads(text, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise BadFile(path, "it is not a notebook, or it is damaged.") from None
    return notebook


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_atomically(path, nbformat.writes(notebook) + "\n")


def without_solutions(code: str) -> str:
    code = code.replace(", instructor=True)", ")")
    code = _BLOCK.sub(lambda found: found[1] + (found[2] or "..."), code)
    code = _LINE.sub(r"\1 ...", code)
    if stray := _LEFT_OVER.search(code):
        raise ValueError(f"the mark {stray[0]!r} is unpaired, or not on a one-line assignment.")
    return code


def students_edition(master: Path) -> NotebookNode:
    notebook = copy.deepcopy(read_notebook(master))
    notebook.metadata.pop("widgets", None)
    notebook.cells = [c for c in notebook.cells if "instructor" not in c.metadata.get("tags", ())]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            try:
                cell.source = without_solutions(cell.source)
            except ValueError as error:
                raise BadFile(master, str(error)) from None
        elif "spoiler" in cell.metadata.get("tags", ()):
            cell.source = f"<details><summary>{_FOLD}</summary>\n\n{cell.source}\n\n</details>"
    return notebook


def lessons_in(masters: Path) -> list[Path]:
    """The masters that have a students' edition: those whose names begin with a number."""
    return sorted(masters.glob("[0-9]*.ipynb"))


def write_editions(masters: Path, out: Path, replace: bool = False) -> list[Path]:
    """A notebook in `out` that differs may be a student's work, so it needs `replace`."""
    if not (lessons := lessons_in(masters)):
        raise BadFile(masters, "it has no notebooks whose names begin with a number.")
    if masters.resolve() == out.resolve():
        raise ValueError("That would replace the masters themselves. Choose another folder.")
    editions = {out / master.name: students_edition(master) for master in lessons}
    for path, edition in editions.items():
        if not replace and path.exists() and read_notebook(path) != edition:
            raise ValueError(f"{path} exists and differs, so nothing was written. Add --replace.")
    for path, edition in editions.items():
        write_notebook(edition, path)
    return list(editions)
