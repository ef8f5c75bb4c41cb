"""Deciding whose each hand-in is, so that no file can take another student's place."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from gamelib.course.grading.downloads import Sender
from gamelib.course.grading.marking import Mark, Paper
from gamelib.course.grading.roster import Enrolled, Roster, name_key
from gamelib.course.identity import Student
from gamelib.storage.profiles import folded


class Ground(IntEnum):
    """Why a hand-in is taken to be a certain student's, the best reason first."""

    UPLOADER = 0
    ID_AND_NAME = 1
    NAME = 2
    ID_ALONE = 3


@dataclass
class Seat:
    """One row of the gradebook: a person, and every file of theirs."""

    papers: list[Paper] = field(default_factory=list)
    enrolled: Enrolled | None = None

    @property
    def readable(self) -> list[Paper]:
        return sorted((paper for paper in self.papers if paper.student), key=lambda p: p.saved_at)

    @property
    def student(self) -> Student | None:
        return self.readable[-1].student if self.readable else None

    @property
    def sender(self) -> Sender | None:
        return next((paper.sender for paper in self.papers if paper.sender), None)

    @property
    def name(self) -> str:
        moodle = self.sender if self.sender and self.sender.lms == "moodle" else None
        known = self.enrolled or moodle or self.student or self.sender
        return known.name if known else ""

    @property
    def marks(self) -> dict[tuple[str, str], Mark]:
        """A right answer in any of the student's files counts: they may have used two laptops."""
        every = [item for paper in self.readable for item in paper.marks.items()]
        return dict(sorted(every, key=lambda item: item[1].right))


def seat(papers: Iterable[Paper], roster: Roster | None, course: str | None) -> list[Seat]:
    """Group papers by person, match them to the roster, and note on each what is amiss."""
    by_person: dict[object, Seat] = defaultdict(Seat)
    for paper in papers:
        # The LMS knows who uploaded a file. Without it, the ID and the name must both agree.
        if paper.sender:
            by_person[paper.sender[:2]].papers.append(paper)
        elif paper.student:
            who = paper.student
            by_person[folded(who.id), name_key(who.name) or who.name].papers.append(paper)
    seats = list(by_person.values())
    _note_repeats(seats)
    _note_other_courses(seats, course)
    if roster is None:
        return sorted(seats, key=lambda each: each.name.casefold())
    return _by_roster(seats, roster)


def _note_repeats(seats: list[Seat]) -> None:
    claims = Counter(folded(each.student.id) for each in seats if each.student)
    for each in seats:
        if each.student is None:
            continue
        *earlier, latest = each.readable
        for paper in earlier:
            paper.problems.append(f"it repeats {latest.file}. A right answer in either counts.")
        if not each.student.id:
            latest.problems.append("its student never signed in with an ID.")
        elif claims[folded(each.student.id)] > 1:
            latest.problems.append(f"somebody else also gives the ID {each.student.id}.")


def _note_other_courses(seats: list[Seat], course: str | None) -> None:
    signed = [(p, p.student) for each in seats for p in each.papers if p.student and p.student.id]
    usual = Counter(folded(student.course) for _, student in signed).most_common(1)
    expected = folded(course) if course else usual[0][0] if usual else ""
    for paper, student in signed:
        if folded(student.course) != expected:
            paper.problems.append(
                f"its course code is {student.course}, unlike the class's. It was marked on the "
                "numbers that this code gives."
            )


class _Register:
    """The roster, looked up by anything that might name a student."""

    def __init__(self, roster: Roster) -> None:
        self._lms = roster.lms
        self._index: dict[tuple[str, object], list[Enrolled]] = defaultdict(list)
        for each in roster.students:
            codes = {folded(code) for code in (each.id, each.login, each.login.split("@")[0])}
            keys = [("number", each.number), ("name", name_key(each.name))]
            for key in (*keys, ("letters", _letters(each.name)), *(("id", c) for c in codes)):
                self._index[key].append(each)

    def only(self, kind: str, key: object) -> Enrolled | None:
        found = self._index.get((kind, key), []) if key else []
        return found[0] if len(found) == 1 else None

    def claim(self, each: Seat) -> tuple[Ground, Enrolled | None]:
        sender, student = each.sender, each.student
        if sender and sender.lms == self._lms:
            return Ground.UPLOADER, self.only("number", sender.number)
        if sender and (uploader := self.only("letters", _letters(sender.name))):
            return Ground.UPLOADER, uploader
        by_name = self.only("name", name_key(each.name))
        by_id = self.only("id", folded(student.id)) if student else None
        if by_id and by_name in (by_id, None):
            agrees = name_key(by_id.name) & name_key(each.name)
            return Ground.ID_AND_NAME if agrees else Ground.ID_ALONE, by_id
        return Ground.NAME, by_name


def _letters(name: str) -> str:
    """Canvas runs a name together, last name first, so only its letters can be compared."""
    return "".join(sorted("".join(name_key(name))))


def _by_roster(seats: list[Seat], roster: Roster) -> list[Seat]:
    register, strangers = _Register(roster), []
    placed = {enrolled: Seat(enrolled=enrolled) for enrolled in roster.students}
    claims = sorted(((register.claim(each), each) for each in seats), key=lambda claim: claim[0][0])
    for (ground, enrolled), each in claims:
        taken = enrolled and placed[enrolled].papers
        # Two uploaders are two people, whatever their files say.
        if enrolled is None or (taken and (ground is Ground.ID_ALONE or each.sender)):
            strangers.append(each)
            each.papers[-1].problems.append("its student cannot be found on the roster.")
            continue
        placed[enrolled].papers += each.papers
        if ground is Ground.ID_ALONE:
            each.papers[-1].problems.append(f"its ID is {enrolled.name}'s, but its name is not.")
        for paper in each.readable:
            _check_identity(paper, enrolled, register)
    return [*placed.values(), *strangers]


def _check_identity(paper: Paper, enrolled: Enrolled, register: _Register) -> None:
    student = paper.student
    if not student:
        return
    lookup = ("id", folded(student.id)) if enrolled.id else ("name", name_key(student.name))
    if (owner := register.only(*lookup)) == enrolled:
        return
    # A slip of the finger may give a classmate's ID, but not their name as well.
    if owner and name_key(student.name) == name_key(owner.name) != name_key(enrolled.name):
        paper.marks = {key: mark for key, mark in paper.marks.items() if not mark.personal}
        paper.problems.append(
            f"it is {owner.name}'s hand-in, so its answers to personal numbers do not count."
        )
    elif enrolled.id:
        given = student.id or "(none)"
        paper.problems.append(f"it gives the ID {given}, where the roster has {enrolled.id}.")
