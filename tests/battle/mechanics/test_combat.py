from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib import IllegalMove, battle
from gamelib.battle.mechanics.blows import spend
from tests.battle.staging import PLAIN, play, stack, staged


def melee(rules=PLAIN):
    blue = {"footman": (10, (4, 4)), "archer": (3, (0, 0)), "griffon": (1, (6, 3))}
    red = {"peasant": (8, (4, 5)), "archer": (5, (9, 9)), "griffon": (2, (3, 6))}
    return staged(blue, red, rules)


def test_the_fixed_numbers_are_those_of_the_rules():
    table = {n: (c.price, c.damage, c.stamina, c.range) for n, c in battle.Rules().units.items()}
    assert table == {
        "peasant": (30, 1, 3, 1),
        "footman": (90, 3, 4, 1),
        "archer": (50, 2, 3, 9),
        "griffon": (150, 4, 5, 2),
        "hero": (0, 2, 0, 9),
    }


@pytest.mark.parametrize("change", [{"hero.range": 3}, {"archer.price": 0}, {"archer.health": 0}])
def test_impossible_creatures_are_refused_by_name(change):
    with pytest.raises(ValueError, match=next(iter(change)).partition(".")[2]):
        battle.Rules().but(change)


def test_ten_footmen_kill_exactly_five_peasants_of_health_5_and_defence_1():
    game = melee()
    (hit,) = game.play("attack footman peasant")
    assert (hit.blow, game.state.enemy_army["peasant"], hit.after.wound) == (30, 3, 0)
    assert str(hit) == "Blue's footmen hit Red's peasants for 30: 5 peasants fell."


def test_a_critical_hit_doubles_the_blow_and_an_overkill_kills_the_stack_and_no_more():
    game = melee(PLAIN.but({"footman.crit_percent": 100}))
    assert game.play("attack f p")[0].blow == 60
    assert game.state.enemy_army == {"archer": 5, "griffon": 2}


def test_there_is_one_draw_for_the_blow_at_the_stated_chance():
    rules, n = PLAIN.but({"archer.crit_percent": 30}), 600
    armies = {"archer": (10, (0, 0))}, {"griffon": (9, (9, 9))}
    blows = [staged(*armies, rules, seed).play("attack a g")[0].blow for seed in range(n)]
    assert set(blows) == {20, 40}
    assert blows.count(40) / n == pytest.approx(0.3, abs=4 * (0.3 * 0.7 / n) ** 0.5)


@given(st.integers(1, 300), st.integers(1, 12), st.integers(1, 20), st.integers(0, 6), st.data())
def test_a_blow_is_spent_on_the_defenders_one_at_a_time(blow, count, health, defence, data):
    wound = data.draw(st.integers(0, health - 1))
    line, left = [health - wound] + [health] * (count - 1), blow
    if blow <= defence:
        line[0], left = line[0] - 1, 0
    for place in range(count):
        left = max(left - defence, 0)
        lost = min(left, line[place])
        line[place], left = line[place] - lost, left - lost
    alive = [each for each in line if each]
    creature = replace(PLAIN.peasant, health=health, defence=defence)
    assert spend(blow, count, wound, creature) == (len(alive), health - alive[0] if alive else 0)


def test_a_wound_is_kept_and_its_bearer_is_hit_first():
    game = melee()
    game.play("attack hero peasant")
    assert (stack(game, 1, "peasant").count, stack(game, 1, "peasant").wound) == (8, 1)
    game.play("attack griffon peasant")
    assert (stack(game, 1, "peasant").count, stack(game, 1, "peasant").wound) == (8, 4)


def test_a_blow_that_defence_would_swallow_takes_one_health():
    game = melee()
    game.play("attack hero griffon")
    assert stack(game, 1, "griffon").wound == 1


def test_there_is_no_retaliation():
    game = melee()
    before = game.state.battle.sides[0]
    game.play("attack footman peasant")
    assert game.state.battle.sides[0] == before


def test_a_blow_on_a_billion_is_worked_out():
    game = staged({"footman": (10**9, (4, 4))}, {"peasant": (10**9, (4, 5))})
    game.play("attack f p")
    assert game.state.enemy_army == {"peasant": 10**9 - 3 * 10**9 // 6}


def test_a_move_goes_diagonally_and_over_other_stacks():
    game = melee()
    play(game, "move footman (8, 8); move griffon 4 8")
    assert (stack(game, 0, "footman").cell, stack(game, 0, "griffon").cell) == ((8, 8), (4, 8))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("move footman 4 9", r"\(4, 9\) is 5 cells from \(4, 4\), and footmen move at most 4"),
        ("move footman 4 5", r"\(4, 5\) is taken by Red's peasants"),
        ("move footman 4 4", "taken by Blue's footmen"),
        ("move archer -1 0", "off the field: rows and columns run from 0 to 9"),
        ("move archer 0 x", "The column must be a whole number"),
        ("move hero 1 1", "cannot move"),
        ("attack archer hero", "off the field"),
        ("attack footman griffon", "2 cells to Red's griffons, and the range of footmen is 1"),
        ("attack griffon griffon", "3 cells .* is 2"),
        ("attack peasant archer", "Blue has no peasants"),
        ("attack archer footman", "Red has no footmen"),
        ("attack arhcer peasant", "Did you mean archer"),
        ("atack archer peasant", "Did you mean attack"),
        ("attack archer", "attack footman peasant"),
        ("attack f p; move f 5 5", "already acted"),
        ("move f 5 5; attack f p", "already acted"),
        ("attack h p; cast h bolt p", "already acted"),
        ("cast hero blot archer", "Did you mean bolt"),
        ("cast archer bolt archer", "cannot cast bolt, only volley"),
        ("cast hero heal footman", "does not raise the dead"),
        ("attack f p; cast hero haste footman", "too late"),
        ("cast footman shield archer", "only themselves"),
        ("cast griffon screech archer", "carries 5 cells, and that stack is 6 away"),
        ("cast h bolt g; end; end; cast h bolt g; end; end; cast h bolt g", "4 mana.* 0 left"),
        ("deploy archer 4 2", "columns 0 and 1, not in 2"),
        ("attack h p; deploy archer 1 0", "too late to deploy"),
        ("end; end; deploy archer 1 0", "too late to deploy"),
        ("buy archer 1", "shop is shut"),
        ("start", "A battle is on"),
    ],
)
def test_a_refusal_gives_the_reason_and_costs_nothing(moves, reason):
    game = melee()
    *legal, refused = moves.split(";")
    for move in legal:
        game.play(move)
    before = game.state
    with pytest.raises(IllegalMove, match=reason):
        game.play(refused)
    assert game.state == before


