from collections import Counter

import pytest

from gamelib import BotError, battle
from gamelib.battle import balance, bots
from gamelib.battle.mechanics.grid import distance
from tests.battle.staging import PLAIN, play, seen, stack, staged


@pytest.mark.parametrize(
    ("better", "worse", "least"),
    [("greedy", "random", 0.65), ("tactician", "greedy", 0.65), ("tactician", "random", 0.95)],
)
def test_each_level_beats_those_below_with_sides_swapped(better, worse, least):
    pair = [getattr(bots, better), getattr(bots, worse)]
    first = battle.simulate(pair, 40, seed=1).share("won").estimate
    second = battle.simulate(pair[::-1], 40, seed=2).share("lost").estimate
    assert (first + second) / 2 >= least


def test_random_picks_evenly_among_the_legal_moves():
    game = staged({"peasant": (1, (0, 0))}, {"peasant": (1, (9, 9))})
    game.play("attack hero peasant")
    picks = Counter(str(bots.random(seen(game, seed))) for seed in range(1600))
    assert len(picks) == 15 + 1  # the cells within three steps of a corner, and `end`
    assert all(abs(n - 100) < 4 * (1600 / 16 * 15 / 16) ** 0.5 for n in picks.values())


def test_greedy_takes_the_blow_that_removes_most_damage():
    red = {"peasant": (9, (4, 5)), "archer": (9, (5, 5)), "griffon": (1, (3, 5))}
    # A blow of 12 kills two peasants (2 damage), three archers (6) or no griffon.
    assert str(bots.greedy(seen(staged({"footman": (4, (4, 4))}, red)))) == "attack footman archer"


def test_greedy_closes_in_and_never_casts():
    game = battle.simulate([bots.greedy] * 2, 1, seed=1).replay(0)
    assert {move.split()[0] for move in game.moves} == {"move", "attack", "end"}


def test_the_tactician_focuses_its_fire():
    blue = {"peasant": (9, (0, 0)), "archer": (9, (9, 0)), "griffon": (2, (5, 0))}
    game = staged(blue, {"archer": (4, (0, 9))}, opponent="tactician")
    assert {e.before.unit for e in game.play("end") if hasattr(e, "before")} == {"archer"}


def test_the_tactician_takes_its_archers_out_of_reach():
    rules = PLAIN.but({"hero.mana": 0})
    game = staged({"footman": (9, (4, 7))}, {"archer": (3, (4, 8))}, rules, opponent="tactician")
    game.play("end")
    assert distance(stack(game, 1, "archer").cell, (4, 7)) > 1


def test_the_tactician_hastes_a_stack_to_strike_first():
    game = staged({"footman": (9, (4, 3))}, {"footman": (9, (4, 8))}, opponent="tactician")
    game.play("end")
    assert (game.moves[1], game.moves[3]) == ("cast hero haste footman", "attack footman footman")


def test_the_tactician_deploys_against_the_army_that_it_meets():
    def archers_row(blue):
        return stack(battle.skirmish(blue, "6A", seed=1), 1, "archer").cell[0]

    # Blue's griffons start in row 2, and its peasants in row 6.
    assert (archers_row("2G"), archers_row("9P")) == (9, 0)


def test_the_tactician_buys_better_against_the_survivors_than_any_fixed_army_would_do():
    payoffs, answered = balance.shipped_payoffs(), []
    rows = [place for place, army in enumerate(payoffs.armies) if army.price() == 300]
    for row in rows:
        game = battle.new(seed=row)
        purchases = [f"buy {name} {n}" for name, n in payoffs.armies[row].counts.items()]
        play(game, ";".join([*purchases, "start", "retreat"]))
        answered.append(payoffs.moving_first[row, payoffs.armies.index(game.state.armies[1])])
    assert sum(answered) < payoffs.moving_first[rows].sum(axis=0).min()


def test_a_simulation_defaults_to_the_mixed_army_and_measures_each_battle():
    runs = battle.simulate([bots.tactician, bots.greedy], n=3, seed=1)
    game, row = runs.replay(2), runs.table.iloc[2]
    mixed = {"peasant": 4, "footman": 2, "archer": 3, "griffon": 1}
    assert game.state_at(0).army == game.state_at(0).enemy_army == mixed
    worth = [army.price() for army in game.state.armies]
    assert (row.outcome, row.margin) == (game.outcome, worth[0] - worth[1])
    assert row.survivors == sum(game.state.army.values())
    told = [event for step in game.steps() for event in step.events]
    assert row.crits + row.enemy_crits == sum("critical" in str(event) for event in told)


def test_a_bot_of_ones_own_may_answer_in_text_and_gets_the_same_luck():
    def in_words(position):
        return str(bots.greedy(position))

    own, built_in = (battle.simulate([b, bots.random], 3, seed=1) for b in (in_words, bots.greedy))
    assert own.table.equals(built_in.table)


def test_a_bots_illegal_move_is_reported_with_the_position():
    with pytest.raises(BotError, match=r"(?s)cannot move.*EP 4"):
        battle.simulate([lambda position: "move hero 1 1", bots.greedy], 1)


def test_a_battle_needs_two_bots_and_two_armies():
    with pytest.raises(ValueError, match="2 bots"):
        battle.simulate(bots.greedy)
    with pytest.raises(ValueError, match="pair of armies"):
        battle.simulate([bots.greedy] * 2, armies={"footman": 1, "archer": 2})
