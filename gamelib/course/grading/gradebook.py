"""The class's marks, and the files that carry them back to an LMS."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelib.base.errors import BadFile
from gamelib.base.files import Source
from gamelib.course.grading.downloads import Submission, submissions
from gamelib.course.grading.marking import Paper, mark, plans_from
from gamelib.course.grading.ownership import Seat, seat
from gamelib.course.grading.roster import Roster, read_roster
from gamelib.course.grading.spreadsheets import write_csv
from gamelib.course.lessons import find_plan
from gamelib.course.plan import Plan
from gamelib.simulation.workers import Workers, results_in_order

if TYPE_CHECKING:
    from pandas import DataFrame

_FILES_PER_TASK = 20


def grade(
    handins: Source,
    *,
    roster: Source | None = None,
    lessons: Sequence[str] = (),
    course: str | None = None,
    plans: Sequence[Source] = (),
    workers: Workers = "all",
) -> "Gradebook":
    """Mark a folder or a zip of hand-ins: a point for each exercise.

    `lessons` are those that count: by default, all that anybody has answered. `plans` are Python
    files with lessons of your own. A bad hand-in is listed in `problems`, and stops nothing.
    """
    plan_files = tuple(Path(file).resolve() for file in plans)
    known = plans_from(plan_files)
    names = [lessons] if isinstance(lessons, str) else lessons
    wanted = sorted({name if name in known else find_plan(name).name for name in names} or known)
    enrolled = read_roster(roster) if roster else None

    def mark_all(files: list[Submission]) -> list[Paper]:
        return [mark(file, plans_from(plan_files), wanted) for file in files]

    tasks = _in_lots(submissions(handins))
    first = list(islice(tasks, 4))
    if not first:
        raise BadFile(handins, "it holds no files.")
    # Starting workers takes longer than marking a small class does.
    marked = results_in_order(mark_all, chain(first, tasks), None, workers if first[3:] else 1)
    with closing(marked):
        papers = list(chain.from_iterable(marked))
    answered = {lesson for paper in papers for lesson, _ in paper.marks}
    counted = [known[name] for name in wanted if names or name in answered]
    return Gradebook(counted, seat(papers, enrolled, course), papers, enrolled)


def _in_lots(files: Iterator[Submission]) -> Iterator[list[Submission]]:
    while lot := list(islice(files, _FILES_PER_TASK)):
        yield lot


@dataclass(frozen=True, repr=False)
class Gradebook:
    _plans: list[Plan]
    _seats: list[Seat]
    _papers: list[Paper]
    _roster: Roster | None

    @property
    def out_of(self) -> int:
        return sum(len(plan.exercises) for plan in self._plans)

    @property
    def table(self) -> "DataFrame":
        """A row for each student."""
        return _as_table(self._grade_rows())

    @property
    def problems(self) -> "DataFrame":
        """A row for each thing that is amiss with a file."""
        return _as_table(self._problem_rows())

    def write(self, path: Source) -> list[Path]:
        """Write the grades, and beside them the problems and any file for Canvas or Moodle."""
        out = Path(path).expanduser()
        sheets = {"": self._grade_rows(), "-problems": self._problem_rows()}
        if any(self._canvas_number(each) for each in self._seats):
            sheets["-canvas"] = self._canvas_rows()
        if self._roster and self._roster.lms == "moodle":
            sheets["-moodle"] = self._moodle_rows(self._roster)
        return [write_csv(out.with_stem(out.stem + end), rows) for end, rows in sheets.items()]

    def _points(self, each: Seat) -> list[int]:
        right = [lesson for (lesson, _), mark in each.marks.items() if mark.right]
        return [right.count(plan.name) for plan in self._plans]

    def _grade_rows(self) -> list[list[Any]]:
        who = ["Student", "ID", "Section", "Student ID", "Status"]
        extras = ["Total", "Out of", "Predictions", "Games finished", "Saved (UTC)", "Problems"]
        rows: list[list[Any]] = [[*who, *(plan.name for plan in self._plans), *extras]]
        for each in self._seats:
            student_id = (each.enrolled and each.enrolled.id) or (each.student and each.student.id)
            points, readable = self._points(each), each.readable
            rows.append(
                [
                    each.name,
                    self._canvas_number(each) or student_id or "",
                    each.enrolled.section if each.enrolled else "",
                    student_id or "",
                    self._status(each),
                    *(points if readable else [None] * len(points)),
                    sum(points) if readable else None,
                    self.out_of,
                    len({name for paper in readable for name in paper.predictions}),
                    len({game for paper in readable for game in paper.outcomes}),
                    readable[-1].saved_at if readable else "",
                    sum(len(paper.problems) for paper in each.papers),
                ]
            )
        return rows

    def _status(self, each: Seat) -> str:
        if not each.readable:
            return "unreadable" if each.papers else "missing"
        if self._roster and not each.enrolled:
            return "not on the roster"
        sent_late = all(paper.sender and paper.sender.late for paper in each.readable)
        return "late" if sent_late or (each.enrolled and each.enrolled.late) else "graded"

    def _problem_rows(self) -> list[list[Any]]:
        names = {id(paper): each.name for each in self._seats for paper in each.papers}
        listed = (
            [paper.file, names.get(id(paper), ""), problem[0].upper() + problem[1:]]
            for paper in self._papers
            for problem in paper.problems
        )
        return [["File", "Student", "Problem"], *listed]

    def _canvas_number(self, each: Seat) -> str:
        if each.enrolled and self._roster and self._roster.lms == "canvas":
            return each.enrolled.number
        return each.sender.number if each.sender and each.sender.lms == "canvas" else ""

    def _canvas_rows(self) -> list[list[Any]]:
        title = self._plans[0].name if len(self._plans) == 1 else "gamelib"
        rows: list[list[Any]] = [
            ["Student", "ID", "Section", title],
            ["Points Possible", "", "", self.out_of],
        ]
        for each in self._seats:
            # An empty cell would erase a grade that is already there, so such rows are left out.
            if each.readable and (number := self._canvas_number(each)):
                section = each.enrolled.section if each.enrolled else ""
                rows.append([each.name, number, section, sum(self._points(each))])
        return rows

    def _moodle_rows(self, worksheet: Roster) -> list[list[Any]]:
        width = len(worksheet.rows[worksheet.heading_row])
        rows: list[list[Any]] = [[*row, *[""] * (width - len(row))] for row in worksheet.rows]
        grade_at, most_at = worksheet.column("grade"), worksheet.column("maximumgrade")
        for each in self._seats:
            if each.enrolled and each.readable and grade_at is not None and self.out_of:
                row = rows[each.enrolled.row]
                most = "" if most_at is None else row[most_at]
                row[grade_at] = _on_moodles_scale(sum(self._points(each)), self.out_of, most)
        return [row for row in rows[worksheet.heading_row :] if any(row)]

    def __repr__(self) -> str:
        statuses = [self._status(each) for each in self._seats]
        counts = ", ".join(f"{statuses.count(status)} {status}" for status in sorted(set(statuses)))
        problems = sum(len(paper.problems) for paper in self._papers)
        simulated = " This class is simulated." if any(p.simulated for p in self._papers) else ""
        return (
            f"Files: {len(self._papers):,}. Students: {counts or 'none'}. Problems: {problems}. "
            f"Marks are out of {self.out_of}.{simulated}"
        )


def _on_moodles_scale(points: int, out_of: int, most: str) -> str:
    """Points as a share of the worksheet's maximum, with the decimal mark that it uses."""
    scale = float(most.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", most) else out_of
    return f"{points / out_of * scale:.2f}".replace(".", "," if "," in most else ".")


def _as_table(rows: Iterable[list[Any]]) -> "DataFrame":
    from gamelib.base.tables import Table

    headings, *body = rows
    return Table(body, columns=headings).convert_dtypes()
