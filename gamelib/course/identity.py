"""Who a student is, and the luck that fixes their own numbers."""

import json
import unicodedata
from dataclasses import asdict, dataclass
from hashlib import sha256

from gamelib.base.errors import BadFile, quoted
from gamelib.base.files import parse_document, read_text, write_atomically
from gamelib.core.luck import Luck
from gamelib.storage.profiles import Profile

_FORMAT = "gamelib-student"
_VERSION = 1
_LONGEST_CODE = 60


def folded(code: str) -> str:
    """An ID or a course code as it is compared: no spaces, no letter case, no leading zeros."""
    # Spreadsheets drop the zeros from a roster's 00123.
    bare = "".join(unicodedata.normalize("NFKC", code).casefold().split())
    return bare.lstrip("0") or bare[:1]


@dataclass(frozen=True)
class Student:
    """A student who has not signed in has an empty `id` and `course`."""

    name: str
    id: str = ""
    course: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", Profile(self.name).name)
        for field, what in (("id", "student ID"), ("course", "course code")):
            value = getattr(self, field)
            code = " ".join(str(value).split())
            if (
                not isinstance(value, str | int)
                or len(code) > _LONGEST_CODE
                or not code.isprintable()
            ):
                raise ValueError(f"A {what} is a short line of text, not {quoted(value)}.")
            object.__setattr__(self, field, code)

    @property
    def key(self) -> tuple[str, str]:
        return folded(self.course), folded(self.id)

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


def student_of(profile: Profile) -> Student:
    path = profile.folder / "student.json"
    if not path.exists():
        return Student(profile.name)
    document = parse_document(read_text(path), path, _FORMAT, "a gamelib student", _VERSION)
    try:
        return Student(profile.name, document["id"], document["course"])
    except (KeyError, ValueError):
        raise BadFile(path, "it is damaged: it has no ID or no course code.") from None


def remember(student: Student) -> None:
    document = {"format": _FORMAT, "version": _VERSION, **asdict(student)}
    write_atomically(Profile(student.name).folder / "student.json", json.dumps(document) + "\n")
