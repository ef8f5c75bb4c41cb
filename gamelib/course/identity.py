"""Who a student is, and the luck that fixes their own numbers."""

from dataclasses import dataclass
from hashlib import sha256

from gamelib.core.luck import Luck
from gamelib.storage.profiles import Profile, folded

STAND_INS = 500


@dataclass(frozen=True)
class Student(Profile):
    """A student who has not signed in has an empty `id` and `course`."""

    @property
    def luck(self) -> Luck:
        """Fixed by the course code and the ID."""
        return _luck_of(*self.key)

    @property
    def stamp(self) -> str:
        """Goes with each answer, to say whose numbers it was given for."""
        return sha256("\n".join(("stamp", *self.key)).encode()).hexdigest()[:12]

    @property
    def class_luck(self) -> Luck:
        """Fixed by the course code alone, for what the whole class shares."""
        return _luck_of(folded(self.course))


class StandIn(Student):
    """One of the made-up students whose numbers a sealed plan deals to its class."""

    @classmethod
    def at(cls, place: int, plan: str) -> "StandIn":
        return cls("Student", str(place), sha256(plan.encode()).hexdigest()[:16])

    @property
    def place(self) -> int:
        return int(self.id)


def stand_in(student: Student, plan: str) -> StandIn:
    """The same for all of a plan's exercises, so that they may share their numbers."""
    if isinstance(student, StandIn):
        return student
    return StandIn.at(student.luck.integer(0, STAND_INS - 1, f"sealed {plan}"), plan)


def _luck_of(*words: str) -> Luck:
    return Luck.from_seed(int.from_bytes(sha256("\n".join(words).encode()).digest()[:8], "big"))
