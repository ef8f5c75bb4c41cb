"""The hand-in: one JSON file with a student's work on every lesson, and no marks."""

import json
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from gamelib.base.errors import BadFile
from gamelib.base.files import (
    MAX_JSON_VALUES,
    Source,
    first_problem,
    parse_document,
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
    """The right answer once there has been one, and else the latest."""

    answer: Any
    tries: int = Field(default=1, ge=0, le=10**6)
    stamp: str | None = Field(default=None, max_length=64)
    """That of the student who gave it. The first release wrote none."""
    at: AwareDatetime | None = None
    """When it was given. Only an answer whose last version counts has this."""
    asked: str | None = Field(default=None, max_length=64)
    """The fingerprint of a sealed question's numbers."""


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

    def take_games(self, game: str, latest: list[Played], keep_unfinished: bool = False) -> None:
        """A finished game stays in, though its save is gone. The first to be finished is first."""
        earlier = self.games.get(game, [])
        kept = [each for each in earlier if each.outcome is not None or keep_unfinished]
        known = [(each.seed, each.moves) for each in kept]
        every = [*kept, *(each for each in latest if (each.seed, each.moves) not in known)]
        if latest:
            self.games[game] = sorted(every, key=lambda each: each.outcome is None)[:MOST_GAMES]

    def text_that_fits(self) -> str:
        """Within MAX_BYTES, or no grader would take it: games earn no marks, and go first."""
        if len(text := self.text()) <= MAX_BYTES:
            return text
        for work in self.lessons.values():
            for given in work.answers.values():
                if len(json.dumps(given.answer)) > MAX_BYTES // 8:
                    given.answer = {"error": "This answer was too large to keep."}
        while len(text := self.text()) > MAX_BYTES and any(self.games.values()):
            max(self.games.values(), key=lambda games: sum(len(g.moves) + 1 for g in games)).pop()
        return text

    def text(self) -> str:
        fields = self.model_dump(mode="json")
        for work in fields["lessons"].values():
            for answer in work["answers"].values():
                for optional in ("stamp", "at", "asked"):
                    if answer[optional] is None:
                        del answer[optional]
        lines = (
            f' "{name}": {json.dumps(value, separators=(",", ":"))}'
            for name, value in fields.items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


def parse_handin(text: str, source: Source, max_values: int = MAX_JSON_VALUES) -> HandIn:
    document = parse_document(text, source, FORMAT, "a gamelib hand-in", VERSION, max_values)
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
