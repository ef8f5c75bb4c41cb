import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamelib
from gamelib import IllegalMove, rogue
from gamelib.rogue.mechanics.field_of_view import in_view, seen_from
from gamelib.rogue.mechanics.terrain import Ground
from tests.rogue.arena import FROZEN, arena, cells, healths, play, steps_from

PEACE = {f"{kind}.damage": (0, 0) for kind in ("brawler", "archer", "tank")} | {"bomb_damage": 0}


def test_a_block_is_broken_carried_and_put_down():
    game = arena(".@%.", blocks=True)
    play(game, "e")
    assert (game.state.here.rows, game.state.hero.blocks, game.state.turn) == (("....",), 1, 1)
    play(game, "e put-west")
    assert (game.state.here.rows, game.state.hero.blocks) == ((".%..",), 0)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("put-south", "carry no block"),
        ("e e e", "cannot carry more blocks than 1"),
        ("e put-west", "empty grass"),
        ("e put-south", "empty grass"),
        ("e put-north", "empty grass"),
    ],
)
def test_blocks_are_refused_with_a_reason(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(arena("!@%% .b..", FROZEN, blocks=True, blocks_carried=1), moves)


def test_a_block_stops_monsters_and_their_shots():
    game = arena("%@......a", blocks=True)
    play(game, "w put-east" + " wait" * 9)
    assert game.state.hero.health == 100


@pytest.mark.parametrize(("blocks", "row"), [(True, "...#.%"), (False, "..%#%%")])
def test_with_blocks_a_bomb_breaks_cracked_walls_within_its_radius(blocks, row):
    game = arena("@*%#%%", blocks=blocks, bomb_radius=3)
    play(game, "e")
    assert game.state.here.rows == (row,)


@given(st.lists(st.text("...#", min_size=9, max_size=9), min_size=7, max_size=7), st.integers(1, 9))
def test_sight_is_symmetric(rows, radius):
    ground = Ground(tuple(rows))
    grass = ground.cells(ground.grass)
    pairs = {(a, b) for a in grass for b in seen_from(ground, a, radius) if ground.at(b) == "."}
    assert pairs == {(b, a) for a, b in pairs}


def test_in_the_open_sight_is_a_disc_and_a_wall_casts_a_shadow():
    disc = {(r, c) for r in range(9) for c in range(9) if (r - 4) ** 2 + (c - 4) ** 2 <= 9}
    assert seen_from(Ground(("." * 9,) * 9), (4, 4), 3) == disc
    corridor = seen_from(Ground(("######", "...#..", "######")), (1, 0), 9)
    assert {(1, 2), (1, 3), (0, 2), (2, 3)} <= corridor
    assert not {(1, 4), (1, 5), (0, 5)} & corridor


def test_what_was_seen_stays_on_the_screen_but_monsters_do_not():
    game = arena("t!@.......", FROZEN, field_of_view=True, sight_radius=2)
    assert str(game).splitlines()[1].startswith("t ! @ . .    ")
    play(game, "e e e")
    assert str(game).splitlines()[1].startswith(". ! . . . @ . .    ")
    assert rogue.Scene.of(game.state).monsters == ()


def test_an_item_that_comes_back_out_of_sight_is_not_known():
    hidden = 0
    for seed in range(10):
        game = arena("@........!", seed=seed, field_of_view=True, sight_radius=1)
        play(game, "e " * 9)
        near = game.state.items[0].cell == (0, 8)
        assert bool(rogue.Scene.of(game.state).items) == near
        hidden += not near
    assert hidden


def test_with_field_of_view_a_monster_must_see_the_hero_to_give_chase():
    def where(sight):
        games = [arena("@#.b. .#... .....", seed=seed, field_of_view=sight) for seed in range(30)]
        return {(play(game, "wait"), game.state.monsters[0].cell)[1] for game in games}

    assert (0, 4) in where(True)
    assert (0, 4) not in where(False)


def test_a_monster_goes_to_where_it_last_saw_the_hero():
    game = arena("@....b .##### .#####", field_of_view=True)
    play(game, "wait s s wait wait")
    assert cells(game.state.monsters) == [(0, 0)]


@pytest.mark.parametrize("sight", [2, 7])
def test_a_monster_that_can_shoot_the_hero_can_be_seen(sight):
    rules = rogue.Rules(field_of_view=True, sight_radius=sight, hero_health=500)
    rules = rules.but({"archer.reach": 8, "archer.spawn_every": 4, "archer.spawn_limit": 6})
    shots = 0
    for seed in range(4):
        game = rogue.new(seed, rules, world="caves")
        while game.state.turn < 150 and not game.over:
            events = game.play(rogue.bots.careless(rogue.Scene.of(game.state)))
            sources = [event.source for event in events if event.kind == "shot"]
            assert set(sources) <= in_view(game.state)
            shots += len(sources)
    assert shots > 20


def test_two_heroes_move_in_turn_and_then_the_monsters():
    game = arena(".@.....b", heroes=2)
    assert cells(game.state.heroes) == [(0, 1), (0, 0)]
    play(game, "e")
    assert (game.state.seat, game.state.turn, cells(game.state.monsters)) == (1, 0, [(0, 7)])
    assert "(to move)" in str(game).splitlines()[1]
    play(game, "e")
    assert (game.state.seat, game.state.turn, cells(game.state.monsters)) == (0, 1, [(0, 6)])
    assert cells(game.state.heroes) == [(0, 2), (0, 1)]


def test_heroes_swap_places_and_have_their_own_packs():
    game = arena(").@", heroes=2, quiver_arrows=2)
    assert play(game, "wait w") == "Hero 2 picks up a quiver: +2 arrows."
    assert [hero.arrows for hero in game.state.heroes] == [5, 7]
    game = arena("@.", heroes=2)
    play(game, "e")
    assert cells(game.state.heroes) == [(0, 1), (0, 0)]


def test_the_game_goes_on_until_both_heroes_have_fallen():
    game = arena(".@b", heroes=2, hero_health=1)
    assert "Hero 1 falls" in play(game, "wait wait")
    assert (game.over, game.state.seat, healths(game.state.heroes)) == (False, 1, [0, 1])
    play(game, "wait wait")
    assert (game.outcome, game.state.turn) == ("dead", 3)


def test_a_door_takes_both_heroes():
    game = arena("[A] .@1 [B] 1...", heroes=2)
    play(game, "e")
    assert (game.state.here.name, cells(game.state.heroes)) == ("B", [(0, 1), (0, 2)])


def test_too_many_heroes_are_refused():
    with pytest.raises(ValueError, match="heroes must be"):
        rogue.new(heroes=3)
    with pytest.raises(ValueError, match="no free grass"):
        arena("@#.", heroes=2)


def step_toward(game, goals):
    return rogue.Scene.of(game.state)._replace(ground=game.state.ground).toward(goals)


def travel(game, down, across):
    """Walk until the hero is in this chunk, which must be in line with the present one."""
    while (here := tuple(part // 16 for part in game.state.hero.cell)) != (down, across):
        row, column = (h + (g > h) - (g < h) for h, g in zip(here, (down, across), strict=True))
        game.play(step_toward(game, [(16 * row + 8, 16 * column + 8)]))
    return game


def endless(seed=1, **rules):
    return rogue.new(
        seed, rogue.Rules().but(PEACE | {"wrath_every": None} | rules), world="endless"
    )


def test_an_endless_map_is_the_same_by_any_route():
    first = travel(travel(endless(), 0, 4), -3, 4).state.here
    second = travel(travel(travel(endless(), -3, 0), -3, 6), -3, 4).state.here
    assert (first.corner, first.rows) == (second.corner, second.rows)
    assert first.rows != travel(travel(endless(seed=2), 0, 4), -3, 4).state.here.rows


def test_an_endless_map_is_connected_and_has_no_doors():
    for seed in range(100):
        rows = rogue.new(seed, world="endless").state.here.rows
        assert len(steps_from(rows, (24, 24), ".".__eq__)) == "".join(rows).count(".")
        assert not any(symbol.isdigit() for symbol in "".join(rows))


def test_an_endless_map_keeps_its_changes_through_a_journey_and_a_save(tmp_path):
    game = endless(blocks=True, field_of_view=True)
    ground = game.state.ground
    cracked = [
        cell for cell in ground.cells(ground.where("%")) if max(cell) < 16 and min(cell) >= 0
    ]
    while not game.state.hero.blocks:
        game.play(step_toward(game, cracked))
    [broken] = [cell for cell in cracked if game.state.ground.at(cell) == "."]
    travel(game, 0, 4)
    assert game.state.ground.left > broken[1]

    resumed = gamelib.load(game.save(tmp_path / "far.json"))
    assert resumed.state == game.state
    assert travel(resumed, 0, 0).state.ground.at(broken) == "."


def test_monsters_left_behind_on_the_endless_map_wait():
    game = endless(**FROZEN)
    behind = {monster for monster in game.state.monsters if monster.cell[1] < 0}
    travel(game, 0, 1)
    assert behind
    assert not behind & set(game.state.monsters)
    assert behind <= set(travel(game, 0, 0).state.monsters)


def test_on_the_endless_map_two_heroes_stay_together():
    game = rogue.new(1, rogue.Rules(tether=3).but(PEACE), world="endless", heroes=2)

    def stray():
        for _ in range(20):
            game.play(rogue.Scene.of(game.state).toward([(8, 24)]))
            game.play("wait")

    with pytest.raises(IllegalMove, match="within 3 cells"):
        stray()
