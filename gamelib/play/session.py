"""A person at a game, in a widget or a terminal: the clock, autosave and resume."""

import json
import secrets
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from gamelib.base.errors import BadFile
from gamelib.base.files import Source
from gamelib.core.kind import S, outcome_label
from gamelib.core.rules import adapter
from gamelib.core.timeline import Step
from gamelib.play.game import Game
from gamelib.storage.autosave import Autosave
from gamelib.storage.profiles import GUEST, Profile, Saved, Shelf
from gamelib.storage.save_format import SaveFile, plain, read_save

if TYPE_CHECKING:
    from pandas import DataFrame

# A longer wait between two moves is a break, and counts as this much.
LONGEST_PAUSE_SECONDS = 300


class Session(Generic[S]):
    """Saves `game` after each change, under `profile`. Trouble goes to `warn`; play goes on."""

    def __init__(self, game: Game[S], profile: Profile, warn: Callable[[str], None]) -> None:
        self.game, self.profile, self._warn = game, profile, warn
        self._opening = _fingerprint(game)
        self._autosave: Autosave | None = None
        self._last_change = time.monotonic()
        self.saved = True
        game.watchers.append(self._keep)

    @property
    def seconds(self) -> float:
        """Time played, up to this moment. The clock starts with the first move."""
        running = bool(self.game.timeline.moves) and not self.game.over
        return self.game.record.seconds + (self._pause() if running else 0)

    def shelf(self) -> Shelf:
        """The player's other games of this kind."""
        games, unreadable = self.profile.shelf(self.game.kind.name)
        own = self._autosave.path if self._autosave else None
        return Shelf([saved for saved in games if saved.path != own], unreadable)

    def statistics(self) -> "DataFrame":
        with self._passing_on_warnings():
            return self.profile.statistics(self.game.kind.name)

    def offer(self) -> Saved | None:
        """The newest unfinished game like this one, unless this one has already begun."""
        if self.game.can_undo or self.game.over or self._autosave:
            return None
        games, unreadable = self.shelf()
        for error in unreadable[:1]:
            self._warn(f"A saved game cannot be opened, and was left as it is. {error}")
        unfinished = (saved for saved in games if saved.save.outcome is None and saved.save.moves)
        return next(filter(self._is_like_this_game, unfinished), None)

    def resume(self, saved: Saved) -> None:
        """Go on with one of the player's own games."""
        save = read_save(saved.path)
        game = self._restored(save, saved.path)
        # Renaming takes the file over: a kernel that still plays it goes on in a file of its own.
        path = self._new_path(saved.path.name.partition("-")[0])
        try:
            saved.path.rename(path)
        except OSError:
            self._switch(game, None)
            return
        if (latest := read_save(path)) != save:
            game = self._restored(latest, path)
        autosave = Autosave(path, latest.journal)
        self._switch(game, autosave)
        if latest.journal:
            with self._saving():
                # The other kernel may still know that journal.
                autosave.rewrite(self.game.timeline, self.game.record)

    def open(self, save: SaveFile, source: Source) -> None:
        """Go on with a copy of a game from elsewhere. That file is never written to."""
        self._switch(self._restored(save, source), None)

    def open_file(self, path: Path) -> None:
        """Resume a file if it is one of the player's own games, and else open a copy of it."""
        save = read_save(path)
        if path.resolve().parent == (self.profile.folder / self.game.kind.name).resolve():
            self.resume(Saved(path, save))
        else:
            self.open(save, path)

    def start(self, game: Game[S] | None = None) -> None:
        """Begin another game; by default one like this, with new luck. The old one stays saved."""
        old = self.game
        new = game or Game(old.kind, rules=old.rules, setup=old.setup, bots=old.own_bots)
        self._switch(new, None)

    def change_player(self, profile: Profile) -> None:
        """A guest's game goes with them when they sign in. A named player's game stays theirs."""
        before, self.profile = self.profile, profile
        if self._autosave is None or profile.folder == before.folder:
            return
        if before.folder != Profile(GUEST).folder:
            self.start()
            return
        as_guest, self._autosave = self._autosave, Autosave(self._new_path(self._opening))
        with self._saving():
            self._autosave.rewrite(self.game.timeline, self.game.record)
            as_guest.delete()

    def close(self) -> None:
        self._fold_journal()
        with suppress(ValueError):
            self.game.watchers.remove(self._keep)

    def _keep(self, steps: tuple[Step[S], ...]) -> None:
        if steps and len(self.game.timeline.moves) > len(steps):
            seconds = round(self.game.record.seconds + self._pause(), 3)
            self.game.record = replace(self.game.record, seconds=seconds)
        if steps:
            self._last_change = time.monotonic()
            self._autosave = self._autosave or Autosave(self._new_path(self._opening))
        if self._autosave:
            with self._saving():
                if steps:
                    self._autosave.add(self.game.timeline, self.game.record, len(steps))
                else:
                    self._autosave.rewrite(self.game.timeline, self.game.record)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self.saved:
                self._warn(f"This game is not being saved, but you can play on. {error}")
            self.saved = False
        else:
            self.saved = True

    def _switch(self, game: Game[S], autosave: Autosave | None) -> None:
        self._fold_journal()
        self._autosave, self._last_change = None, time.monotonic()
        self.game.become(game)
        self._autosave = autosave

    def _fold_journal(self) -> None:
        if self._autosave and self._autosave.has_journal and self._autosave.path.exists():
            with self._saving():
                self._autosave.rewrite(self.game.timeline, self.game.record)

    def _restored(self, save: SaveFile, source: Source) -> Game[S]:
        kind = self.game.kind
        if save.game != kind.name:
            raise BadFile(source, f"it is a game of {save.game}, not of {kind.name}.")
        same_players = save.setup == plain(self.game.setup, kind.setup_type)
        with self._passing_on_warnings():
            return Game.restore(save, source, self.game.own_bots if same_players else None)

    @contextmanager
    def _passing_on_warnings(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            yield
        for warning in caught:
            if warning.category is UserWarning:
                self._warn(str(warning.message))

    def _is_like_this_game(self, saved: Saved) -> bool:
        # A game whose options were changed in the widget is offered by the cell that it began in.
        if saved.path.name.startswith(self._opening):
            return True
        kind = self.game.kind
        with suppress(ValueError, TypeError):
            same_rules: bool = kind.rules_type(**saved.save.rules) == self.game.rules
            return same_rules and saved.save.setup == plain(self.game.setup, kind.setup_type)
        return False

    def _new_path(self, opening: str) -> Path:
        return self.profile.folder / self.game.kind.name / f"{opening}-{secrets.token_hex(6)}.json"

    def _pause(self) -> float:
        return min(time.monotonic() - self._last_change, LONGEST_PAUSE_SECONDS)


def _fingerprint(game: Game[Any]) -> str:
    """Names the rules and the setup. Defaults are left out, so a new field does not change it."""
    parts = [
        adapter(annotation).dump_python(value, mode="json", exclude_defaults=True)
        for value, annotation in (
            (game.rules, game.kind.rules_type),
            (game.setup, game.kind.setup_type),
        )
    ]
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:10]


def describe(save: SaveFile) -> str:
    """A saved game in a few words, for a list or an offer."""
    when = save.saved_at.astimezone().strftime("%d %b %H:%M").lstrip("0")
    moves = f"{len(save.moves):,} move{'' if len(save.moves) == 1 else 's'}"
    ending = "" if save.outcome is None else outcome_label(save.outcome)
    return ", ".join(filter(None, (when, moves, ending, "practice" * save.record.practice)))
