"""The class's marks, from its download to the files that are written."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelib.base.errors import BadFile, quoted
from gamelib.base.files import Source
from gamelib.course.grading import systems
from gamelib.course.grading.copies import note_copies
from gamelib.course.grading.downloads import Submission, submissions
from gamelib.course.grading.imports import Imports, canvas_column, canvas_number, imports
from gamelib.course.grading.marking import Paper, mark, plans_from
from gamelib.course.grading.ownership import Seat, seat
from gamelib.course.grading.roster import Roster, read_roster
from gamelib.course.grading.spreadsheets import write_together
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
    assignment: str | None = None,
    out_of: float | None = None,
    workers: Workers = "all",
) -> "Gradebook":
    """Mark a folder or a zip of hand-ins: a point for each exercise.

    `lessons` are those that count: by default, all that anybody has answered. `plans` are Python
    files with lessons of your own. A bad hand-in is listed in `problems`, and stops nothing.
    The file for Canvas fills `assignment`, on the scale that the roster gives it or `out_of`.
    """
    if out_of is not None and not (isinstance(out_of, int | float) and 0 < out_of < math.inf):
        raise ValueError(f"--out-of must be a number above 0, not {quoted(out_of)}.")
    plan_files = tuple(Path(file).resolve() for file in plans)
    known = plans_from(plan_files)
    names = [lessons] if isinstance(lessons, str) else lessons
    wanted = sorted({name if name in known else find_plan(name).name for name in names} or known)
    enrolled = read_roster(roster) if roster else None
    if enrolled and out_of and enrolled.maximum not in (None, out_of):
        raise ValueError(f"The worksheet is out of {enrolled.maximum:g}, unlike --out-of.")
    if assignment:  # refused, if it must be, before the class is marked
        canvas_column(enrolled, assignment, out_of, "", 0)

    papers = _with_uploads(_marked(handins, plan_files, wanted, workers), enrolled)
    answered = {lesson for paper in papers for lesson, _ in paper.marks}
    counted = [known[name] for name in wanted if names or name in answered]
    seats = seat(papers, enrolled, course)
    note_copies(seats)

    most = _most(counted)
    shares = {each: sum(_points(each, counted)) / (most or 1) for each in seats if each.readable}
    unknown = sum(any(paper.has_unknown_lesson for paper in each.papers) for each in shares)
    withheld = ""
    if not answered:
        withheld = "nobody has answered a lesson that counts (see --lesson and --plan)"
    elif not names and 2 * unknown > len(shares):
        withheld = "most hand-ins have work on an unknown lesson (add --plan, or --lesson)"
    title = counted[0].name if len(counted) == 1 else "gamelib"
    column = canvas_column(enrolled, assignment, out_of, title, most)
    made = imports(shares, enrolled, column, withheld)
    if out_of and not made.sheets:
        made.notes.append("--out-of scales only an import file, and there is none.")
    return Gradebook(counted, seats, papers, enrolled, made)


def _marked(
    handins: Source, plan_files: tuple[Path, ...], wanted: list[str], workers: Workers
) -> list[Paper]:
    def mark_all(files: list[Submission]) -> list[Paper]:
        return [mark(file, plans_from(plan_files), wanted) for file in files]

    tasks = _in_lots(submissions(handins))
    first = list(islice(tasks, 4))
    if not first:
        raise BadFile(handins, "it holds no files.")
    # Starting workers takes longer than marking a small class does.
    marked = results_in_order(mark_all, chain(first, tasks), None, workers if first[3:] else 1)
    with closing(marked):
        return list(chain.from_iterable(marked))


def _in_lots(files: Iterator[Submission]) -> Iterator[list[Submission]]:
    while lot := list(islice(files, _FILES_PER_TASK)):
        yield lot


def _with_uploads(papers: list[Paper], roster: Roster | None) -> list[Paper]:
    """The papers with their senders, and without the receipts that a system adds."""
    users = {each.number for each in roster.students} if roster else set()
    uploads = systems.uploads_in(
        {paper.file: paper.student.key if paper.student else None for paper in papers},
        users if roster and roster.system == "Canvas" else (),
    )
    for paper in papers:
        paper.upload = uploads.get(paper.file)
        if not paper.upload and any(systems.claims(paper.file.rpartition("/")[2])):
            paper.problems.append(
                "its name looks like Canvas's, but the download does not, so the name was ignored."
            )
    kept = [p for p in papers if p.student or not systems.is_paperwork(p.file, uploads)]
    # A receipt is all that shows an attempt with no file.
    heard = {None, *(paper.upload for paper in kept)}
    return [*kept, *(paper for paper in papers if paper.upload not in heard)]


def _points(each: Seat, plans: list[Plan]) -> list[int]:
    right = [lesson for (lesson, _), mark in each.marks.items() if mark.right]
    return [right.count(plan.name) for plan in plans]


def _most(plans: list[Plan]) -> int:
    return sum(len(plan.exercises) for plan in plans)


@dataclass(frozen=True, repr=False)
class Gradebook:
    """`plans` are the lessons that count, and `seats` the students with their marked files."""

    plans: list[Plan]
    seats: list[Seat]
    _papers: list[Paper]
    _roster: Roster | None
    _imports: Imports

    @property
    def out_of(self) -> int:
        return _most(self.plans)

    @property
    def table(self) -> "DataFrame":
        """A row for each student."""
        return _as_table(self._grade_rows())

    @property
    def problems(self) -> "DataFrame":
        """A row for each thing that is amiss with a file."""
        return _as_table(self.problem_rows())

    def write(self, path: Source) -> list[Path]:
        """Write the grades, the problems and any import file: all of them, or none.

        An import file from an earlier run that this one does not replace gets `.old` on its name.
        """
        out = Path(path).expanduser()
        sheets = {"": self._grade_rows(), "-problems": self.problem_rows(), **self._imports.sheets}
        files = {out.with_stem(out.stem + end): rows for end, rows in sheets.items()}
        roster = self._roster.path.resolve() if self._roster else None
        if any(file.resolve() == roster for file in files):
            raise ValueError(f"That would replace the roster, {roster}. Choose another --out.")
        earlier = (out.with_stem(out.stem + end) for end in ("-canvas", "-moodle"))
        write_together(files, [f for f in earlier if f not in files and f.resolve() != roster])
        return list(files)

    def problem_rows(self) -> list[list[Any]]:
        """The problems as plain rows, under their headings."""
        names = {id(paper): each.name for each in self.seats for paper in each.papers}
        listed = (
            [paper.file, names.get(id(paper), ""), problem[0].upper() + problem[1:]]
            for paper in self._papers
            for problem in paper.problems
        )
        return [["File", "Student", "Problem"], *listed]

    def _grade_rows(self) -> list[list[Any]]:
        who = ["Student", "ID", "Section", "Student ID", "Status"]
        extras = ["Total", "Out of", "Predictions", "Games finished", "Saved (UTC)", "Problems"]
        rows: list[list[Any]] = [[*who, *(plan.name for plan in self.plans), *extras]]
        for each in self.seats:
            student_id = (each.enrolled and each.enrolled.id) or (each.student and each.student.id)
            points, readable = _points(each, self.plans), each.readable
            rows.append(
                [
                    each.name,
                    canvas_number(each, self._roster) or student_id or "",
                    each.enrolled.section if each.enrolled else "",
                    student_id or "",
                    self._status(each),
                    *(points if readable else [None] * len(points)),
                    sum(points) if readable and points else None,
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
        sent_late = all(paper.upload and paper.upload.late for paper in each.readable)
        return "late" if sent_late or (each.enrolled and each.enrolled.late) else "graded"

    def __repr__(self) -> str:
        statuses = [self._status(each) for each in self.seats]
        counts = ", ".join(f"{statuses.count(status)} {status}" for status in sorted(set(statuses)))
        problems = sum(len(paper.problems) for paper in self._papers)
        simulated = " This class is simulated." if any(p.simulated for p in self._papers) else ""
        summary = (
            f"Files: {len(self._papers):,}. Students: {counts or 'none'}. Problems: {problems}. "
            f"Marks are out of {self.out_of}.{simulated}"
        )
        return "\n".join([summary, *self._imports.notes])


def _as_table(rows: Iterable[list[Any]]) -> "DataFrame":
    from gamelib.base.tables import Table

    headings, *body = rows
    return Table(body, columns=headings).convert_dtypes()
