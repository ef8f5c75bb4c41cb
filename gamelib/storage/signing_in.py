"""The one sign-in. It is a file, so that every kernel and terminal on the computer follows it."""

import re
import unicodedata
import warnings
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from gamelib.base.errors import BadFile, Missing, Unavailable
from gamelib.base.files import home, read_text, write_atomically
from gamelib.storage import notebook_folders
from gamelib.storage.profiles import GUEST, Profile, folded
from gamelib.storage.register import enrol, everybody, hand_over, has_work, named, parse_profile

# Told when this kernel finds that somebody has signed in, here or in another.
sign_in_watchers: list[Callable[[], object]] = []

# By data folder: the file's text when it was last read, and who is signed in while that stands.
_latest: dict[Path, tuple[str | None, Profile]] = {}

# Those whose work this kernel has passed on, and to whom, for work that is not on disk yet.
heirs: dict[Path, Path] = {}


class Arrival(NamedTuple):
    """`in_doubt` has work that may be this player's own. It is left alone until they say."""

    profile: Profile
    in_doubt: Profile | None = None
    trouble: str = ""

    @property
    def question(self) -> str:
        if not (other := self.in_doubt):
            return ""
        course = f" in {other.course}" if other.key[0] not in ("", self.profile.key[0]) else ""
        return f"This computer also has work by {other}{course}. Is that you?"


def current_profile() -> Profile:
    """Whoever signed in last, in any kernel, or the guest."""
    file = _file()
    seen, profile = _latest.get(file, (None, Profile(GUEST)))
    text = None
    try:
        if (text := read_text(file, 10_000)) != seen:
            profile = parse_profile(text, file)
            everybody()  # reading a version 1 profile moves its saves to where they are looked for
    except Missing:
        profile = profile if seen is None else Profile(GUEST)
    except Unavailable:
        return profile
    except BadFile as error:
        if (text := text or "") != seen:
            profile = Profile(GUEST)
            warnings.warn(f"Playing as {GUEST}; please sign in again. {error}", stacklevel=2)
    return _note(text, profile)


def sign_in(
    name: str, student_id: str = "", course: str = "", *, same_person: bool | None = None
) -> Profile:
    """Be this player from now on, in every notebook and terminal on this computer.

    Work under a like name but another ID stays where it is: `same_person=True` brings it along.
    """
    arrival = arrive(name, student_id, course, same_person)
    if arrival.trouble:
        warnings.warn(arrival.trouble, stacklevel=2)
    return arrival.profile


def arrive(name: str, student_id: str, course: str, same_person: bool | None = None) -> Arrival:
    before = current_profile()
    profile = identify(name, student_id, course)
    doubts = []
    try:
        rest = (each for each in everybody() if each.folder != before.folder)
        for other in [each for each in (before, *rest) if each.folder != profile.folder]:
            if _is_surely(other, profile, just_left=other is before):
                _inherit(other, profile)
            elif _may_be(other, profile, just_left=other is before):
                doubts.append(other)
        if doubts and same_person is not None:
            settle(doubts.pop(0), profile, same_person)
        if before.folder != profile.folder and heirs.get(before.handin_file) != profile.handin_file:
            notebook_folders.leave_to(before)
        enrol(profile)
        write_atomically(_file(), profile.text())
    except OSError as error:
        _note(_latest[_file()][0] if _file() in _latest else None, profile)
        return Arrival(profile, None, f"This sign-in holds in this notebook alone: {error}")
    return Arrival(_note(profile.text(), profile), next(iter(doubts), None))


def identify(name: str, student_id: str = "", course: str = "") -> Profile:
    """Whom these words mean. A name alone means the one who has signed in under it before."""
    profile = Profile(name, student_id, course)
    if bool(profile.id) != bool(profile.course):
        raise ValueError("Give both your student ID and the course code, or neither.")
    if profile.id or profile.is_guest:
        return profile
    known = named(profile.name)
    known = [each for each in known if each == current_profile()] or known
    if len(known) > 1:
        raise ValueError(f"More than one {profile.name} works here. Give your ID and course code.")
    return Profile(profile.name, known[0].id, known[0].course)


def settle(other: Profile, profile: Profile, same_person: bool) -> None:
    """Take the answer to an `Arrival`'s question."""
    if same_person:
        _inherit(other, profile)
    else:
        write_atomically(_denial(other, profile), "")


def holder_of_the_id(profile: Profile) -> Profile | None:
    """Somebody with quite another name who has this ID here, which suggests that it is mistyped."""
    holders = (each for each in everybody() if each.id and each.folder == profile.folder)
    return next((each for each in holders if not _share_a_word(each, profile)), None)


def tell_watchers() -> None:
    for watcher in tuple(sign_in_watchers):
        watcher()


def _inherit(earlier: Profile, heir: Profile) -> None:
    heirs.pop(heir.handin_file, None)
    heirs[earlier.handin_file] = heir.handin_file
    hand_over(earlier, heir)


def _is_surely(other: Profile, profile: Profile, just_left: bool) -> bool:
    if other.is_guest or profile.is_guest:
        return just_left and other.is_guest
    theirs, ours = _words(other), _words(profile)
    if other.id:  # only the course code is put right
        return just_left and folded(other.id) == folded(profile.id) and theirs == ours
    if _denial(other, profile).exists():
        return False
    if profile.id:
        return theirs == ours or (just_left and (theirs < ours or ours < theirs))
    return just_left and theirs == ours


def _may_be(other: Profile, profile: Profile, just_left: bool) -> bool:
    if other.is_guest or profile.is_guest or (other.id and not profile.id):
        return False
    theirs, ours = _words(other), _words(profile)
    one, another = (" ".join(sorted(words)) for words in (theirs, ours))
    alike = theirs <= ours or ours <= theirs or SequenceMatcher(None, one, another).ratio() >= 0.8
    gave_an_id_at_last = just_left and not other.id and bool(profile.id)
    undecided = not _denial(other, profile).exists() and not _denial(profile, other).exists()
    return (alike or gave_an_id_at_last) and undecided and has_work(other)


def _share_a_word(one: Profile, other: Profile) -> bool:
    spelt_alike = SequenceMatcher(None, one.name.casefold(), other.name.casefold()).ratio() >= 0.7
    return spelt_alike or bool(_words(one) & _words(other))


def _words(profile: Profile) -> frozenset[str]:
    """A name without its order, letter case or Latin accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", profile.name.casefold()))
    return frozenset(bare.replace(",", " ").split())


def _denial(other: Profile, profile: Profile) -> Path:
    return profile.folder / f"not-{other.folder.name}"


def _file() -> Path:
    return home() / "signed-in.json"


def _note(text: str | None, profile: Profile) -> Profile:
    _, before = _latest.get(_file(), (None, Profile(GUEST)))
    _latest[_file()] = text, profile
    if profile != before:
        tell_watchers()
    return profile
