from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamelib
from gamelib import IllegalMove, Luck, battle
from gamelib.battle import bots, engine, moves
from gamelib.battle.kind import BATTLE
from gamelib.battle.rules import CREATURES, UNITS
from gamelib.battle.state import Setup, invariants
from tests.battle.staging import PLAIN, seen

seeds = st.integers(0, 10**6)
levels = st.sampled_from([bots.random, bots.greedy, bots.tactician])
armies = st.dictionaries(st.sampled_from(CREATURES), st.integers(1, 9), min_size=1)
creatures = st.builds(
    battle.Creature,
    price=st.integers(20, 200),
    damage=st.integers(1, 6),
    health=st.integers(1, 8),
    defence=st.integers(0, 4),
    stamina=st.integers(0, 9),
    range=st.integers(1, 9),
    mana=st.integers(0, 6),
    crit_percent=st.integers(0, 100),
)
any_rules = st.builds(battle.Rules, **dict.fromkeys(CREATURES, creatures))


@settings(max_examples=40)
@given(levels, levels, armies, armies, any_rules, seeds)
def test_every_battle_ends_with_no_shared_cell_and_no_negative_count(a, b, one, two, rules, seed):
    runs = battle.simulate([a, b], 1, armies=(one, two), rules=rules, seed=seed, max_moves=5000)
    game = runs.replay(0)
    assert game.outcome in ("won", "lost", "draw")
    for before, _, _, after in game.steps():
        assert len({stack.cell for stack in after.stacks}) == len(after.stacks)
        assert all(
            0 < stack.count <= before.armies[stack.side].counts[stack.unit]
            for stack in after.stacks
        )
        invariants(after)


@settings(max_examples=12)
@given(levels, st.sampled_from(["random", "greedy", "tactician"]), seeds)
def test_gold_adds_up(bot, opponent, seed):
    game, gold = battle.new(seed, PLAIN, opponent=opponent), 300
    prices = {"peasant": 30, "footman": 90, "archer": 50, "griffon": 150}
    while not game.over and len(game.moves) < 250:
        move, fought = bot(seen(game, len(game.moves))), len(game.state.campaign.results)
        game.play(move)
        if isinstance(move, moves.Buy):
            gold -= move.count * prices[move.unit]
        for result in game.state.campaign.results[fought:]:
            gold = max(gold + {"won": 200, "lost": -100, "draw": 0}[result], 0)
        assert game.state.gold == gold


@settings(max_examples=15)
@given(seeds, st.integers(0, 50))
def test_the_legal_moves_are_exactly_those_that_the_engine_takes(seed, depth):
    runs = battle.simulate([bots.random] * 2, 1, seed=seed, max_moves=depth + 1)
    position = seen(runs.replay(0))
    cells = [(row, column) for row in range(-1, 11) for column in range(-1, 11)]
    tried = [kind(u, c) for kind in (moves.March, moves.Deploy) for u in UNITS for c in cells]
    tried += [moves.Attack(unit, target) for unit in UNITS for target in UNITS]
    tried += [moves.Cast(u, spell, t) for u in UNITS for spell in moves.CASTERS for t in UNITS]
    taken = {"end"}
    for move in tried:
        with suppress(IllegalMove):
            if engine.step(position.state, move, Luck(0))[0] != position.state:
                taken.add(move)
    assert sorted(map(str, position.legal_moves())) == sorted(map(str, taken))


verbs = st.sampled_from(["buy", "deploy", "move", "attack", "cast", "start", "end", "retreat"])
words = st.sampled_from([*UNITS, *moves.CASTERS, "ep", "a", "-1", "0", "3", "1,000", "(", "²"])


@given(st.lists(st.tuples(verbs | st.text(max_size=6), st.lists(words, max_size=3)), max_size=12))
def test_any_text_is_played_or_refused_as_an_illegal_move(lines):
    for game in (battle.new(1, opponent="greedy"), battle.skirmish(seed=1, opponent="greedy")):
        for verb, rest in lines:
            with suppress(IllegalMove):
                game.play(" ".join([verb, *rest]))
        invariants(game.state)


@pytest.mark.parametrize("armies", [None, ("4P 2F 3A 1G", "2G 5A")])
def test_battle_keeps_the_promises_of_every_game(armies):
    players = [bots.random, bots.tactician]
    gamelib.check_game(BATTLE, players, setup=Setup("tactician", armies), games=2, max_moves=150)
