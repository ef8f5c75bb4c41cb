"""Who a student is, and the luck that fixes their own numbers."""

from dataclasses import dataclass
from hashlib import sha256

from gamelib.core.luck import Luck
from gamelib.storage.profiles import Profile, folded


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


def _luck_of(*words: str) -> Luck:
    return Luck.from_seed(int.from_bytes(sha256("\n".join(words).encode()).digest()[:8], "big"))