def test_the_armies_start_in_their_own_columns_and_deploying_is_free():
    game = battle.skirmish(seed=1)
    assert all(s.cell[1] in ((0, 1), (8, 9))[s.side] for s in game.state.stacks)
    play(game, "deploy archer 4 0; deploy archer 9 1; deploy archer 0 0; move archer 3 3")
    assert stack(game, 0, "archer").cell == (3, 3)


def test_of_two_people_red_deploys_first_but_blue_moves_first():
    game = battle.skirmish("2A", "2A", opponent=None)
    with pytest.raises(IllegalMove, match="Red deploys first"):
        game.play("attack archer archer")
    play(game, "deploy archer 0 8; end")
    assert (game.state.side, stack(game, 1, "archer").cell) == (0, (0, 8))


def test_end_plays_the_computers_turn_too():
    game = battle.skirmish("9G", "3A", seed=1, rules=PLAIN)
    game.play("end")
    assert (game.state.side, game.state.battle.round) == (0, 2)
    assert stack(game, 0, "griffon").wound > 0


def test_a_bolt_costs_its_mana_and_deals_its_damage():
    game = melee()
    game.play("cast hero bolt archer")
    assert stack(game, 1, "archer")[2:6:3] == (4, 2)
    assert stack(game, 0, "hero").mana == PLAIN.hero.mana - PLAIN.bolt_mana


def test_a_heal_closes_the_wound_but_raises_nobody():
    game = melee()
    play(game, "end; attack archer archer; end; cast hero heal archer")
    assert (stack(game, 0, "archer").count, stack(game, 0, "archer").wound) == (1, 0)


def test_haste_makes_one_move_free_in_this_turn_only():
    game = melee()
    play(game, "cast hero haste footman; move footman 8 8; attack footman archer")
    assert "archer" not in game.state.enemy_army
    play(game, "end; end; cast hero haste footman; end; end; move footman 5 5")
    assert "footman" in game.state.battle.acted


def test_a_shield_halves_blows_until_the_footmens_next_turn():
    game = melee()
    play(game, "cast footman shield; end; attack archer footman")
    assert stack(game, 0, "footman").wound == 5
    play(game, "end; end; attack archer footman")
    assert stack(game, 0, "footman").wound == 15


def test_a_volley_hits_a_stack_and_its_neighbours_but_no_friend():
    hits = melee().play("cast archer volley peasant")
    assert [(hit.before.side, hit.before.unit, hit.blow) for hit in hits] == [
        (1, "peasant", 4),
        (1, "griffon", 4),
    ]


def test_a_screech_costs_its_target_one_turn():
    game = melee()
    play(game, "cast griffon screech peasant; end")
    (peasants,) = (line for line in str(game).splitlines() if line.startswith(" EP"))
    assert peasants.endswith(", stunned")
    assert "has acted" not in peasants
    with pytest.raises(IllegalMove, match="screech"):
        game.play("attack peasant footman")
    assert play(game, "end; end; attack peasant footman")[0].blow == 8


def test_peasants_with_mana_sling_half_a_blow_any_distance():
    armies = {"peasant": (9, (0, 0))}, {"footman": (1, (9, 9))}
    game = staged(*armies, PLAIN.but({"peasant.mana": 2}))
    assert game.play("cast peasant sling footman")[0].blow == 5


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [
        ("attack a a", "won"),
        ("end; attack a a", "lost"),
        ("retreat", "lost"),
        ("end; retreat", "won"),
    ],
)
def test_the_outcome_is_the_first_armys(moves, outcome):
    game = staged({"archer": (1, (0, 0))}, {"archer": (1, (9, 9))}, PLAIN.but({"archer.health": 2}))
    play(game, moves)
    assert game.outcome == outcome


def test_ten_rounds_in_which_nobody_is_hurt_are_a_draw():
    game = melee()
    play(game, "end; end; attack hero griffon; end; end")
    play(game, ";".join(["end"] * 19))
    assert not game.over
    game.play("end")
    assert game.outcome == "draw"
