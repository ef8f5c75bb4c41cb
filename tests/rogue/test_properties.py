import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamelib
from gamelib import IllegalMove, rogue
from gamelib.rogue.mechanics.terrain import Ground
from gamelib.rogue.setups import Setup
from tests.rogue.arena import arena, cells, steps_from

WAYS = ["north", "south", "east", "west"]
MOVES = [
    *WAYS * 3,
    "wait",
    "shoot",
    *(f"{verb} {way}" for verb in ("shoot", "put") for way in WAYS),
]


def maps(symbols, height=5, width=7):
    row = st.text(symbols, min_size=width, max_size=width)
    return st.lists(row, min_size=height, max_size=height)


@given(
    maps("......#%batBAT**!/?)"),
    maps("....#%bbat*!"),
    st.lists(st.sampled_from(MOVES), min_size=30, max_size=60),
    st.integers(0, 99),
    st.integers(1, 2),
    st.booleans(),
)
def test_any_moves_on_any_map_keep_the_world_sound(first, second, moves, seed, heroes, sight):
    world = f"[A] ..@1... {' '.join(first)} [B] ...1... {' '.join(second)}"
    changes = {f"{kind}.spawn_every": 2 for kind in ("brawler", "archer", "tank")}
    rules = {"drop_percent": 50, "hero_health": 40, "blocks": True, "field_of_view": sight}
    game = arena(world, changes | rules, seed=seed, heroes=heroes)

    def stock(state):
        places = (state.here, *state.away)
        lying = [i.kind for p in places for i in p.items if i.kind != "bomb" and not i.dropped]
        return sorted(lying + [kind for place in places for kind in place.owed])

    for move in moves:
        before = game.state
        with suppress(IllegalMove):
            game.play(move)
        state = game.state
        game.kind.invariants(state)
        beings = cells(state.monsters) + [hero.cell for hero in state.heroes if hero.health]
        assert len(set(beings)) == len(beings)
        assert state.score >= before.score
        assert state.turn - before.turn in (0, 1)
        assert stock(state) == stock(before)
        assert "Health" in str(game)


@given(st.text(max_size=20))
def test_any_text_is_a_move_or_a_refusal(text):
    game = arena("@.b")
    try:
        game.play(text)
    except IllegalMove:
        assert game.state.turn == 0
    else:
        assert game.state.turn == 1


@given(maps("...#", 6, 9))
def test_the_search_by_bits_agrees_with_a_plain_one(rows):
    rows = ("." + rows[0][1:], *rows[1:])
    ground, steps = Ground(rows, (-4, 7)), steps_from(rows, (0, 0), ".".__eq__)
    found = {
        (row + 4, column - 7): count
        for count, ring in enumerate(ground.rings(ground.set_of([(-4, 7)])))
        for row, column in ground.cells(ring)
    }
    assert found == steps
    listed = ground.cells(ground.grass)
    assert [ground.nth(ground.grass, n) for n in range(len(listed))] == listed


@pytest.mark.parametrize(
    ("world", "heroes", "extras"),
    [(None, 1, False), ("caves", 1, True), ("rooms", 2, False), ("endless", 2, True)],
)
def test_the_game_keeps_the_cores_promises(world, heroes, extras):
    rules = rogue.Rules(field_of_view=extras, blocks=extras)
    bots = [rogue.bots.careful, rogue.bots.careless][:heroes]
    setup = Setup.of(world, heroes)
    gamelib.check_game(rogue.ROGUE, bots, rules=rules, setup=setup, games=2, max_moves=100)


def test_the_same_seed_is_the_same_game_in_every_process():
    code = """
import sys
from gamelib import rogue
for world in (None, "caves", "endless"):
    rules = rogue.Rules(field_of_view=bool(world), blocks=True)
    game = rogue.new(3, rules, world=world, heroes=2)
    while len(game.moves) < 200 and not game.over:
        game.play(rogue.bots.careful(rogue.Scene.of(game.state)))
    print(game.moves, game.state)
assert not {"matplotlib", "pandas", "ipywidgets", "scipy"} & set(sys.modules)
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
