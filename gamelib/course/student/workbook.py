"""Keeping a student's work as they do it, whatever state the disk is in.

Work that is not in the hand-in yet is itself a hand-in: one in memory that could not be written,
or one on disk that was inherited or set aside. Each is merged in at every reading and writing.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import SoftFileLease

from gamelib.base.errors import BadFile, Missing, TooNew, Unavailable
from gamelib.base.files import move, read_text, write_atomically
from gamelib.course.identity import Student
from gamelib.course.student.handin import HandIn, parse_handin
from gamelib.course.student.merging import merge
from gamelib.storage.register import INHERITED
from gamelib.storage.signing_in import heirs

Edit = Callable[[HandIn], object]

_SET_ASIDE = "unreadable-"
# The first release could write more than the grader takes. Such a file is read, and cut to size.
_MAX_OWN_BYTES = 256 * 2**20

_unsaved: dict[Path, HandIn] = {}
# JupyterLab may run a widget's callback on another thread than the cells.
_one_thread = threading.RLock()


class Workbook:
    """A student's hand-in on disk. After each call, `trouble` is what went wrong, if anything."""

    def __init__(self, student: Student) -> None:
        self.student, self.path, self.trouble = student, student.handin_file, ""

    def read(self) -> HandIn:
        with _one_thread:
            self.trouble = ""
            try:
                handin = self._on_disk()
            except BadFile as error:
                self.trouble = f"Your hand-in cannot be read just now. {error}"
                handin = HandIn(student=self.student)
            self._gather(handin)
            return handin

    def write(self, edit: Edit) -> None:
        with _one_thread:
            try:
                self._write(edit)
            except (OSError, BadFile) as error:
                handin = self.read()
                edit(handin)
                _unsaved[self.path] = handin
                self.trouble = (
                    f"Your work is not being saved ({str(error).rstrip('.')}). It is tried again "
                    "with each answer; if this goes on, download your hand-in before you close "
                    "this notebook."
                )

    def _write(self, edit: Edit) -> None:
        self.trouble = ""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A marker file, as network drives may have no `flock`.
        with SoftFileLease(self.path.with_suffix(".busy"), lease_duration=10, timeout=20):
            try:
                handin = self._on_disk()
            except (Unavailable, TooNew):
                raise
            except BadFile as error:
                kept = self._rename(self.path, _SET_ASIDE)
                self.trouble = (
                    f"Your hand-in could not be read ({error.cause.rstrip('.')}), so it was kept "
                    f"as {kept} and a new one begun. Run your notebooks again to fill it."
                )
                handin = HandIn(student=self.student)
            gathered = self._gather(handin)
            edit(handin)
            handin.student, handin.saved_at = self.student, datetime.now(UTC)
            write_atomically(self.path, handin.text_that_fits())
            _unsaved.pop(self.path, None)
            for file in gathered:
                with suppress(OSError):  # merging it again would change nothing
                    self._rename(file, "merged-")

    def _on_disk(self) -> HandIn:
        try:
            return _read(self.path)
        except Missing:
            return HandIn(student=self.student)

    def _gather(self, handin: HandIn) -> list[Path]:
        """Merge in the work that waits, and return the files that it came from."""
        handin.student = self.student
        gathered = []
        with suppress(OSError):
            for file in sorted(self.path.parent.glob("*.json")):
                if file.name.startswith((INHERITED, _SET_ASIDE)):
                    with suppress(BadFile):
                        merge(handin, _read(file))
                        gathered.append(file)
        for earlier in [path for path in _unsaved if heirs.get(path) == self.path]:
            merge(_unsaved.setdefault(self.path, HandIn(student=self.student)), _unsaved[earlier])
            del _unsaved[earlier]
        if self.path in _unsaved:
            merge(handin, _unsaved[self.path])
        return gathered

    def _rename(self, file: Path, prefix: str) -> Path:
        target = file.with_name(f"{prefix}{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.json")
        move(file, target)
        return target


def _read(file: Path) -> HandIn:
    text = read_text(file, _MAX_OWN_BYTES)
    return parse_handin(text, file, max_values=len(text))


class Scratchpad(Workbook):
    """The instructor's workbook, which is never written to disk."""

    def __init__(self, student: Student) -> None:
        super().__init__(student)
        self._handin = HandIn(student=student)

    def read(self) -> HandIn:
        return self._handin

    def write(self, edit: Edit) -> None:
        edit(self._handin)
