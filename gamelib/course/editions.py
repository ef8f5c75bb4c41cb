"""The students' edition of a notebook, made from the instructor's master.

In a master, a cell tagged `instructor` is left out, and prose tagged `spoiler` is folded away.
In code, `x = 5  # solution` becomes `x = ...`, and the lines from `# solution begins` to
`# solution ends` become `...`. Text after `# solution begins:` is used in place of the dots.
`Lesson(...)` loses its `instructor=True`.

Letter case and spacing do not matter, and nbgrader's `### BEGIN SOLUTION` will do. Whatever else
looks like a mark is refused with its place, and so is code that would not compile for students.
"""

import ast
import copy
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gamelib.base.errors import BadFile
from gamelib.base.files import read_text, write_atomically

_WORD = r"solutions?(?![^\W_])"
_BEGINS = re.compile(
    rf"( *|\t*)#+\s*(?:{_WORD}[ _-]*(?:begins?|starts?)|(?:begin|start)[ _-]*{_WORD})"
    r"(?:: *(.*)|[ #]*)",
    re.I,
)
_ENDS = re.compile(rf"\s*#+\s*(?:{_WORD}[ _-]*ends?|end[ _-]*{_WORD})[\s#.]*", re.I)
_LINE = re.compile(r"(\s*)(.*?\S)\s*#+\s*solution[\s#.]*", re.I)
_PAIRED = r"(?:begin|start|end)s?(?: of)?[ _-]*(?:solution|hidden test)|solutions?[ _-]*(?:beg|end)"
_LIKE_A_MARK = re.compile(
    rf"#[\W_]*(?:{_WORD}|soln\b|sol[a-z]{{2,4}}on\b|{_PAIRED})|#.*\W{_WORD}\W*$", re.I
)
_MARK_IN_PROSE = re.compile(
    rf"(?:#|<!--|===)\W*(?:{_PAIRED})|^\W*(?:begin|end) solution\W*$"
    rf"|(?:#|<!--)\s*{_WORD}\W*$",
    re.I,
)
_FLAG = r"""\binstructor\s*=\s*True\b"""
_FLAG_ARGUMENT = re.compile(
    rf"^[ \t]*{_FLAG}[ \t]*,?[ \t]*(?:#.*)?\n|,\s*{_FLAG}|{_FLAG}\s*,\s*", re.M
)
_LIKE_A_TAG = re.compile("instructor|solution|teacher", re.I)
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
    """A cell's code for students; or ValueError, with the line that is in doubt."""
    kept, begun = [], 0
    for number, line in enumerate(code.replace("\r\n", "\n").split("\n"), start=1):
        if begins := _BEGINS.fullmatch(line.rstrip()):
            if begun:
                break
            begun = number
            kept.append(begins[1] + (begins[2] or "..."))
        elif begun:
            begun = 0 if _ENDS.fullmatch(line) else begun
        elif (marked := _LINE.fullmatch(line)) and (blank := _left_blank(marked[2])):
            kept.append(marked[1] + blank)
        elif _LIKE_A_MARK.search(line):
            raise ValueError(
                f"line {number}: the mark in {line.strip()!r} is unknown or unpaired, or is not on "
                "a one-line assignment."
            )
        else:
            kept.append(line)
    if begun:
        raise ValueError(f"line {begun}: the mark that begins a solution is unpaired.")
    return _without_flag("\n".join(kept))


def _left_blank(statement: str) -> str | None:
    """`x = ...` for an assignment that is whole on its line, and likewise for a `return`."""
    try:
        [parsed] = ast.parse(statement).body
    except (SyntaxError, ValueError):
        return None
    if isinstance(parsed, ast.Return):
        return "return ..."
    if isinstance(parsed, ast.Assign | ast.AnnAssign | ast.AugAssign) and parsed.value:
        before = statement.encode()[: parsed.value.col_offset].decode()
        # A comma at the end makes it one argument of a longer call.
        return None if statement.endswith(",") else f"{before.rstrip('( ')} ..."
    return None


def _without_flag(code: str) -> str:
    code = _FLAG_ARGUMENT.sub("", code)
    for number, line in enumerate(code.split("\n"), start=1):
        if re.search(r"""\binstructor(?:\s*=(?!=|\s*False\b)|["']\s*:\s*True)""", line):
            raise ValueError(f"line {number}: {line.strip()!r} is not a plain instructor=True.")
    return code


def _check_compiles(code: str) -> None:
    from IPython.core.inputtransformer2 import TransformerManager

    python = TransformerManager().transform_cell(code)
    try:
        compile(python, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        problem = f"line {error.lineno}: the students' code would not compile ({error.msg})."
        raise ValueError(problem) from None


def _for_students(cell: NotebookNode, tags: list[str]) -> None:
    if tag := next(filter(_LIKE_A_TAG.search, tags), None):
        raise ValueError(f"tag {tag!r}: only the tag 'instructor' leaves a cell out.")
    if cell.cell_type == "code":
        cell.outputs, cell.execution_count = [], None
        master, cell.source = cell.source, without_solutions(cell.source)
        if cell.metadata.get("nbgrader", {}).get("solution") and cell.source == master:
            raise ValueError("metadata: nbgrader calls it a solution, but no line is marked.")
        _check_compiles(cell.source)
        return
    for number, line in enumerate(cell.source.splitlines(), start=1):
        if _MARK_IN_PROSE.search(line):
            raise ValueError(
                f"line {number}: {line.strip()!r} looks like a mark, and marks work only in code. "
                "Put the solution in a cell tagged 'instructor'."
            )
    if "spoiler" in tags:
        cell.source = f"<details><summary>{_FOLD}</summary>\n\n{cell.source}\n\n</details>"


def students_edition(master: Path) -> NotebookNode:
    notebook = copy.deepcopy(read_notebook(master))
    notebook.metadata.pop("widgets", None)
    cells, notebook.cells = notebook.cells, []
    for number, cell in enumerate(cells, start=1):
        tags = [tag.strip().casefold() for tag in cell.metadata.get("tags", ())]
        if "instructor" not in tags:
            try:
                _for_students(cell, tags)
            except ValueError as error:
                raise BadFile(master, f"cell {number}, {error}") from None
            notebook.cells.append(cell)
    return notebook


def lessons_in(masters: Path) -> list[Path]:
    """The masters that have a students' edition: those named like `03_...` or `ps03_...`."""
    return sorted([*masters.glob("[0-9]*.ipynb"), *masters.glob("ps[0-9]*.ipynb")])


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
