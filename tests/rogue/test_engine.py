from collections import Counter

import pytest

from gamelib import IllegalMove, rogue
from tests.rogue.arena import FROZEN, arena, cells, healths, play


def refused(game, move, reason):
    before = game.state
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert game.state is before


@pytest.mark.parametrize(
    ("move", "cell"),
    [("north", (0, 1)), ("S", (2, 1)), (" e ", (1, 2)), ("West", (1, 0)), ("wait", (1, 1))],
)
def test_a_move_is_one_step_and_one_turn(move, cell):
    game = arena("... .@. ...")
    game.play(move)
    assert (game.state.heroes[0].cell, game.state.turn) == (cell, 1)


@pytest.mark.parametrize("world", ["@#", "@%", "@B", "@"])
def test_walking_into_a_wall_a_spawner_or_the_edge_takes_no_turn(world):
    refused(arena(world), "east", "in the way")


def test_an_unknown_move_is_refused_with_the_known_ones():
    refused(arena("@."), "jump", "'jump' is not a move. Try north")


def test_the_dagger_strikes_a_monster_that_is_walked_into():
    game = arena("@b")
    assert play(game, "e") == "You stab the brawler for 2 (8 left). The brawler hits you for 1."
    assert (game.state.hero.cell, game.state.hero.health) == ((0, 0), 99)


def test_damage_is_drawn_evenly_from_its_range():
    game = arena("@b", {"brawler.health": 10**6, "brawler.damage": (0, 0)}, dagger_damage=(2, 4))
    blows = Counter(game.play("e")[0].amount for _ in range(900))
    assert set(blows) == {2, 3, 4}
    assert all(abs(count - 300) < 4 * (900 * 1 / 3 * 2 / 3) ** 0.5 for count in blows.values())


@pytest.mark.parametrize("kind", ["brawler", "archer", "tank"])
def test_a_kill_gives_that_monsters_points_and_it_does_not_strike_back(kind):
    game = arena(f"@{kind[0]}", {f"{kind}.points": 77}, dagger_damage=(20, 20))
    assert "+77 points" in play(game, "e")
    assert (game.state.score, game.state.monsters, game.state.hero.health) == (77, (), 100)


def test_a_shot_in_a_direction_hits_the_first_monster_there():
    game = arena("b@..b.b", FROZEN)
    play(game, "shoot-east")
    assert (healths(game.state.monsters), game.state.hero.arrows) == ([10, 7, 10], 4)


def test_a_plain_shot_hits_the_nearest_monster_that_is_in_sight():
    game = arena("b#@.... ##..... ....b.b", FROZEN)
    play(game, "shoot")
    assert healths(game.state.monsters) == [10, 7, 10]


@pytest.mark.parametrize("move", ["shoot", "shoot east"])
def test_the_bow_reaches_exactly_its_range_and_not_through_walls(move):
    assert "arrow hits" in str(arena("@..b", bow_range=3).play(move))
    refused(arena("@...b", bow_range=3), move, "No target.* within 3 cells")
    refused(arena("@#b"), move, "No target")
    refused(arena("@.b", arrows=0), move, "no arrows")


