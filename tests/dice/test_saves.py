import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamelib
from gamelib import dice
from gamelib.dice import Rules, bots
from tests.fuzzing import damaged_json

SAMPLES = Path(__file__).parent.parent / "samples"


def sample_game():
    game = dice.new(7, Rules(opening=350), ["Ada", bots.most_points, bots.bank_at(450)])
    while len(game.state.banked) < 12 or not game.state.kept:
        game.play(bots.bank_at(300)(game.state))
    return game


def playthrough():
    game = dice.new(7, Rules(goal=3000, final_round=True), [bots.bank_at(400), bots.most_points])
    lines = [f"{step.move}: {' '.join(map(str, step.events))}" for step in game.steps()]
    return "\n".join([*lines, str(game), ""])


def test_the_sample_save_opens_whole_with_its_bots():
    game, twin = gamelib.load(SAMPLES / "dice-save-v1.json"), sample_game()
    assert (game.state, game.moves) == (twin.state, twin.moves)
    assert game.state_at(0).scores == (0, 0, 0)
    while len(game.state.banked) == 12:
        game.play(bots.timid(game.state))
    assert (len(game.state.banked), game.state.player) == (15, 0)


def test_the_recorded_playthrough_has_not_changed():
    assert playthrough() == (SAMPLES / "dice-playthrough.txt").read_text(encoding="utf-8")


def test_a_function_of_ones_own_is_seated_again_only_on_request(tmp_path):
    own = bots.banker(lambda position: True)
    path = dice.new(1, players=["Ada", own]).save(tmp_path / "game.json")
    for seats, player in ((None, 1), ({1: own}, 0)):
        game = gamelib.load(path, bots=seats)
        while not game.state.banked:
            game.play(bots.timid(game.state))
        assert game.state.player == player


@pytest.mark.parametrize(
    ("part", "field", "value", "cause"),
    [
        ("state", "scores", [50, 50, 50], "sum of its turns"),
        ("state", "scores", [], "seats"),
        ("state", "player", 3, "seats"),
        ("state", "outcome", -1, "seats"),
        ("state", "throw", [7], "faces 1 to 6"),
        ("state", "dice_left", 0, "dice left"),
        ("state", "turn_points", 9000, "kept dice"),
        ("state", "names", ["Ada"], "2 to 6"),
        ("setup", "seats", [{"name": "A"}] * 7, "2 to 6"),
        ("setup", "seats", [{"name": "A", "bot": "shark"}] * 3, "no bot 'shark'"),
        ("rules", "goal", 10**9, "goal"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(tmp_path, part, field, value, cause):
    save = json.loads((SAMPLES / "dice-save-v1.json").read_text(encoding="utf-8"))
    save[part][field] = value
    (tmp_path / "game.json").write_text(json.dumps(save))
    with pytest.raises(gamelib.BadFile, match=cause):
        gamelib.load(tmp_path / "game.json")


@pytest.mark.filterwarnings("ignore:.*Play goes on")
@given(data=st.data())
def test_any_damage_is_refused_or_leaves_a_game_that_can_be_reviewed(tmp_path, data):
    text = (SAMPLES / "dice-save-v1.json").read_text(encoding="utf-8")
    (tmp_path / "game.json").write_text(data.draw(damaged_json(text)))
    try:
        game = gamelib.load(tmp_path / "game.json")
    except gamelib.BadFile:
        return
    game.kind.invariants(game.state)
    assert dice.review(game).names == game.state.names
