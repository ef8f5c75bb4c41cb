"""The list of a class: typed by hand, or exported from Excel, Canvas or Moodle."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gamelib.base.errors import BadFile
from gamelib.base.files import Source
from gamelib.course.grading.spreadsheets import Rows, readings
from gamelib.storage.profiles import folded

# Headings, in lower case with only their letters kept. An earlier one is preferred.
_HEADINGS = {
    "name": ("fullname", "studentname", "name", "student"),
    "first": ("firstname", "givenname", "givennames", "forename", "first"),
    "last": ("lastname", "surname", "familyname", "last"),
    "id": ("studentid", "sisuserid", "idnumber", "studentnumber", "studentno", "id", "number"),
    "login": ("sisloginid", "username", "login", "emailaddress", "email"),
    "section": ("section", "group", "groups"),
    "identifier": ("identifier",),
    "status": ("status",),
}
_CANVAS_FILLERS = ("points possible", "student, test", "test student")
_LINES_ABOVE_THE_HEADINGS = 30


class Enrolled(NamedTuple):
    """`number` is the LMS's own for this student; `row` is their place in `Roster.rows`."""

    name: str
    id: str
    login: str
    number: str
    section: str
    row: int
    late: bool


@dataclass(frozen=True)
class Roster:
    """`rows` is the file as it was read, with its headings in `rows[heading_row]`."""

    students: list[Enrolled]
    lms: Literal["canvas", "moodle"] | None
    rows: Rows
    heading_row: int

    def column(self, heading: str) -> int | None:
        headings = list(map(_letters, self.rows[self.heading_row]))
        return headings.index(heading) if heading in headings else None


def name_key(name: str) -> frozenset[str]:
    """A name without its order, letter case, accents or commas."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return frozenset(re.findall(r"\w+", bare.casefold()))


def read_roster(path: Source) -> Roster:
    for rows in readings(path):
        for place, row in enumerate(rows[:_LINES_ABOVE_THE_HEADINGS]):
            headings = list(map(_letters, row))
            columns = {
                part: headings.index(found)
                for part, known in _HEADINGS.items()
                if (found := next((each for each in known if each in headings), None))
            }
            if columns.keys() & {"name", "last"} and columns.keys() & {"id", "login", "identifier"}:
                return _roster(path, rows, place, headings, columns)
    raise BadFile(
        path, 'it has no row of headings with a name and an ID, such as "Name" and "Student ID".'
    )


def _roster(
    path: Source, rows: Rows, heading_row: int, headings: list[str], columns: dict[str, int]
) -> Roster:
    lms: Literal["canvas", "moodle"] | None = None
    if "identifier" in columns and "grade" in headings:
        lms, columns["number"] = "moodle", columns["identifier"]
    elif {"student", "id", "section"} <= set(headings) and any(
        h.startswith("sis") for h in headings
    ):
        lms, columns["number"] = "canvas", headings.index("id")
        if columns["id"] == columns["number"]:
            del columns["id"]
    elif "identifier" in columns:
        columns.setdefault("id", columns["identifier"])

    students: list[Enrolled] = []
    line_of: dict[str, int] = {}
    for place, row in enumerate(rows[heading_row + 1 :], start=heading_row + 1):
        cell = {part: row[at] if at < len(row) else "" for part, at in columns.items()}.get
        name = _name(cell("name", ""), cell("first", ""), cell("last", ""))
        student = Enrolled(
            name=name,
            id=_identifier(cell("id", ""), path, place + 1),
            login=cell("login", ""),
            number=re.sub(r"\D", "", _identifier(cell("number", ""), path, place + 1)),
            section=cell("section", ""),
            row=place,
            # Moodle says so in its worksheet, as "... - 2 hours late", and not in its files' names.
            late=lms == "moodle" and "late" in cell("status", "").split(),
        )
        is_filler = name.casefold() in _CANVAS_FILLERS or row == rows[heading_row]
        if is_filler or not (name_key(name) or student.id or student.number):
            continue
        if student.id and (line := line_of.setdefault(folded(student.id), place + 1)) != place + 1:
            raise BadFile(path, f"lines {line} and {place + 1} have the same ID, {student.id}.")
        students.append(student)
    if not students:
        raise BadFile(path, "it has headings, but no students.")
    return Roster(students, lms, rows, heading_row)


def _name(name: str, first: str, last: str) -> str:
    if first and last:
        return f"{first} {last}"
    # Beside a column for one half of the name, "Name" is the other half.
    half = first or last
    return name if name_key(half) <= name_key(name) else f"{first or name} {last or name}".strip()


def _identifier(cell: str, path: Source, line: int) -> str:
    """An ID without what spreadsheets do to one: `'007`, `="007"`, `7.0` or `1,234`."""
    cell = re.sub(r'^\'|^="(.*)"$', lambda found: found[1] or "", cell)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell, re.I):
        raise BadFile(
            path,
            f"line {line}: the spreadsheet has shortened an ID to {cell}. Export the roster again "
            "with that column as text.",
        )
    if re.fullmatch(r"\d{1,3}(,\d{3})+|\d{1,3}( \d{3})+", cell):
        return re.sub(r"\D", "", cell)
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell)


def _letters(heading: str) -> str:
    return re.sub(r"[^a-z]", "", heading.casefold())
