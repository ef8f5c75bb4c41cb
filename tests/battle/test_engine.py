import pytest

from gamelib import IllegalMove, battle
from tests.battle.staging import PLAIN, fight, play, stack


def pacifist(position):
    if position.shopping:
        return "end" if any(position.army) else "buy peasant 1"
    return "end"


def test_the_player_begins_with_300_gold_and_can_see_an_enemy_of_that_worth():
    state = battle.new(seed=1).state
    assert (state.gold, state.army, state.stacks) == (300, {}, ())
    assert 270 < battle.Army.of(state.enemy_army).price() <= 300


@pytest.mark.parametrize("opponent", ["random", "greedy", "tactician"])
@pytest.mark.parametrize(("percent", "budget"), [(250, 750), (1, 30)])
def test_the_enemys_budget_follows_the_difficulty_but_buys_somebody(opponent, percent, budget):
    game = battle.new(2, battle.Rules(difficulty_percent=percent), opponent=opponent)
    assert budget - 30 < battle.Army.of(game.state.enemy_army).price() <= budget


def test_the_shop_sells_any_number_that_can_be_paid_for():
    game = battle.new(seed=1)
    play(game, "buy griffon 1; BUY 2 Archers; buy p 1")
    assert (game.state.gold, game.state.army) == (20, {"peasant": 1, "archer": 2, "griffon": 1})


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("buy griffon 10", "10 griffons cost 1,500 gold and you have 300: 1,200 short."),
        ("buy griffon 0", "at least 1, not 0"),
        ("buy griffon -2", "at least 1, not -2"),
        ("buy griffon 1.5", "whole number"),
        ("buy gryphon 1", "Did you mean griffon"),
        ("buy hero 1", "not for sale"),
        ("start", "at least one creature"),
        ("end", "No battle is on"),
    ],
)
def test_the_camp_refuses_with_the_reason(move, reason):
    game = battle.new(seed=1)
    with pytest.raises(IllegalMove, match=reason):
        game.play(move)
    assert game.state.gold == 300


def test_a_win_pays_200_and_the_next_enemy_matches_the_new_worth():
    game = battle.new(1, PLAIN.but(difficulty_percent=50), opponent="random")
    play(game, "buy archer 5; start")
    fight(game)
    state = game.state
    assert (state.campaign.results, state.gold, state.stacks) == (("won",), 250, ())
    budget = (250 + 50 * state.army["archer"]) // 2
    assert budget - 30 < battle.Army.of(state.enemy_army).price() <= budget


@pytest.mark.parametrize(("archers", "gold"), [(2, 100), (5, 0)])
def test_a_retreat_keeps_the_survivors_and_costs_100_down_to_nothing(archers, gold):
    game = battle.new(seed=1)
    play(game, f"buy archer {archers}; start; retreat")
    assert (game.state.gold, game.state.army, game.over) == (gold, {"archer": archers}, False)


def test_the_dead_stay_dead_and_wounds_and_mana_are_made_good():
    game = battle.new(1, PLAIN.but({"archer.health": 5}), opponent="greedy")
    play(game, "buy archer 6; start; cast hero bolt archer; end")
    hurt = stack(game, 0, "archer")
    assert (hurt.count, hurt.wound) == (4, 2)  # five archers and a hero deal 12
    play(game, "retreat; start")
    assert (stack(game, 0, "archer").count, stack(game, 0, "archer").wound) == (4, 0)
    assert stack(game, 0, "hero").mana == PLAIN.hero.mana


def test_a_draw_neither_pays_nor_costs():
    game = battle.new(seed=1, opponent=pacifist)
    play(game, "buy archer 1; start" + "; end" * 10)
    assert (game.state.campaign.results, game.state.gold) == (("draw",), 250)


@pytest.mark.parametrize(("gold", "over"), [(159, True), (160, False)])
def test_with_no_army_and_too_little_for_a_peasant_the_campaign_is_over(gold, over):
    game = battle.new(1, PLAIN.but(gold=gold), opponent="greedy")
    play(game, "buy peasant 1; start")
    fight(game, lambda position: "end")
    assert (game.state.gold, game.state.army, game.over) == (gold - 130, {}, over)


@pytest.mark.parametrize(
    ("army", "reason"),
    [
        ({}, "needs a creature"),
        ({"footman": 0}, "needs a creature"),
        ({"footman": -1}, "number of footmen"),
        ({"footman": 2.5}, "number of footmen"),
        ({"footman": 10**9 + 1}, "1,000,000,000"),
        ({"footmam": 1}, "Did you mean footman"),
        ({"hero": 1}, "leave the hero out"),
        ("ten footmen", "An army is like"),
        (7, "An army is like"),
    ],
)
def test_a_skirmish_refuses_what_is_not_an_army(army, reason):
    with pytest.raises(ValueError, match=reason):
        battle.skirmish(army, {"peasant": 5})


@pytest.mark.parametrize("text", ["1000F 2a", "1,000 footmen, 2 archers", "2 archer and 1000 F"])
def test_an_army_can_be_typed(text):
    assert battle.Army.of(text) == battle.Army(footman=1000, archer=2)


def test_an_unknown_opponent_is_refused_with_the_nearest():
    with pytest.raises(ValueError, match="Did you mean greedy"):
        battle.new(opponent="gready")
