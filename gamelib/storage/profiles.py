"""A player, and what is kept for them. A profile is a label, not a lock."""

import json
import re
import unicodedata
import warnings
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gamelib.base.checks import checked_name
from gamelib.base.errors import BadFile, quoted
from gamelib.base.files import home
from gamelib.core.kind import find_kind
from gamelib.storage.save_format import SaveFile, read_save

if TYPE_CHECKING:
    from pandas import DataFrame

GUEST = "Guest"
FORMAT = "gamelib-profile"
VERSION = 2
MAX_LENGTH = 60


class Saved(NamedTuple):
    path: Path
    save: SaveFile


class Shelf(NamedTuple):
    """One player's saves of one game, newest first, and the files that could not be read."""

    games: list[Saved]
    unreadable: list[BadFile]


def folded(code: str) -> str:
    """An ID or a course code as it is compared: no spaces, no letter case, no leading zeros."""
    # Spreadsheets drop the zeros from a roster's 00123.
    bare = "".join(unicodedata.normalize("NFKC", code).casefold().split())
    return bare.lstrip("0") or bare[:1]


@dataclass(frozen=True)
class Profile:
    """Known by the course code and the ID; or, with no ID, by the name in any letter case."""

    name: str
    id: str = ""
    course: str = ""

    def __post_init__(self) -> None:
        if not str(self.name).strip():
            raise ValueError("Type your name.")
        name = unicodedata.normalize("NFC", self.name) if isinstance(self.name, str) else self.name
        object.__setattr__(self, "name", checked_name(name, MAX_LENGTH))
        object.__setattr__(self, "id", _checked_code(self.id, "student ID"))
        object.__setattr__(self, "course", _checked_code(self.course, "course code"))

    @property
    def key(self) -> tuple[str, str]:
        return folded(self.course), folded(self.id)

    @property
    def is_guest(self) -> bool:
        return not self.id and self.name.casefold() == GUEST.casefold()

    @property
    def folder(self) -> Path:
        """Where the saves are."""
        words = f"id {folded(self.id)}" if self.id else self.name.casefold()
        readable = "-".join(re.findall("[a-z0-9]+", words))[:24] or "player"
        return home() / "profiles" / f"{readable}-{self._digest[:12]}"

    @property
    def handin_file(self) -> Path:
        return home() / "handins" / self._digest[:16] / "handin.json"

    @property
    def _digest(self) -> str:
        who = "\n".join(self.key) if self.id else self.name.casefold()
        return sha256(who.encode()).hexdigest()

    def require_an_id(self) -> None:
        if not self.id or not self.course:
            raise ValueError(
                "Give your student ID and the course code too. Not in a class? Make them up."
            )

    def text(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}) + "\n"

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name

    def shelf(self, game: str) -> Shelf:
        games, unreadable = [], []
        for path in sorted((self.folder / find_kind(game).name).glob("*.json")):
            try:
                if (save := read_save(path)).game != game:
                    raise BadFile(path, f"it is not a game of {game}.")
                games.append(Saved(path, save))
            except BadFile as error:
                unreadable.append(error)
        return Shelf(sorted(games, key=lambda saved: saved.save.saved_at, reverse=True), unreadable)

    def statistics(self, game: str) -> "DataFrame":
        """A row for each game played in a widget or the terminal, oldest first."""
        from gamelib.base.tables import Table

        shelf = self.shelf(game)
        for error in shelf.unreadable:
            warnings.warn(f"Left out of the statistics: {error}", stacklevel=2)
        rows = [
            {
                "played": save.saved_at,
                "outcome": "unfinished" if save.outcome is None else save.outcome,
                **save.measures,
                "practice": save.record.practice,
                **asdict(save.record),
                "file": str(path),
            }
            for path, save in reversed(shelf.games)
        ]
        return Table(rows) if rows else Table(columns=["played", "outcome", "practice", "file"])


def _checked_code(value: object, what: str) -> str:
    code = " ".join(str(value).split())
    if not isinstance(value, str | int) or not code.isprintable():
        raise ValueError(f"A {what} is a line of text, not {quoted(value)}.")
    if len(code) > MAX_LENGTH:
        raise ValueError(f"A {what} has at most {MAX_LENGTH} characters, not {len(code):,}.")
    return code
