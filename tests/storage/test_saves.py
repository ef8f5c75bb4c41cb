import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamelib
from gamelib import BadFile, IllegalMove, hammurabi
from tests.fuzzing import damaged_json

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "hammurabi-save-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


def edited(tmp_path, **changes):
    path = tmp_path / "edited.json"
    path.write_text(json.dumps(json.loads(TEXT) | changes))
    return path


def test_the_version_1_sample_opens_whole():
    game, stored = gamelib.load(SAMPLE), json.loads(TEXT)
    assert (game.seed, list(game.moves), game.rules.grading) == (7, stored["moves"], "either")
    assert (game.state.people, game.state.grain) == (
        stored["state"]["people"],
        stored["state"]["grain"],
    )
    assert (game.record.undos, game.branch(0).state.year) == (1, 1)


def test_a_recorded_playthrough_is_unchanged():
    game = hammurabi.simulate(hammurabi.bots.steward, 1, seed=2024).replay(0)
    lines = [f"{step.move}\n{step.events[0]}" for step in game.steps()]
    recorded = (SAMPLES / "hammurabi-playthrough.txt").read_text(encoding="utf-8")
    assert [*"\n".join(lines).splitlines(), game.outcome] == recorded.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_save_opens_after_notepad(tmp_path, encoding):
    path = tmp_path / "ré gn.json"
    path.write_bytes(("\r\n" + TEXT.replace("\n", " \r\n")).encode(encoding))
    assert gamelib.load(path).state == gamelib.load(SAMPLE).state


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (TEXT[:300].encode(), "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (b'{"cells": []}', "not a saved gamelib game"),
        (b"[1, 2]", "not a saved gamelib game"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * (33 * 2**20), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_or_damaged_file_is_named_and_left_alone(tmp_path, content, cause):
    path = tmp_path / "bad.json"
    path.write_bytes(content)
    with pytest.raises(BadFile, match=rf"bad\.json: .*{cause}"):
        gamelib.load(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "newer gamelib"),
        ({"game": "chess"}, "unknown game"),
        ({"game": "../saves"}, "unknown game"),
        ({"seed": "x"}, "seed"),
        ({"rules": {"years": -1}}, "years"),
        ({"rules": {"years": 9, "rats_percent": 90}}, "rules differ"),
        ({"moves": ["feed banana"]}, "move 1"),
        ({"state": {}}, "state"),
        ({"state": json.loads(TEXT)["state"] | {"people": -4}}, "state"),
        ({"record": {"undos": -1}}, "record"),
        ({"journal": "../../x"}, "journal"),
    ],
)
def test_a_damaged_field_is_named(tmp_path, changes, cause):
    with pytest.raises(BadFile, match=cause):
        gamelib.load(edited(tmp_path, **changes))


def test_a_missing_file_and_a_folder_are_bad_files(tmp_path):
    with pytest.raises(BadFile, match="no such file"):
        gamelib.load(tmp_path / "gone.json")
    with pytest.raises(BadFile, match="folder"):
        gamelib.load(tmp_path)


def test_play_goes_on_from_the_snapshot_when_the_replay_differs(tmp_path):
    path = edited(tmp_path, state=json.loads(TEXT)["state"] | {"grain": 9000})
    with pytest.warns(UserWarning, match="goes on from that position"):
        game = gamelib.load(path)
    assert (game.state.grain, game.moves) == (9000, gamelib.load(SAMPLE).moves)
    game.play("feed 8000")
    game.undo()
    assert game.state.grain == 9000
    with pytest.raises(IllegalMove):
        game.undo()


def test_a_failed_write_leaves_the_old_save_and_no_litter(tmp_path, monkeypatch):
    game = gamelib.load(SAMPLE)
    path = game.save(tmp_path / "saves" / "reign.json")
    before = path.read_bytes()
    game.undo()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"No space.*reign\.json"):
        game.save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.filterwarnings("ignore:.*goes on from")
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*save*.json")), ids=lambda path: path.stem)
@settings(max_examples=40)
@given(data=st.data())
def test_any_damage_gives_a_playable_game_or_a_bad_file(tmp_path, sample, data):
    path = tmp_path / "fuzzed.json"
    path.write_text(data.draw(damaged_json(sample.read_text(encoding="utf-8"))))
    with suppress(BadFile):
        game = gamelib.load(path)
        with suppress(IllegalMove):
            game.play(game.moves[-1] if game.moves else "?")
        assert gamelib.load(game.save(path)).state == game.state