def test_a_brawler_chases_round_walls_by_the_shortest_way():
    game = arena("@#b .#. ...")
    route = [(play(game, "wait"), game.state.monsters[0].cell)[1] for _ in range(6)]
    assert route == [(1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (1, 0)]
    assert game.state.hero.health == 99


def test_a_monster_goes_round_another_that_is_in_its_way():
    game = arena("@bb ...")
    play(game, "wait wait wait")
    assert cells(game.state.monsters) == [(0, 1), (1, 0)]


def test_a_monster_chases_at_its_radius_and_wanders_beyond_it():
    def first_steps(radius):
        world = "...... @...b. ......"
        games = [arena(world, {"brawler.notice_radius": radius}, seed=s) for s in range(40)]
        return {(play(game, "wait"), game.state.monsters[0].cell)[1] for game in games}

    assert first_steps(4) == {(1, 3)}
    assert first_steps(3) == {(1, 3), (1, 5), (0, 4), (2, 4)}


def test_an_archer_comes_within_reach_and_then_shoots_from_there():
    game = arena("@....a", {"archer.reach": 4})
    assert play(game, "wait") == ""
    assert play(game, "wait") == "The archer shoots. The arrow hits you for 2."
    assert cells(game.state.monsters) == [(0, 4)]


def test_a_wall_stops_an_archers_shots():
    game = arena("@#a")
    play(game, "wait wait")
    assert game.state.hero.health == 100


def test_a_tank_acts_every_second_turn():
    game = arena("@..t")
    seen = [(play(game, "wait"), game.state)[1] for _ in range(8)]
    assert [state.monsters[0].cell[1] for state in seen] == [3, 2, 2, 1, 1, 1, 1, 1]
    assert [state.hero.health for state in seen] == [100] * 5 + [95, 95, 90]


@pytest.mark.parametrize("kind", ["brawler", "archer", "tank"])
def test_a_spawner_makes_its_own_kind_every_n_turns_until_there_are_more_than_k(kind):
    changes = FROZEN | {f"{kind}.spawn_every": 3, f"{kind}.spawn_limit": 2}
    game = arena(f"@.......... ......{kind[0].upper()}.... ...........", changes)
    counts = [(play(game, "wait"), len(game.state.monsters))[1] for _ in range(13)]
    assert counts == [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3]
    assert {monster.kind for monster in game.state.monsters} == {kind}


def test_a_spawner_fills_only_free_grass_within_its_radius_and_never_hangs():
    changes = {"brawler.spawn_every": 1, "brawler.spawn_limit": 99, "brawler.spawn_radius": 2}
    game = arena("...!B@... ....#....", FROZEN | changes)
    play(game, "wait " * 10)
    assert sorted(cells(game.state.monsters)) == [(0, 2), (0, 6), (1, 3), (1, 5)]


def test_a_spawner_that_is_walled_in_makes_nothing():
    game = arena("@.##B##", {"brawler.spawn_every": 1})
    play(game, "wait wait")
    assert game.state.monsters == ()


def test_a_bomb_under_the_hero_hurts_everyone_within_its_radius_and_is_gone():
    game = arena("@*.bb ..b.. ..b..", FROZEN, bomb_damage=4, bomb_radius=2)
    play(game, "e")
    assert (game.state.hero.health, healths(game.state.monsters)) == (96, [6, 10, 6, 10])
    play(game, "w e")
    assert (game.state.items, game.state.hero.health) == ((), 96)


def test_a_monster_sets_off_a_bomb_too_and_its_death_gives_points():
    game = arena("@..*b", {"brawler.points": 9}, bomb_damage=10, bomb_radius=2)
    play(game, "wait")
    state = game.state
    assert (state.monsters, state.items, state.score, state.hero.health) == ((), (), 9, 100)


def test_a_sword_strengthens_exactly_its_number_of_turns():
    game = arena("@/t", FROZEN, sword_turns=2)
    play(game, "e")
    assert [game.play("e")[0].amount for _ in range(3)] == [7, 7, 2]


def test_a_fireball_hits_everything_within_its_radius_until_the_scroll_ends():
    game = arena("@?..ttt ....t..", FROZEN, fireball_turns=1, fireball_radius=1)
    play(game, "e shoot")
    assert healths(game.state.monsters) == [14, 14, 20, 14]
    assert " ~ t t t" in str(game)
    play(game, "shoot")
    assert (healths(game.state.monsters), game.state.hero.health) == ([11, 14, 20, 14], 100)


@pytest.mark.parametrize(("burns", "health"), [(True, 94), (False, 100)])
def test_a_fireball_at_close_quarters_burns_the_hero(burns, health):
    game = arena("@?t", FROZEN, fireball_burns_heroes=burns)
    play(game, "e shoot")
    assert game.state.hero.health == health


@pytest.mark.parametrize(("potion", "health"), [(3, 95), (30, 100)])
def test_a_potion_heals_up_to_the_maximum(potion, health):
    game = arena("@*!", bomb_damage=8, potion_health=potion)
    assert f"+{health - 92} health" in play(game, "e e")
    assert game.state.hero.health == health


def test_a_quiver_gives_arrows():
    game = arena("@)", quiver_arrows=4)
    assert "+4 arrows" in play(game, "e")
    assert game.state.hero.arrows == 9


@pytest.mark.parametrize("symbol", "!/?)")
def test_an_item_comes_back_on_any_free_grass_that_can_be_reached(symbol):
    places = set()
    for seed in range(30):
        game = arena(f"@{symbol}*b..#..", FROZEN, seed=seed)
        kind = game.state.items[0].kind
        play(game, "e")
        [again] = [item for item in game.state.items if item.kind == kind]
        places.add(again.cell)
    assert places == {(0, 0), (0, 4), (0, 5)}


def test_an_item_waits_until_there_is_room():
    game = arena("B@!", {"brawler.spawn_every": 3, "brawler.health": 2})
    play(game, "wait wait e wait")
    assert (cells(game.state.monsters), game.state.items) == ([(0, 1)], ())
    play(game, "w")
    assert [(item.cell, item.kind) for item in game.state.items] == [((0, 1), "potion")]


def drops_by_kill(kills, **rules):
    """Whether each kill left a potion. The hero treads on every one, to keep the grass free."""
    changes = {"brawler.health": 1, "brawler.spawn_every": 1, "brawler.spawn_radius": 1}
    game, drops = arena("@bB", changes | {"brawler.damage": (0, 0)}, **rules), []
    while len(drops) < kills:
        drops.append("drops a potion" in play(game, "e"))
        if drops[-1]:
            play(game, "e")
            assert game.state.items == (), "a dropped potion does not come back"
            play(game, "w")
    return drops


def test_a_slain_monster_leaves_a_potion_one_time_in_ten():
    assert rogue.Rules().drop_percent == 10
    assert abs(sum(drops_by_kill(3000, drop_percent=10)) - 300) < 3 * (3000 * 0.1 * 0.9) ** 0.5


def test_with_pity_the_tenth_kill_since_the_last_drop_always_drops():
    assert rogue.Rules().pity_after is None
    assert drops_by_kill(30, drop_percent=0, pity_after=10) == ([False] * 9 + [True]) * 3
    droughts = "".join("-!"[d] for d in drops_by_kill(500, drop_percent=10, pity_after=10))
    assert max(map(len, droughts.split("!"))) == 9


def test_a_drop_goes_to_the_nearest_free_grass():
    game = arena("@*.!b.", {"brawler.health": 3}, drop_percent=100)
    play(game, "wait shoot")
    assert [(i.cell, i.dropped) for i in game.state.items if i.kind == "potion"] == [
        ((0, 3), False),
        ((0, 2), True),
    ]


def test_wrath_adds_to_hits_and_to_the_health_of_new_monsters():
    changes = {"archer.spawn_every": 5, "archer.spawn_radius": 1}
    game = arena("@b#.A", changes, wrath_every=2, wrath_damage=3, wrath_health=4)
    assert [(play(game, "wait"), game.state.hero.health)[1] for _ in range(5)] == [
        99, 95, 91, 84, 77,
    ]  # fmt: skip
    assert healths(game.state.monsters) == [10, 18]


def test_death_ends_the_game_and_the_screen_says_so():
    game = arena("b@b", hero_health=3)
    play(game, "wait")
    assert not game.over
    assert play(game, "wait").count("hits you") == 1
    assert (game.outcome, game.state.hero.health) == ("dead", 0)
    assert all(text in str(game) for text in ("Game Over", "survived 2 turns", "Score 0"))
    refused(game, "wait", "over")


def test_a_door_leads_to_its_twin_and_the_location_left_behind_waits():
    game = arena("[A] b....@1 [B] 1... ....")
    before = game.state.monsters
    assert play(game, "e") == "You enter B."
    assert (game.state.hero.cell, game.state.monsters) == ((0, 1), ())
    play(game, "e wait wait w w")
    assert (game.state.hero.cell, game.state.monsters) == ((0, 5), before)


def test_a_door_never_puts_the_hero_on_a_monster_or_a_bomb():
    game = arena("[A] @1 [B] 1b*..")
    play(game, "e")
    assert (game.state.hero.cell, game.state.hero.health) == ((0, 3), 100)


def test_the_same_key_again_never_leads_straight_back():
    game = arena("[A] @1 [B] ...1")
    play(game, "e e")
    assert game.state.here.name == "B"


def test_a_door_to_a_full_location_stays_shut():
    refused(arena("[A] @1 [B] 1bb"), "east", "B has no room")


def test_the_built_in_world_has_what_the_rules_ask_for():
    state = rogue.new().state
    assert len(state.away) + 1 >= 4
    assert sorted(kind for _, kind in state.ground.spawners) == ["archer", "brawler", "tank"]
    assert (state.rules.field_of_view, state.rules.blocks, len(state.heroes)) == (False, False, 1)


def test_the_screen_has_the_status_the_map_the_legend_and_the_events():
    game = arena("@/b", FROZEN, sword_turns=9)
    play(game, "e")
    top, first, *middle, bottom = str(game).splitlines()
    assert top.startswith("Health 100/100  Sword 9  Arrows 5  Fireball 0  Score 0")
    assert first.startswith("/ @ b")
    assert {"T tank spawner", "? fireball scroll", "* bomb"} <= {line.strip() for line in middle}
    assert bottom == "You pick up a sword, for 9 turns."


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"hero_health": 0}, "hero_health"),
        ({"drop_percent": 101}, "drop_percent"),
        ({"pity_after": 0}, "pity_after"),
        ({"dagger_damage": (4, 2)}, "dagger_damage"),
        ({"tank": {"acts_every": 0}}, "tank: acts_every"),
        ({"bomb_radius": 10**6}, "bomb_radius"),
        ({"helth": 3}, "helth"),
    ],
)
def test_impossible_rules_are_refused_by_field(values, field):
    with pytest.raises(ValueError, match=field):
        rogue.Rules(**values)


def test_changing_one_number_of_a_monster_keeps_its_others():
    assert rogue.Rules(tank={"health": 3}).tank.acts_every == 2
