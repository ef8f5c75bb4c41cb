import pytest

from gamelib import tiles
from gamelib.tiles import Rules
from tests.tiles.reference import can_be_cleared

TRAP = [[1, 3, 4, 1], [3, 1, 1, 2], [3, 4, 2, 3]]


def is_cleared_by(game, moves):
    for move in moves:
        game.play(move)
    return game.outcome == "cleared"


@pytest.mark.parametrize(
    "change",
    [
        {"rows": 3, "columns": 4, "kinds": 5},
        {"rows": 4, "columns": 4, "kinds": 7, "outside_only": False},
        {"rows": 4, "columns": 4, "kinds": 3, "max_bends": 1},
        {"rows": 4, "columns": 6, "kinds": 5, "max_bends": 1},
        {"rows": 4, "columns": 4, "kinds": 5, "gravity": True},
    ],
)
def test_the_solver_agrees_with_trying_every_order_of_moves(change):
    rules, verdicts = Rules(deal="shuffled", **change), set()
    for seed in range(80):
        game = tiles.new(seed, rules)
        moves, truth = tiles.solution(game), can_be_cleared(game.state.board, rules)
        assert (moves is not None) == truth
        assert moves is None or is_cleared_by(game, moves)
        verdicts.add(truth)
    assert verdicts == {True, False}


def test_a_wrong_choice_turns_a_solution_into_a_proof_of_none():
    game = tiles.from_board(TRAP)
    assert is_cleared_by(game.branch(), tiles.solution(game))
    game.play("match 1 0 2 0")
    assert tiles.solution(game) is None


def test_a_full_board_is_solved_after_the_player_has_left_the_dealers_plan():
    game = tiles.new(4)
    for _ in range(30):
        game.play(game.state.pairs[-1])
    with pytest.raises(tiles.Undecided):
        tiles.solution(game, budget=0)
    assert is_cleared_by(game, tiles.solution(game))
    assert tiles.solution(game) == []


@pytest.mark.parametrize("gravity", [False, True])
def test_a_search_that_runs_out_of_budget_says_so_rather_than_guess(gravity):
    rules = Rules(gravity=gravity)
    clearable = tiles.from_board(tiles.new(1, rules).state.board, rules)
    with pytest.raises(tiles.Undecided, match="100 steps"):
        tiles.solution(clearable, budget=100)


def test_a_board_in_place_of_a_game_is_refused():
    with pytest.raises(ValueError, match="from_board"):
        tiles.solution(TRAP)
