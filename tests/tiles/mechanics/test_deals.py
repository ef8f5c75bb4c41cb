from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib import tiles
from gamelib.tiles import Rules, bots
from tests.tiles.reference import best_line

PROMISED = ["rings", "woven", "sifted"]


def clear(game):
    for move in tiles.solution(game, budget=0):
        game.play(move)
    assert game.outcome == "cleared"
    assert not np.any(game.state.board)


@pytest.mark.parametrize("deal", PROMISED)
def test_hundreds_of_promised_deals_are_played_to_an_empty_board(deal):
    for seed in range(230):
        size = {} if seed < 30 else {"rows": 6, "columns": 8, "kinds": 12}
        game = tiles.new(seed, Rules(deal=deal, **size))
        assert game.state.deal == deal
        assert np.all(game.state.board)
        clear(game)


@given(
    seed=st.integers(0, 2**64 - 1),
    rows=st.integers(1, 7),
    half=st.integers(1, 3),
    tall=st.booleans(),
    kinds=st.integers(1, 8),
    max_bends=st.integers(1, 4),
    outside_only=st.booleans(),
    gravity=st.booleans(),
    deal=st.sampled_from(PROMISED),
)
def test_the_promise_holds_under_any_rules(seed, rows, half, tall, **rules):
    shape = (2 * half, rows) if tall else (rows, 2 * half)
    game = tiles.new(seed, Rules(rows=shape[0], columns=shape[1], **rules))
    counts = [np.sum(np.equal(game.state.board, kind + 1)) for kind in range(rules["kinds"])]
    assert np.shape(game.state.board) == shape
    assert sum(counts) == 2 * half * rows
    assert max(counts) - min(counts) <= 2
    clear(game)


@pytest.mark.parametrize("deal", PROMISED)
def test_a_full_board_with_gravity_can_be_cleared(deal):
    clear(tiles.new(1, Rules(deal=deal, gravity=True)))


@pytest.mark.parametrize("deal", [*PROMISED, "shuffled"])
def test_200_cards_are_38_kinds_of_four_and_8_of_six(deal):
    board = tiles.new(3, Rules(deal=deal)).state.board
    assert np.shape(board) == (10, 20)
    assert Counter(Counter(np.ravel(board)).values()) == {4: 38, 6: 8}


def test_a_ring_deal_comes_apart_ring_by_ring_from_the_outside():
    game = tiles.new(5)
    depths = []
    for move in map(game.kind.read_move, tiles.solution(game)):
        assert best_line(game.state.board, *move, game.rules)
        depths += [min(r, c, 9 - r, 19 - c) for r, c in move]
        game.play(move)
    assert depths == [0] * 56 + [1] * 48 + [2] * 40 + [3] * 32 + [4] * 24


@pytest.mark.parametrize("change", [{"gravity": True}, {"max_bends": 1}])
def test_rings_deal_as_woven_where_they_cannot_be_built(change):
    rings, woven = (tiles.new(2, Rules(deal=deal, **change)).state for deal in ("rings", "woven"))
    assert (rings.board, rings.deal) == (woven.board, "woven")


def test_sifting_that_finds_nothing_still_keeps_the_promise():
    game = tiles.new(1, Rules(deal="sifted", max_bends=1))
    assert game.state.deal == "woven"
    clear(game)


def test_a_layout_is_new_unless_a_seed_is_given():
    assert tiles.new().state.board != tiles.new().state.board
    assert tiles.new(9).state.board == tiles.new(9).state.board


def test_a_shuffle_has_the_like_neighbours_that_indicators_predict():
    runs = tiles.simulate(bots.nearest, 600, seed=1, rules=Rules(deal="shuffled"), max_moves=1)
    counts = runs.table["like_neighbours"]
    assert abs(counts.mean() - 370 * (38 * 12 + 8 * 30) / (200 * 199)) < 3 * counts.sem()


@pytest.mark.parametrize(
    ("deal", "n", "independent"),
    [("rings", 25, 0.97), ("woven", 35, 0.89), ("shuffled", 120, 0.035)],
)
def test_random_play_clears_as_often_as_in_an_independent_program(deal, n, independent):
    runs = tiles.simulate(bots.random_pair, n, seed=1, rules=Rules(deal=deal))
    error = (independent * (1 - independent) / n) ** 0.5
    assert abs(runs.share("cleared").estimate - independent) < 3 * error


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"rows": 3, "columns": 5}, "3 × 5 = 15 cells, an odd number"),
        ({"rows": 200, "columns": 200}, "the limit is 10,000"),
        ({"rows": 0}, "rows must be"),
        ({"kinds": 47}, "kinds must be"),
        ({"max_bends": 0}, "max_bends must be"),
        ({"deal": "fair"}, "deal must be"),
    ],
)
def test_impossible_rules_are_refused_with_the_cause(rules, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**rules)
