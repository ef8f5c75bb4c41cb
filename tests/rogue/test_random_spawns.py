import numpy as np
import pytest

import gamelib
from gamelib import rogue
from tests.rogue.arena import FROZEN, arena

RANDOM = rogue.Rules(random_spawns=True)


def turns_with_a_spawn(game, turns):
    return [n for n in range(1, turns + 1) if any(e.kind == "spawn" for e in game.play("wait"))]


@pytest.mark.parametrize("random_spawns", [False, True])
def test_spawn_turns_are_those_of_a_real_game(random_spawns):
    changes = {"brawler.spawn_every": 6, "brawler.spawn_limit": 99, "brawler.spawn_radius": 15}
    world = "B" + "." * 12 + " " + "." * 13 + " " + "." * 12 + "@"
    game = arena(world, FROZEN | changes, seed=5, random_spawns=random_spawns)
    seen = turns_with_a_spawn(game, 90)
    assert seen == rogue.spawn_turns(90, seed=5, rules=game.rules).tolist()
    assert (seen == list(range(6, 91, 6))) != random_spawns


def test_each_turn_has_one_chance_in_spawn_every_whatever_came_before():
    gaps = np.diff(rogue.spawn_turns(1_500_000, seed=1, rules=RANDOM))
    for waited in (0, 1, 14, 30):
        still = gaps[gaps > waited]
        error = np.sqrt(1 / 15 * 14 / 15 / len(still))
        assert np.mean(still == waited + 1) == pytest.approx(1 / 15, abs=4 * error)


def test_two_spawners_of_one_kind_are_independent():
    changes = FROZEN | {"brawler.spawn_every": 2, "brawler.spawn_limit": 99}
    games = (arena("B....@....B", changes, seed=n, random_spawns=True) for n in range(400))
    counts = np.bincount([sum(e.kind == "spawn" for e in game.play("wait")) for game in games])
    assert counts / 400 == pytest.approx([1 / 4, 1 / 2, 1 / 4], abs=4 * 0.025)


def test_a_random_spawner_rests_at_its_limit_and_its_game_is_saved(tmp_path):
    changes = FROZEN | {"brawler.spawn_every": 2, "brawler.spawn_limit": 2}
    game = arena("@.......... ......B.... ...........", changes, random_spawns=True)
    assert len(turns_with_a_spawn(game, 60)) == 3
    assert gamelib.load(game.save(tmp_path / "game.json")).state == game.state


def test_an_unknown_monster_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="brawler, archer, tank"):
        rogue.spawn_turns(10, "dragon")
