"""All that a room has been told, in memory and in its folder."""

import secrets
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from gamelib.base.errors import BadFile, quoted
from gamelib.base.files import first_problem, parse_document, read_text, write_atomically
from gamelib.course.plan import Plan
from gamelib.course.room.news import News

FORMAT = "gamelib-room"
MOST_STUDENTS = 5000


class Settings(BaseModel):
    format: str = FORMAT
    version: int = 1
    join: str = Field(default_factory=lambda: secrets.token_hex(10), pattern="^[0-9a-f]{16,}$")
    projector: str = Field(default_factory=lambda: secrets.token_hex(16), pattern="^[0-9a-f]{16,}$")
    revealed: dict[str, dict[str, float | str]] = {}
    """By lesson and panel, the truths that are on show."""


def settings_in(folder: Path) -> Settings:
    """A room's secrets are made once, so its links outlive a restart."""
    file = folder / "room.json"
    if not file.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _write(Settings(), folder)
    try:
        return Settings(**parse_document(read_text(file), file, FORMAT, "a gamelib room", 1))
    except ValidationError as error:
        raise BadFile(file, f"it is damaged ({first_problem(error)}).") from None


def _write(settings: Settings, folder: Path) -> None:
    write_atomically(folder / "room.json", settings.model_dump_json(indent=1))
    (folder / "room.json").chmod(0o600)


class Records:
    """`news` is by lesson and student, in order of arrival. Each change is first put on disk."""

    def __init__(self, folder: Path, plans: Mapping[str, Plan]) -> None:
        self.folder, self.plans, self.settings = folder, plans, settings_in(folder)
        self._lock = FileLock(folder / ".lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise ValueError(f"A room is open in {folder} already.") from None
        self.news: defaultdict[str, dict[str, News]] = defaultdict(dict)
        self.students: set[str] = set()
        self.strangers: set[str] = set()
        """Those who have sent a lesson that this room does not have."""
        self._journal = (folder / "news.jsonl").open("a+b", buffering=0)
        self._journal.seek(0)
        for line in self._journal.read().splitlines():
            with suppress(ValidationError):  # a crash may have cut it short; it is sent again
                self._remember(self._merged(News.model_validate_json(line)))

    def add(self, news: News) -> None:
        if news.who not in self.students and len(self.students) >= MOST_STUDENTS:
            raise ValueError(f"This room is full: it holds {MOST_STUDENTS:,} students.")
        if not (plan := self.plans.get(news.lesson)):
            if len(self.strangers) < MOST_STUDENTS:
                self.strangers.add(news.who)
            raise ValueError(f"This room does not have the lesson {quoted(news.lesson)}.")
        merged = self._merged(news.model_copy(update=_what_the_plan_knows(news, plan)))
        if merged != self.news[news.lesson].get(news.who):
            line = b"\n" + merged.model_dump_json().encode()
            if self._journal.write(line) != len(line):
                raise OSError("The disk is full.")
            self._remember(merged)

    def set_truth(self, lesson: str, panel: str, truth: float | str | None) -> None:
        changed = self.settings.model_copy(deep=True)
        shown = changed.revealed.setdefault(lesson, {})
        if truth is None:
            shown.pop(panel, None)
        else:
            shown[panel] = truth
        _write(changed, self.folder)
        self.settings = changed

    def close(self) -> None:
        self._journal.close()
        self._lock.release()

    def _merged(self, news: News) -> News:
        return news.after(self.news[news.lesson].get(news.who, news))

    def _remember(self, news: News) -> None:
        lesson = self.news[news.lesson] = self.news.pop(news.lesson)  # the busiest comes last
        lesson[news.who] = news
        self.students.add(news.who)


def _what_the_plan_knows(news: News, plan: Plan) -> dict[str, Any]:
    """So nothing that a student makes up is kept, or can reach the projector."""
    names, guesses = {exercise.name for exercise in plan.exercises}, {}
    for prediction in plan.predictions:
        if prediction.name in news.guesses:
            guess = news.guesses[prediction.name]
            with suppress(ValueError):
                if (read := prediction.read(guess)) == guess:
                    guesses[prediction.name] = read
    right = names.intersection(news.right)
    return {
        "guesses": guesses,
        "right": [*right],
        "tried": [*right | names.intersection(news.tried)],
    }
