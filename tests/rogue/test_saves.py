import json
from pathlib import Path

import pytest

import gamelib
from gamelib import BadFile, rogue
from gamelib.rogue.bots import careful, careless

SAMPLES = Path(__file__).parent.parent / "samples"
EVERYTHING = rogue.Rules(field_of_view=True, blocks=True, pity_after=3)
GAMES = {
    "rogue-save-v1.json": {"seed": 7},
    "rogue-caves-save-v1.json": {"seed": 7, "world": "caves"},
    "rogue-rooms-save-v1.json": {"seed": 7, "world": "rooms"},
    "rogue-endless-save-v1.json": {"seed": 7, "world": "endless", "rules": EVERYTHING, "heroes": 2},
}


def playthrough():
    """Shown no doors, the bots stay in the first location."""
    game = rogue.new(seed=7)
    while not game.over:
        bot = careful if game.state.turn < 120 else careless
        game.play(bot(rogue.Scene.of(game.state)._replace(doors=())))
    lines = [f"{step.move}: {' '.join(map(str, step.events))}".strip() for step in game.steps()]
    return "\n".join([*lines, str(game), ""])


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_save_replays_whole_from_its_seed(name):
    game = gamelib.load(SAMPLES / name)
    assert (game.state.turn, game.state_at(0)) == (80, rogue.new(**GAMES[name]).state)
    game.play("wait")


def test_the_sample_world_opens_whole():
    world = rogue.World.load(SAMPLES / "rogue-world-v1.txt")
    assert [(each.name, each.look) for each in world.locations] == [
        ("Hall", "stone"),
        ("Café", "meadow"),
    ]
    assert world.locations[1].rows == ("1..t.)%", "*/?ab.A")


def test_the_recorded_playthrough_has_not_changed():
    assert playthrough() == (SAMPLES / "rogue-playthrough.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("state", "heroes", 0, 0), [0, 0], "not on grass"),
        (("state", "heroes", 0, 1), 0, "outcome does not fit"),
        (("state", "heroes"), [], "nobody's move"),
        (("state", "away"), [], "leads nowhere"),
        (("state", "here", 3), ["." * 5000] * 5, "impossible size"),
        (("state", "here", 4, 2), "..", "ragged"),
        (("state", "here", 5), [[[3, 3], 1, "tank", 1]] * 2, "share a cell"),
        (("state", "beyond"), [[]], "chunks"),
        (("setup", "heroes"), 10**6, "heroes must be"),
        (("setup", "text"), "@x", "unknown symbol"),
        (("rules", "sight_radius"), 10**6, "sight_radius"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause(path, value, cause, tmp_path):
    part = document = json.loads((SAMPLES / "rogue-save-v1.json").read_text(encoding="utf-8"))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    (tmp_path / "game.json").write_text(json.dumps(document))
    with pytest.raises(BadFile, match=cause):
        gamelib.load(tmp_path / "game.json")
