import itertools

import pytest

import gamelib
from gamelib import BotError, Game, IllegalMove, Kind, hammurabi
from tests import counting
from tests.counting import COUNTING, adder


def reign(years, seed=7):
    game = hammurabi.new(seed)
    for _ in range(years):
        game.play(hammurabi.bots.steward(game.state))
    return game


def test_undo_restores_the_state_and_the_same_luck_comes_again():
    game = reign(3)
    state, moves = game.state, game.moves
    game.undo()
    assert (game.state, game.moves) == (reign(2).state, moves[:2])
    game.play(moves[2])
    assert game.state == state


def test_there_is_nothing_to_undo_at_the_start():
    game = hammurabi.new()
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()
    assert not game.practice


def test_any_help_makes_a_game_practice_and_undo_does_not_erase_it():
    for get_help in (Game.undo, Game.reveal, lambda game: (game.play("hint"), game.undo())):
        game = Game(COUNTING)
        game.play("add")
        assert not game.practice
        get_help(game)
        assert game.practice
    assert (game.record.hints, game.record.undos) == (1, 1)
    assert Game(COUNTING, seed=1).practice


def test_a_branch_has_the_same_luck_and_leaves_the_game_alone():
    game = reign(5)
    what_if = game.branch(at=3)
    assert (what_if.moves, what_if.state) == (game.moves[:3], reign(3).state)
    what_if.play("sell 200 feed 3000")
    assert what_if.state.history[3].harvest == game.state.history[3].harvest
    assert game.state == reign(5).state


@pytest.mark.parametrize("at", [-1, 3, 1.5, "1"])
def test_a_branch_beyond_the_game_is_refused(at):
    with pytest.raises(ValueError, match="at must be a whole number from 0 to 2"):
        reign(2).branch(at)


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "seven", True])
def test_a_bad_seed_is_named(seed):
    with pytest.raises(ValueError, match="seed"):
        hammurabi.new(seed)


def test_another_games_rules_are_refused():
    with pytest.raises(ValueError, match=r"hammurabi\.Rules"):
        hammurabi.new(rules=counting.Rules())


def test_bots_answer_and_undo_takes_their_answer_back_too():
    game = Game(COUNTING, seed=1, bots={1: adder})
    assert len(game.play("add")) == len(game.moves) == 2
    game.undo()
    assert game.moves == ()


def test_a_failing_bot_leaves_the_game_as_it_was():
    game = Game(COUNTING, seed=1, bots={1: lambda state: "subtract"})
    with pytest.raises(BotError, match=r"(?s)seed 1.*Say add.*Total"):
        game.play("add")
    assert (game.moves, game.state.total) == ((), 0)


def test_a_replay_never_calls_a_bot(tmp_path):
    calls = []
    game = Game(COUNTING, bots={1: lambda state: calls.append(1) or "add"})
    game.play("add")
    assert gamelib.load(game.save(tmp_path / "a.json")).state == list(game.steps())[-1].after
    assert calls == [1]


def test_every_state_of_a_long_game_can_be_reached_and_undone():
    game = Game(COUNTING, seed=1)
    states = [game.state]
    for _ in range(700):
        game.play("add")
        states.append(game.state)
    assert [game.state_at(n) for n in range(701)] == states
    for state in states[-2:250:-1]:
        game.undo()
        assert game.state == state


def test_scripted_games_and_simulations_write_nothing(home):
    reign(10)
    hammurabi.simulate(hammurabi.bots.steward, 10).replay(0)
    assert not home.exists()


_ticks = itertools.count()


def _unseeded(state, move, luck):
    return counting.step(state, move, luck.split("clock", next(_ticks)))


def _meddling(state, move, luck):
    result = counting.step(state, move, luck)
    if move == "add" and state.outcome is None:
        object.__setattr__(state, "total", state.total + 1)
    return result


@pytest.mark.parametrize(
    ("fault", "promise"),
    [
        ({"step": _unseeded}, "same seed"),
        ({"step": _meddling}, "replay passes through the same states"),
        ({"parse": lambda text: "add"}, "nonsense"),
        ({"parse": lambda text: "x" + text}, "reads back"),
        ({"outcomes": lambda setup: ("won",)}, "outcome"),
    ],
)
def test_the_conformance_check_catches_a_broken_game(fault, promise):
    rules = counting.Rules(goal=40)
    gamelib.check_game(COUNTING, [adder, adder], rules=rules)
    with pytest.raises(AssertionError, match=promise):
        gamelib.check_game(Kind(name="broken", **counting.PARTS | fault), [adder] * 2, rules=rules)
