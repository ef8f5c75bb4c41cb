"""Spreadsheets, read as people save them and written so that text stays text."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gamelib.base.errors import BadFile
from gamelib.base.files import MAX_FILE_BYTES, Source, read_text, write_atomically

MAX_ROWS, MAX_COLUMNS = 50_000, 2_000
_MAX_TEXT_BYTES = 8 * 2**20
Rows = list[list[str]]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def readings(path: Source) -> Iterator[Rows]:
    """Each way to read the file: a workbook's sheets, or the text split at each separator."""
    file = Path(path).expanduser()
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise BadFile(path, f"{file.suffix} files cannot be read. Save it as CSV or .xlsx.")
    if file.is_file() and zipfile.is_zipfile(file):
        yield from _sheets(file)
        return
    text = read_text(path, _MAX_TEXT_BYTES)
    for separator in sorted(",;\t|", key=text[:5000].count, reverse=True):
        try:
            yield _bounded(
                csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), path
            )
        except csv.Error as error:
            raise BadFile(path, f"it is not a table ({error}).") from None


def _sheets(file: Path) -> list[Rows]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > 4 * MAX_FILE_BYTES:
                raise BadFile(file, "this workbook is too large to be a roster.")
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
        cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row[:MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if len(table) < MAX_ROWS:
            table.append(cells)
        elif cells:  # Excel may save a million empty rows below a short list
            raise BadFile(path, f"it has more than {MAX_ROWS:,} rows.")
    return table


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> Path:
    """With a BOM, by which Excel knows UTF-8, and with an apostrophe before a would-be formula."""
    stream = io.StringIO()
    csv.writer(stream).writerows([_as_text(cell) for cell in row] for row in rows)
    write_atomically(path, stream.getvalue().encode("utf-8-sig", "replace"))
    return path


def _as_text(cell: object) -> object:
    # A lone dash is how Moodle writes an empty date.
    risky = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) and cell != "-"
    return f"'{cell}" if risky else cell
