"""Keeping a student's work as they do it, whatever state the disk is in."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gamelib.base.errors import BadFile
from gamelib.course.identity import Student
from gamelib.course.lessons import all_plans
from gamelib.course.student.handin import Folder, HandIn, games_to_hand_in
from gamelib.storage.profiles import Profile

Edit = Callable[[HandIn], object]

# Edits that could not be written yet, by file. They are tried again with the next one.
_unsaved: dict[Path, list[Edit]] = {}


class Workbook:
    """A student's hand-in on disk. After each call, `trouble` is what went wrong, if anything."""

    def __init__(self, student: Student) -> None:
        self.student, self.trouble = student, ""
        self._folder = Folder(student)

    def read(self) -> HandIn:
        try:
            handin = self._folder.read()
        except BadFile as error:
            self.trouble = f"Your hand-in cannot be read. {error}"
            handin = HandIn(student=self.student)
        for edit in _unsaved.get(self._folder.path, ()):
            edit(handin)
        return handin

    def write(self, edit: Edit, game: str | None = None) -> None:
        """Make the edit, and bring the list of this game's plays up to date."""
        waiting = _unsaved.setdefault(self._folder.path, [])
        waiting.append(edit)
        if game:
            games = games_to_hand_in(Profile(self.student.name), game)
            waiting.append(lambda handin: handin.take_games(game, games))
        try:
            try:
                self._apply(waiting)
            except BadFile as error:
                kept = self._folder.set_aside("unreadable")
                self.trouble = (
                    f"Your hand-in could not be read ({error.cause.rstrip('.')}), so it was kept "
                    f"as {kept} and a new one begun. Run your notebooks again to fill it."
                )
                self._apply(waiting)
        except OSError as error:
            self.trouble = (
                f"Your work is not being saved ({error}). Download your hand-in before you close "
                "this notebook."
            )

    def take_over(self, earlier: "Workbook") -> None:
        """Bring along work done before signing in, or under a mistyped ID.

        An answer to the earlier student's own numbers stays behind, as it would now be wrong.
        """
        old = earlier.read()
        plans = {plan.name: plan for plan in all_plans()} if old.lessons else {}

        def merge(handin: HandIn) -> None:
            for name, work in old.lessons.items():
                own = handin.work(name)
                own.predictions = work.predictions | own.predictions
                own.hints = sorted({*work.hints, *own.hints})
                own.reveals = sorted({*work.reveals, *own.reveals})
                for key, answer in work.answers.items():
                    with suppress(KeyError, ValueError):
                        if plans[name].exercise(key).judge(answer.answer, self.student).right:
                            own.answers.setdefault(key, answer)
            handin.games = old.games | handin.games

        self.write(merge)
        if not self.trouble and not earlier.student.id:
            with suppress(OSError):  # so that the next guest at this computer does not get it too
                earlier._folder.set_aside("handed-over")

    def _apply(self, waiting: list[Edit]) -> None:
        with self._folder.editing() as handin:
            for edit in waiting:
                edit(handin)
        waiting.clear()


class Scratchpad(Workbook):
    """The instructor's workbook, which is never written to disk."""

    def __init__(self, student: Student) -> None:
        super().__init__(student)
        self._handin = HandIn(student=student)

    def read(self) -> HandIn:
        return self._handin

    def write(self, edit: Edit, game: str | None = None) -> None:
        edit(self._handin)
