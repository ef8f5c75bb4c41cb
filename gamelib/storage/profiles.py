"""Who is playing, and the games that they have played. A profile is a label, not a lock."""

import json
import re
import unicodedata
import warnings
from collections.abc import Callable
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gamelib.base.errors import BadFile, quoted
from gamelib.base.files import home, parse_document, read_text, write_atomically
from gamelib.core.kind import find_kind
from gamelib.storage.save_format import SaveFile, read_save

if TYPE_CHECKING:
    from pandas import DataFrame

GUEST = "Guest"
MAX_NAME_LENGTH = 60
_FORMAT = "gamelib-profile"
_VERSION = 1

# By data folder. Once a kernel knows its player, a sign-in in another kernel does not change it.
_signed_in: dict[Path, "Profile"] = {}

# Told of each sign-in, so that games on the screen follow the player.
sign_in_watchers: "list[Callable[[Profile], None]]" = []


class Saved(NamedTuple):
    path: Path
    save: SaveFile


class Shelf(NamedTuple):
    """One player's saves of one game, newest first, and the files that could not be read."""

    games: list[Saved]
    unreadable: list[BadFile]


@dataclass(frozen=True)
class Profile:
    """A player, known by name. Letter case and extra spaces do not make a different player."""

    name: str

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise ValueError(f"A name is text, not {quoted(self.name)}.")
        name = " ".join(unicodedata.normalize("NFC", self.name).split())
        if not name:
            raise ValueError("Type your name.")
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(f"A name has at most {MAX_NAME_LENGTH} characters, not {len(name):,}.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise ValueError(f"A name cannot hold control characters, as {quoted(name)} does.")
        object.__setattr__(self, "name", name)

    @property
    def folder(self) -> Path:
        folded = self.name.casefold()
        readable = "-".join(re.findall("[a-z0-9]+", folded))[:24] or "player"
        return home() / "profiles" / f"{readable}-{sha256(folded.encode()).hexdigest()[:12]}"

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


def sign_in(name: str) -> Profile:
    """Play as `name` from now on, here and the next time that a kernel or a terminal starts."""
    profile = _signed_in[home()] = Profile(name)
    text = json.dumps({"format": _FORMAT, "version": _VERSION, "name": profile.name}) + "\n"
    try:
        write_atomically(profile.folder / "profile.json", text)
        write_atomically(home() / "signed-in.json", text)
    except OSError as error:
        warnings.warn(f"This sign-in will not be remembered: {error}", stacklevel=2)
    for watcher in tuple(sign_in_watchers):
        watcher(profile)
    return profile


def current_profile() -> Profile:
    """Whoever signed in last, or the guest."""
    if home() not in _signed_in:
        _signed_in[home()] = _remembered(home() / "signed-in.json")
    return _signed_in[home()]


def _remembered(path: Path) -> Profile:
    try:
        if path.exists():
            document = parse_document(read_text(path), path, _FORMAT, "a gamelib profile", _VERSION)
            return Profile(document.get("name", ""))
    except (ValueError, OSError) as error:
        warnings.warn(f"Playing as {GUEST}; please sign in again. {error}", stacklevel=2)
    return Profile(GUEST)
