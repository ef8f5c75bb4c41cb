"""Keeping one game on disk as it is played."""

import secrets
from pathlib import Path
from typing import Any

from gamelib.base.files import write_atomically
from gamelib.core.record import Record
from gamelib.core.timeline import Timeline
from gamelib.storage.save_format import Progress, SaveFile, journal_path

# A short game is rewritten after each move. In a longer one that would grow slow, so moves are
# appended to a journal, which is folded in when it reaches a quarter of the game.
JOURNAL_FROM = 500


class Autosave:
    """One game's file. Only this object writes to it: another kernel takes it over by renaming."""

    def __init__(self, path: Path, journal: str | None = None) -> None:
        self.path = path
        self.journal = journal
        self._moves_in_file = 0
        self._moves_on_disk = 0

    @property
    def has_journal(self) -> bool:
        return self._moves_on_disk > self._moves_in_file

    def add(self, timeline: Timeline[Any], record: Record, new_moves: int) -> None:
        """Save a game that has only grown, by `new_moves`, since the last call."""
        moves = len(timeline.moves)
        in_step = self._moves_on_disk == moves - new_moves and self.path.exists()
        running = timeline.state.outcome is None
        if self.journal and in_step and moves < 1.25 * self._moves_in_file and running:
            line = Progress.since(self._moves_on_disk, timeline, record).model_dump_json() + "\n"
            with journal_path(self.path, self.journal).open("ab") as stream:
                stream.write(line.encode())
            self._moves_on_disk = moves
            # Checked again now, so a kernel that takes the file later sees that line too.
            if self.path.exists():
                return
        self.rewrite(timeline, record)

    def rewrite(self, timeline: Timeline[Any], record: Record) -> None:
        moves = len(timeline.moves)
        self._moves_on_disk = -1  # if this write fails, the next one must not be an append
        journal = secrets.token_hex(8) if moves >= JOURNAL_FROM else None
        still_ours = self.path.exists()
        write_atomically(self.path, SaveFile.of(timeline, record, journal).text())
        if self.journal and still_ours:
            journal_path(self.path, self.journal).unlink(missing_ok=True)
        self.journal, self._moves_in_file, self._moves_on_disk = journal, moves, moves

    def delete(self) -> None:
        self.path.unlink(missing_ok=True)
        if self.journal:
            journal_path(self.path, self.journal).unlink(missing_ok=True)
