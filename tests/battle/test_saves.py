import json
from pathlib import Path

import pytest

import gamelib
from gamelib import BadFile, battle
from tests.battle.staging import fight, play

SAMPLES = Path(__file__).parent.parent / "samples"
SAMPLE = SAMPLES / "battle-save-v1.json"


def sample_game():
    game = battle.new(seed=7, rules=battle.Rules(difficulty_percent=70))
    play(game, "buy archer 3; buy griffon 1; start")
    fight(game)
    play(game, "buy footman 2; start; deploy footman 0 1; cast footman shield; end")
    return game


def playthrough():
    game = sample_game()
    fight(game)
    lines = [f"{step.move}: {' '.join(map(str, step.events))}".strip() for step in game.steps()]
    return "\n".join([*lines, str(game), ""])


def test_the_sample_save_opens_whole_and_its_opponent_plays_on():
    game, stored = gamelib.load(SAMPLE), json.loads(SAMPLE.read_text(encoding="utf-8"))
    assert (list(game.moves), game.rules.difficulty_percent) == (stored["moves"], 70)
    assert (game.state.gold, game.state.army["footman"]) == (20, 2)
    assert (game.state.campaign.results, game.state.battle.round) == (("won",), 2)
    assert game.branch(0).state.gold == 300
    game.play("end")
    assert (game.state.side, game.state.battle.round) == (0, 3)


def test_the_recorded_playthrough_has_not_changed():
    assert playthrough() == (SAMPLES / "battle-playthrough.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("opponent", ["random", battle.bots.greedy, None])
def test_a_skirmish_is_saved_with_its_armies_and_its_opponent(tmp_path, opponent):
    game = battle.skirmish("9P 1G", "3F", seed=1, opponent=opponent)
    game.play("end")
    loaded = gamelib.load(game.save(tmp_path / "skirmish.json"))
    assert str(loaded.play("end")) == str(game.play("end"))
    assert loaded.state == game.state


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [(2, -1, "a stack cannot be"), (3, [4, 10], "off the field"), (5, 999, "mortal")],
)
def test_an_impossible_stack_in_a_save_is_named(tmp_path, field, value, cause):
    document = json.loads(SAMPLE.read_text(encoding="utf-8"))
    document["state"]["battle"][0][0][0][field] = value
    (path := tmp_path / "edited.json").write_text(json.dumps(document))
    with pytest.raises(BadFile, match=cause):
        gamelib.load(path)
