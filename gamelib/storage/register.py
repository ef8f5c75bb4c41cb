"""Everybody who has signed in on this computer, and passing work from one profile to another."""

import secrets
import warnings
from contextlib import suppress
from pathlib import Path

from gamelib.base.errors import BadFile
from gamelib.base.files import home, move, parse_document, read_text, write_atomically
from gamelib.storage.profiles import FORMAT, GUEST, VERSION, Profile

INHERITED = "inherited-"
"""Begins the name of a hand-in that waits, beside a student's own, to be merged into it."""

_CARD = "profile.json"
_VERSION_1_STUDENT = "student.json"


def parse_profile(text: str, source: Path) -> Profile:
    document = parse_document(text, source, FORMAT, "a gamelib profile", VERSION)
    try:
        profile = Profile(*(document.get(field, "") for field in ("name", "id", "course")))
    except ValueError as error:
        raise BadFile(source, f"it is damaged. {error}") from None
    return _from_version_1(profile) if document["version"] == 1 else profile


def enrol(profile: Profile) -> None:
    write_atomically(profile.folder / _CARD, profile.text())


def everybody() -> list[Profile]:
    found = {Profile(GUEST).folder: Profile(GUEST)}
    for card in sorted(home().glob(f"profiles/*/{_CARD}")):
        with suppress(BadFile):
            profile = parse_profile(read_text(card), card)
            found.setdefault(profile.folder, profile)
    return list(found.values())


def named(name: str) -> list[Profile]:
    """All who go by this name; or, if nobody does yet, the one who would."""
    wanted = Profile(name)
    found = [each for each in everybody() if each.name.casefold() == wanted.name.casefold()]
    return found or [wanted]


def has_work(profile: Profile) -> bool:
    return bool(_handins(profile)) or any(profile.folder.glob("*/*"))


def hand_over(earlier: Profile, heir: Profile) -> None:
    """Give `heir` all that `earlier` has, as the two are one person."""
    for handin in _handins(earlier):
        target = heir.handin_file.with_name(f"{INHERITED}{secrets.token_hex(6)}.json")
        if earlier.id:  # were it somebody else's after all, they would still have their marks
            write_atomically(target, handin.read_bytes())
        else:
            move(handin, target)
    _move_saves(earlier, heir)


def _handins(profile: Profile) -> list[Path]:
    inherited = profile.handin_file.parent.glob(f"{INHERITED}*.json")
    return list(filter(Path.exists, (profile.handin_file, *inherited)))


def _move_saves(earlier: Profile, heir: Profile) -> None:
    cards = [earlier.folder / _VERSION_1_STUDENT, earlier.folder / _CARD]
    files = [file for file in earlier.folder.rglob("[!.]*") if file.is_file() and file not in cards]
    # A journal goes first, so that no save is ever read without it.
    for file in sorted(files, key=lambda file: file.suffix != ".journal"):
        target = heir.folder / file.relative_to(earlier.folder)
        if file.suffix != ".lock" and not target.exists():
            with suppress(FileNotFoundError):  # another kernel was quicker
                move(file, target)
    for card in reversed(cards):
        card.unlink(missing_ok=True)


def _from_version_1(by_name: Profile) -> Profile:
    """Version 1 kept the saves by name, with the ID in a file beside them."""
    file = by_name.folder / _VERSION_1_STUDENT
    if not file.exists():
        return by_name
    document = parse_document(read_text(file), file, "gamelib-student", "a gamelib student", 1)
    try:
        student = Profile(by_name.name, document["id"], document["course"])
    except (KeyError, ValueError):
        raise BadFile(file, "it is damaged: it has no ID or no course code.") from None
    try:
        last = home() / "signed-in.json"
        if last.exists() and _is_version_1_of(by_name, last):
            write_atomically(last, student.text())
        if not (student.folder / _CARD).exists():
            enrol(student)
        _move_saves(by_name, student)
    except OSError as error:
        warnings.warn(f"The saves of {student} cannot be listed yet: {error}", stacklevel=2)
    return student


def _is_version_1_of(by_name: Profile, file: Path) -> bool:
    with suppress(ValueError, KeyError):
        document = parse_document(read_text(file), file, FORMAT, "a gamelib profile", 1)
        return Profile(document["name"]).folder == by_name.folder
    return False
