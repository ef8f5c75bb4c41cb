"""Spreadsheets, read as people save them and written so that text stays text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gamelib.base.errors import BadFile
from gamelib.base.files import MAX_FILE_BYTES, Source, move, read_text, write_atomically

MAX_ROWS, MAX_COLUMNS = 50_000, 2_000
_MAX_TEXT_BYTES = 8 * 2**20
Rows = list[list[str]]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Verbatim(str):
    """A cell that must be written back exactly as it came."""


def read_points(cell: str) -> float | None:
    """A maximum as a system writes it: `10`, `10.00`, `10,00` or `1,000.00`."""
    found = re.fullmatch(r"(\d[\d., ]*?)(?:[.,](\d\d?|\d{4,}|000))?", " ".join(cell.split()))
    return float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "0")) if found else None


def readings(path: Source, max_bytes: int = _MAX_TEXT_BYTES) -> Iterator[Rows]:
    """Each way to read the file: a workbook's sheets, or the text split at each separator."""
    file = Path(path).expanduser()
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise BadFile(path, f"{file.suffix} files cannot be read. Save it as CSV or .xlsx.")
    if file.is_file() and zipfile.is_zipfile(file):
        yield from _sheets(file)
        return
    text = read_text(path, max_bytes)
    with suppress(UnicodeError):  # the line ends within a comment must go back as they came
        text = exact if "\0" not in (exact := file.read_bytes().decode("utf-8-sig")) else text
    for separator in sorted(",;\t|", key=text[:5000].count, reverse=True):
        try:
            # A space after each separator, as people type it, hides the quotes that follow.
            padded = bool(re.search(rf'{re.escape(separator)} +"\w', text))
            lines = io.StringIO(text, newline="")
            yield _bounded(csv.reader(lines, delimiter=separator, skipinitialspace=padded), path)
        except csv.Error as error:
            raise BadFile(path, f"it is not a table ({error}).") from None


def _sheets(file: Path) -> list[Rows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > 4 * MAX_FILE_BYTES:
                raise BadFile(file, "this workbook is too large.")
        with file.open("rb") as stream:
            workbook = load_workbook(stream, read_only=True, data_only=True)
            return [
                _bounded(sheet.iter_rows(values_only=True), file) for sheet in workbook.worksheets
            ]
    except BadFile:
        raise
    except Exception:  # damage surfaces as any of a dozen exceptions from the XML and zip readers
        raise BadFile(file, "it is not an Excel workbook, or it is damaged.") from None


def _bounded(rows: Iterable[Sequence[object]], path: Source) -> Rows:
    table: Rows = []
    for row in rows:
        cells = ["" if cell is None else str(cell) for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if len(table) < MAX_ROWS:
            table.append(cells)
        elif cells:  # Excel may save a million empty rows below a short list
            raise BadFile(path, f"it has more than {MAX_ROWS:,} rows.")
    return table


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_atomically(path, as_csv(rows))


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, by which Excel knows UTF-8, and with an apostrophe before a would-be formula."""
    stream = io.StringIO()
    csv.writer(stream).writerows([_as_text(cell) for cell in row] for row in rows)
    return stream.getvalue().encode("utf-8-sig", "replace")


def unguarded(cell: str) -> str:
    """Without the apostrophe that `as_csv` puts before a would-be formula."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def write_together(files: Mapping[Path, bytes], stale: list[Path]) -> None:
    """Write all the files and set the `stale` ones aside; or else leave everything as it was."""
    before: dict[Path, bytes | None] = {}
    try:
        for path in (*files, *stale):
            if path.exists():
                path.open("r+b").close()
        for path in (*files, *filter(Path.exists, stale)):
            old = path.read_bytes() if path.exists() else None
            if path in files:
                write_atomically(path, files[path])
            else:
                move(path, path.with_name(f"{path.name}.old"))
            before[path] = old
    except OSError as error:
        for done, old in before.items():
            if old is None:
                done.unlink()
            else:
                write_atomically(done, old)
        advice = " If it is open in Excel or another program, close it and grade again."
        message = f"{path} cannot be written ({error.strerror}), so no file was changed."
        raise type(error)(message + advice * isinstance(error, PermissionError)) from None


def _as_text(cell: object) -> object:
    # A lone dash is how Moodle writes an empty date.
    risky = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) and cell != "-"
    return f"'{cell}" if risky and not isinstance(cell, Verbatim) else cell
