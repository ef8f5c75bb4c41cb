"""Deciding whose each hand-in is, so that no file can take another student's place."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from gamelib.course.marking import Mark, Paper
from gamelib.course.roster import Enrolled, Roster, name_key
from gamelib.course.student import Student, folded
from gamelib.course.submissions import Sender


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


def _by_roster(seats: list[Seat], roster: Roster) -> list[Seat]:
    index: dict[tuple[str, object], list[Enrolled]] = defaultdict(list)
    for listed in roster.students:
        index["number", listed.number].append(listed)
        index["name", name_key(listed.name)].append(listed)
        for code in {folded(c) for c in (listed.id, listed.login, listed.login.split("@")[0])}:
            index["id", code].append(listed)

    def only(kind: str, key: object) -> Enrolled | None:
        found = index.get((kind, key), []) if key else []
        return found[0] if len(found) == 1 else None

    def claim(each: Seat) -> tuple[int, Enrolled | None]:
        """Whom this seat may be, and on how weak a ground: 0 is the LMS's own word."""
        sender, student = each.sender, each.student
        if sender and sender.lms == roster.lms:
            return 0, only("number", sender.number)
        by_name = only("name", name_key(each.name))
        by_id = only("id", folded(student.id)) if student else None
        if by_id and by_name in (by_id, None):
            shares_a_word = name_key(by_id.name) & name_key(each.name)
            return (1 if by_name else 2 if shares_a_word else 4), by_id
        return 3, by_name

    placed = {enrolled: Seat(enrolled=enrolled) for enrolled in roster.students}
    strangers = []
    for (ground, enrolled), each in sorted(((claim(s), s) for s in seats), key=lambda c: c[0][0]):
        if enrolled is None or (placed[enrolled].papers and ground == 4):
            strangers.append(each)
            each.papers[-1].problems.append("its student is not on the roster.")
            continue
        placed[enrolled].papers += each.papers
        student = each.student
        if ground == 4:
            each.papers[-1].problems.append(
                f"by its ID it is {enrolled.name}'s, but not by its name."
            )
        elif student and enrolled.id and only("id", folded(student.id)) != enrolled:
            each.readable[-1].problems.append(
                f"it gives the ID {student.id or '(none)'}, where the roster has {enrolled.id}."
            )
    return [*placed.values(), *strangers]
