"""The hand-in: one JSON file with a student's work on every lesson, and no marks or code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from gamelib.base.errors import BadFile
from gamelib.base.files import (
    Source,
    first_problem,
    home,
    parse_document,
    read_text,
    write_atomically,
)
from gamelib.core.kind import find_kind
from gamelib.core.luck import MAX_SEED
from gamelib.course.identity import Student
from gamelib.storage.profiles import Profile
from gamelib.storage.save_format import SaveFile, plain

FORMAT = "gamelib-handin"
VERSION = 1
FILE_NAME = "handin.json"
MAX_BYTES = 8 * 2**20
MOST_GAMES = 10
MOST_MOVES = 20_000


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Answer(_Part):
    """The right answer once there has been one, and until then the latest."""

    answer: Any
    tries: int = Field(default=1, ge=0, le=10**6)
    stamp: str | None = Field(default=None, max_length=64)
    """That of the student who gave it. The first release wrote none."""


class Work(_Part):
    """What a student did in one lesson."""

    predictions: dict[str, float | str] = {}
    answers: dict[str, Answer] = {}
    hints: list[str] = []
    reveals: list[str] = []


class Played(_Part):
    """Enough to play a game again. `rules` has only those that differ from the defaults."""

    seed: int = Field(ge=0, le=MAX_SEED)
    rules: dict[str, Any]
    setup: Any
    moves: list[str] = Field(max_length=MOST_MOVES)
    outcome: str | int | None
    practice: bool


class HandIn(_Part):
    format: Literal["gamelib-handin"] = "gamelib-handin"
    version: int = VERSION
    student: Student
    saved_at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    simulated: bool = False
    lessons: dict[str, Work] = {}
    games: dict[str, list[Played]] = {}

    def work(self, lesson: str) -> Work:
        return self.lessons.setdefault(lesson, Work())

    def take_games(self, game: str, latest: list[Played]) -> None:
        """A finished game stays in, though it was played under another name, such as Guest."""
        seeds = {each.seed for each in latest}
        earlier = self.games.get(game, ())
        kept = [each for each in earlier if each.outcome is not None and each.seed not in seeds]
        if latest:
            self.games[game] = [*kept, *latest][:MOST_GAMES]

    def text(self) -> str:
        fields = self.model_dump(mode="json")
        for work in fields["lessons"].values():
            for answer in work["answers"].values():
                if answer["stamp"] is None:
                    del answer["stamp"]
        lines = (
            f' "{name}": {json.dumps(value, separators=(",", ":"))}'
            for name, value in fields.items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_handin(text: str, source: Source) -> HandIn:
    document = parse_document(text, source, FORMAT, "a gamelib hand-in", VERSION)
    try:
        return HandIn.model_validate(document)
    except ValidationError as error:
        raise BadFile(source, f"it is damaged ({first_problem(error)}).") from None


def games_to_hand_in(profile: Profile, game: str) -> list[Played]:
    """A player's first finished games, and then the unfinished ones if there is room."""
    saves = [
        save for _, save in reversed(profile.shelf(game).games) if len(save.moves) <= MOST_MOVES
    ]
    saves.sort(key=lambda save: save.outcome is None)
    return list(map(played, saves[:MOST_GAMES]))


def played(save: SaveFile) -> Played:
    rules_type = find_kind(save.game).rules_type
    defaults = plain(rules_type(), rules_type)
    return Played(
        seed=save.seed,
        rules={name: value for name, value in save.rules.items() if value != defaults.get(name)},
        setup=save.setup,
        moves=save.moves,
        outcome=save.outcome,
        practice=save.record.practice,
    )


class Folder:
    """Where one student's hand-in is kept. Two kernels may write to it at once."""

    def __init__(self, student: Student) -> None:
        self.student = student
        who = "\n".join(student.key) if student.id else student.name.casefold()
        self.path = home() / "handins" / sha256(who.encode()).hexdigest()[:16] / FILE_NAME

    def read(self) -> HandIn:
        if not self.path.exists():
            return HandIn(student=self.student)
        return parse_handin(read_text(self.path, MAX_BYTES), self.path)

    @contextmanager
    def editing(self) -> Iterator[HandIn]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), timeout=20):
            handin = self.read()
            yield handin
            handin.student, handin.saved_at = self.student, datetime.now(UTC)
            write_atomically(self.path, handin.text())

    def set_aside(self, why: str) -> Path:
        """Move the hand-in out of the way, whole, so that a new one can begin."""
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        return self.path.rename(self.path.with_name(f"{why}-{stamp}.json"))
