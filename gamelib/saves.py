"""From a game to a file, and back."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from gamelib.bots import Bot
from gamelib.errors import BadFile, IllegalMove
from gamelib.files import Source, first_problem, write_atomically
from gamelib.game import Game
from gamelib.kind import Kind, find_kind
from gamelib.rules import adapter
from gamelib.savefile import SaveFile, read_save, save_text
from gamelib.timeline import Timeline


def write_save(game: Game[Any], path: Path) -> Path:
    write_atomically(path, save_text(game))
    return path


def load(path: Source, *, bots: Mapping[int, Bot] | None = None) -> Game[Any]:
    """Open a saved game, or raise BadFile.

    A save holds no code. To seat a function of your own again, pass `bots={seat: function}`.
    """
    return restore(read_save(Path(path)), path, bots)


def restore(save: SaveFile, source: Source, bots: Mapping[int, Bot] | None = None) -> Game[Any]:
    try:
        kind = find_kind(save.game)
    except ValueError as error:
        raise BadFile(source, f"it is a save of an unknown game. {error}") from None
    game: Game[Any] = Game.__new__(Game)
    try:
        rules = kind.rules_type(**save.rules)
        setup = _typed(save.setup, kind.setup_type, "setup")
        snapshot = _typed(save.state, kind.state_type, "state")
        _check_snapshot(kind, snapshot)
        _check_moves(kind, save.moves)
        game._begin(kind, save.seed, rules, setup, bots or {})
    except (ValueError, TypeError, RecursionError) as error:
        raise BadFile(source, f"it is damaged ({str(error).rstrip('.')}).") from None
    game.record = save.record

    covered = len(save.moves) - save.moves_in_journal
    if not _replay(game._timeline, save.moves[:covered]) or game.state != snapshot:
        if getattr(snapshot, "rules", rules) != rules:
            raise BadFile(source, "it is damaged (its rules differ from those of its state).")
        game._timeline = Timeline(kind, game._timeline.luck, snapshot, save.moves[:covered])
        warnings.warn(
            f"{source}: the moves no longer lead to the saved position, perhaps because a rule was "
            "corrected. Play goes on from that position, and earlier moves cannot be undone.",
            stacklevel=3,
        )
    if not _replay(game._timeline, save.moves[covered:]):
        warnings.warn(
            f"{source}: only the first {len(game.moves):,} of {len(save.moves):,} moves can still "
            "be played. Play goes on from there.",
            stacklevel=3,
        )
    game._let_bots_move()
    return game


def _typed(value: object, annotation: Any, name: str) -> Any:
    try:
        return adapter(annotation).validate_json(json.dumps(value))
    except ValidationError as error:
        raise ValueError(first_problem(error, name)) from None


def _check_snapshot(kind: Kind[Any], state: object) -> None:
    try:
        kind.invariants(state)
        kind.screen(state)
        kind.measure(state)
    except (ValueError, LookupError, ArithmeticError) as error:
        raise ValueError(f"state: {error}") from None


def _check_moves(kind: Kind[Any], moves: list[str]) -> None:
    for move in dict.fromkeys(moves):
        try:
            kind.read_move(move)
        except IllegalMove as error:
            raise ValueError(f"move {moves.index(move) + 1}: {error}") from None


def _replay(timeline: Timeline[Any], moves: list[str]) -> bool:
    try:
        for move in moves:
            timeline.advance(move)
    except IllegalMove:
        return False
    return True
