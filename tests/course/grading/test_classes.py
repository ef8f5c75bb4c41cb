"""Random classes in each system's form. Every student's mark is known before they are graded."""

import csv
import io
from random import Random
from typing import NamedTuple

import pytest

from gamelib.course import grade
from tests.course.grading.test_grading import file_of, folder_of, handin, rows_of, zipped

ANSWERS = [("harvest_sd", "1708"), ("no_plague", "0.197"), ("loophole", "food")]
FIRST = ["Al", "Zoë", "Mary Ann", "明", "Jean-Luc"]
LAST = ["van_Dyke", "O'Neil", "李", "Ng 3rd"]
SYSTEMS = ["plain", "canvas", "anonymous canvas", "moodle", "german moodle", "blackboard", "d2l"]


class Pupil(NamedTuple):
    first: str
    last: str
    number: int
    right: int
    fate: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def files(self):
        whole = handin(self.name, f"S{self.number}", dict(ANSWERS[: self.right]))
        earlier = handin(self.name, f"S{self.number}", dict(ANSWERS[:1]))
        return {
            "missing": {},
            "damaged": {"handin.json": whole[:40]},
            "repeats": {"handin (1).json": whole, "handin-1.json": earlier},
            "zips": {"my_work.zip": zipped({"work/handin.json": whole})},
        }.get(self.fate, {"handin.json": whole})

    @property
    def mark(self):
        return None if self.fate in ("missing", "damaged") else self.right


def random_class(luck):
    fates = ["plain", "plain", "late", "missing", "damaged", "repeats", "zips", "group"]
    return [
        Pupil(luck.choice(FIRST), luck.choice(LAST), n, luck.randint(1, 3), luck.choice(fates))
        for n in luck.sample(range(70, 95), 16)
    ]


def path_of(system, pupil, file, everybody):
    n, late, in_group = pupil.number, "LATE_" * (pupil.fate == "late"), pupil.fate == "group"
    if system == "canvas":
        name = "".join(c for c in (pupil.last + pupil.first).lower() if c.isalnum() or c == "_")
        if in_group:  # under the number of one member
            name, n = "teama", next(p.number for p in everybody if p.fate == "group")
        return f"{name}_{late}{n}_9{pupil.number}_{file}"
    if "moodle" in system:
        if in_group:  # the group's number is also some participant's
            return f"Team A_{everybody[0].number}_assignsubmission_file/{n} {file}"
        name = "Teilnehmerin" if "german" in system else pupil.name.replace("_", " ")
        return f"{name}_{n}_assignsubmission_file_/{file}"
    return {
        "plain": f"handins_2027_03_15/{n}/{file}",
        "anonymous canvas": f"{late}anon_aB{n}x_9{n}_{file}",
        "blackboard": f"Week_3_1_u_{n}_attempt_2027-03-15-10-00-00_{file}",
        "d2l": f"{n}-555 - {pupil.name} - Mar 15, 2027 1000 AM - {file}",
    }[system]


def roster_of(system, pupils):
    def team(pupil):
        return "Team A" if pupil.fate == "group" else ""

    if "canvas" in system:
        rows = [
            ["LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3 (7)"],
            ["", "", "", "", "", "", "Manual Posting"],
            ["    Points Possible", "", "", "", "", "", "12,00"],
            *([p.last, p.first, p.number, f"S{p.number}", "", "A", ""] for p in pupils),
        ]
    elif system == "moodle":
        headings = "Identifier,Full name,Email address,Group,Grade,Maximum Grade,Feedback comments"
        rows = [headings.split(",")] + [
            [f"Participant {p.number}", p.name, f"s{p.number}@x.edu", team(p), "", "12.00", COMMENT]
            for p in pupils
        ]
    elif system == "german moodle":
        headings = "ID,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Feedback als Kommentar"
        rows = [headings.split(",")] + [
            [f"Teilnehmer/in{p.number}", "Abgegeben", team(p), "", "12,00", "Ja", COMMENT]
            for p in pupils
        ]
    else:
        mark = "#" * (system == "d2l")
        rows = [["Last Name", "First Name", "Username", "OrgDefinedId" if mark else "Student ID"]]
        rows += [[p.last, p.first, f"{mark}u_{p.number}", f"{mark}S{p.number}"] for p in pupils]
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


COMMENT = "- good,  but\r\nsee me "


def download_of(tmp_path, system, pupils, luck):
    files = {
        path_of(system, pupil, file, pupils): content
        for pupil in pupils
        for file, content in pupil.files.items()
    }
    return files, folder_of(tmp_path, luck.choice([files, {"all.zip": zipped(files)}]))


def imported(tmp_path, system):
    """The grade by each student's number in the system."""
    if "canvas" in system and (file := tmp_path / "g-canvas.csv").exists():
        return {int(row[1]): float(row[3]) for row in rows_of(file)[2:]}
    if "moodle" in system and (file := tmp_path / "g-moodle.csv").exists():
        rows = list(csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))[1:]
        assert {row[-1] for row in rows} == {COMMENT}
        at = 3 if "german" in system else 4
        return {int(row[0][-2:]): float(row[at].replace(",", ".")) for row in rows if row[at]}
    return {}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_students_known_mark_is_on_their_own_row(tmp_path, system, seed):
    luck = Random(f"{system} {seed}")
    pupils = random_class(luck)
    if system == "german moodle":  # nothing in an anonymous sheet says who a group's members are
        pupils = [p._replace(fate="plain") if p.fate == "group" else p for p in pupils]
    _, download = download_of(tmp_path, system, pupils, luck)
    book = grade(
        download,
        roster=file_of(tmp_path, "r.csv", roster_of(system, pupils)),
        assignment="Week 3" if "canvas" in system else None,
    )
    book.write(tmp_path / "g.csv")
    totals = book.table["Total"].fillna(-1).tolist()
    assert totals[: len(pupils)] == [pupil.mark or -1 for pupil in pupils]
    assert set(totals[len(pupils) :]) <= {-1}
    if "canvas" in system or "moodle" in system:
        assert imported(tmp_path, system) == {p.number: p.mark * 12 / 6 for p in pupils if p.mark}
    if "canvas" in system:
        late = [status == "late" for status in book.table["Status"][: len(pupils)]]
        assert late == [pupil.fate == "late" for pupil in pupils]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("system", ["canvas", "anonymous canvas", "moodle", "german moodle"])
def test_everybody_who_handed_in_is_imported_with_their_mark_or_is_listed(tmp_path, system, seed):
    luck = Random(f"{seed} {system}")
    pupils = random_class(luck)
    _, download = download_of(tmp_path, system, pupils, luck)
    roster = file_of(tmp_path, "r.csv", roster_of(system, luck.sample(pupils, 12)))
    has_roster = seed % 3 or "moodle" in system
    book = grade(download, roster=roster if has_roster else None, out_of=12)
    book.write(tmp_path / "g.csv")
    grades, listed = imported(tmp_path, system), "\n".join(book.problems["File"])
    for pupil in pupils:
        paths = [path_of(system, pupil, file, pupils) for file in pupil.files]
        if not any(path in listed for path in paths):
            assert grades.get(pupil.number) == (pupil.mark * 2 if paths else None)
