import json
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamelib
from gamelib import BadFile, IllegalMove, tiles
from gamelib.tiles import Rules, bots
from tests.tiles.reference import after, all_pairs, paired_boards

SAMPLES = Path(__file__).parent.parent / "samples"
SMALL = Rules(rows=4, columns=6, kinds=6)


@pytest.mark.parametrize("change", [{}, {"gravity": True, "deal": "sifted"}, {"deal": "shuffled"}])
def test_the_game_keeps_the_cores_promises(change):
    gamelib.check_game(tiles.TILES, bots.random_pair, rules=SMALL.but(change))


def test_crossed_pairs_are_stuck_from_the_start_and_say_so():
    game = tiles.from_board([[1, 2], [2, 1]])
    assert (game.outcome, tiles.solution(game)) == ("stuck", None)
    assert "Stuck" in str(game)
    for move in ("match 0 0 1 1", "hint"):
        with pytest.raises(IllegalMove, match=r"no pair can be removed.*shuffle"):
            game.play(move)


def test_the_row_1_2_1_2_can_be_cleared_and_then_nothing_is_left_to_do():
    game = tiles.from_board([[1, 2, 1, 2]])
    game.play("match 0 0 0 2")
    assert game.state.board == ((0, 2, 0, 2),)
    assert "Cleared" in str(game.play("match 0 1 0 3"))
    assert (game.outcome, game.practice, game.rules.columns) == ("cleared", False, 4)
    for move in ("hint", "shuffle", "match 0 0 0 1"):
        with pytest.raises(IllegalMove, match=r"(?i)cleared"):
            game.play(move)


@given(paired_boards(), st.booleans(), st.randoms())
def test_any_game_follows_the_rules_move_by_move(board, gravity, chance):
    game = tiles.from_board(board, Rules(gravity=gravity))
    while pairs := all_pairs(board, game.rules):
        assert game.outcome is None
        pair = chance.choice(pairs)
        game.play(pair)
        board = after(board, pair, game.rules)
        assert game.state.board == board
    assert game.outcome == ("stuck" if np.any(board) else "cleared")


@given(paired_boards(most_kinds=9), st.booleans(), st.integers(1, 2))
def test_a_shuffle_keeps_cards_and_cells_and_can_be_cleared(board, gravity, max_bends):
    game = tiles.from_board(board, Rules(gravity=gravity, max_bends=max_bends), seed=1)
    game.play("shuffle")
    assert Counter(np.ravel(game.state.board)) == Counter(np.ravel(board))
    assert np.array_equal(np.equal(game.state.board, 0), np.equal(board, 0))
    for move in tiles.solution(game, budget=0):
        game.play(move)
    assert (game.outcome, game.record.shuffles) == ("cleared", 1)


def test_a_stuck_game_goes_on_after_an_undo_or_a_shuffle_and_is_practice():
    game = tiles.from_board([[3, 3], [1, 2], [2, 1]])
    game.play("match 0 0 0 1")
    assert (game.outcome, game.practice) == ("stuck", False)
    game.undo()
    assert game.outcome is None
    game.play("match 0 0 0 1")
    game.play("shuffle")
    assert (game.outcome, game.practice, game.state.removed) == (None, True, 2)


@pytest.mark.parametrize("gravity", [False, True])
def test_hints_remove_nothing_and_alone_clear_a_hard_deal(gravity):
    game = tiles.new(2, Rules(deal="sifted", gravity=gravity))
    while not game.over:
        board = game.state.board
        hinted = str(game.play("hint"))
        assert game.state.board == board
        game.play(hinted.partition(": ")[2])
    assert (game.outcome, game.record.hints) == ("cleared", 100)


@pytest.mark.parametrize(
    "move",
    ["  MATCH  0 0  0 1", "0 0 0 1", "match (0, 0) (0, 1)", ((0, 0), (0, np.int64(1))), "0,0;0,1"],
)
def test_a_match_may_be_written_in_several_ways(move):
    game = tiles.from_board([[1, 1]])
    game.play(move)
    assert game.moves == ("match 0 0 0 1",)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("match 0 0 0", "takes 4 numbers"),
        ("match 0 0 0 x", "A column must be a whole number"),
        ("macth 0 0 0 1", "Did you mean match"),
        ("hint please", "just hint"),
    ],
)
def test_a_malformed_move_gets_its_cause(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        tiles.from_board([[1, 1]]).play(move)


WORDS = st.sampled_from(["match", "hint", "shuffle", "0", "1", "-1", "9" * 40, "²", "(", "1.5"])


@given(st.text() | st.lists(WORDS, max_size=6).map(" ".join))
def test_no_text_raises_anything_but_illegal_move(text):
    game = tiles.from_board([[1, 1], [2, 2]])
    with suppress(IllegalMove):
        game.play(text)
    game.kind.invariants(game.state)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[1, 1], [2, 2], [3]], "Row 2 has 1 cell"),
        ([[1, 1, 1, 0]], r"Kind 1 appears 3 times \(row 0\), an odd count"),
        ([[47, 47]], "Row 0 holds 47"),
        ([[1.5, 1.5]], "holds 1.5"),
        ([["1", "1"]], "holds '1'"),
        ([1, 1], "list of rows"),
        ([], "at least one cell"),
        (np.ones((200, 200)), "too large"),
    ],
)
def test_a_layout_that_is_no_board_gets_its_cause(rows, cause):
    with pytest.raises(ValueError, match=cause):
        tiles.from_board(rows)


def test_a_layout_may_have_an_odd_number_of_cells_if_its_cards_pair_up():
    assert tiles.solution(tiles.from_board([[1, 0, 1]])) == ["match 0 0 0 2"]


def test_a_simulations_columns_describe_the_game_that_replay_gives():
    runs = tiles.simulate(bots.careful, 12, seed=3, rules=SMALL.but(deal="shuffled"), history=True)
    for row in runs.table.itertuples():
        game = runs.replay(row.Index)
        offered = [len(all_pairs(step.before.board, SMALL)) for step in game.steps()]
        dealt = np.array(game.state_at(0).board)
        assert (row.outcome, row.removed, row.left) == (
            game.outcome,
            2 * len(offered),
            24 - 2 * len(offered),
        )
        assert list(runs.history["pairs"][row.Index]) == offered + [0] * (12 - len(offered))
        assert row.opening_pairs == sum(offered[:1])
        assert row.mean_pairs == pytest.approx(np.mean(offered or [0]))
        assert row.like_neighbours == sum(np.sum(np.diff(dealt, axis=n) == 0) for n in (0, 1))


def test_care_clears_more_of_the_same_boards_than_chance():
    rules = Rules(rows=6, columns=8, kinds=14, deal="shuffled")
    careful, careless = (
        tiles.simulate(bot, 160, seed=1, rules=rules).table["outcome"] == "cleared"
        for bot in (bots.careful, bots.random_pair)
    )
    gain = careful.astype(int) - careless
    assert gain.mean() > 2 * gain.sem()


def test_a_bot_sees_neither_the_seed_nor_the_dealers_plan():
    seen = []
    tiles.simulate(lambda view: seen.append(view) or view.pairs[0], 1, board=[[1, 1]])
    assert set(vars(seen[0])) == {"board", "pairs", "rules", "luck"}


def test_importing_the_game_loads_nothing_heavy():
    code = "import sys; from gamelib import tiles; tiles.new().play('hint'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "pandas", "scipy", "pydantic"} & set(loaded)


def test_the_sample_save_opens_whole():
    game = gamelib.load(SAMPLES / "tiles-save.json")
    assert (game.state.left, game.record.hints, game.record.shuffles) == (150, 1, 1)
    assert game.state_at(0) == tiles.new(7).state


@pytest.mark.parametrize(
    ("part", "damage", "cause"),
    [
        ("state", {"board": [[1, 2]]}, "odd count"),
        ("state", {"outcome": "cleared"}, "outcome does not fit"),
        ("state", {"plan": [[[0, 0], [99, 0]]]}, "off the board"),
        ("setup", {"board": [[1, 1]] * 300}, "too large"),
        ("rules", {"rows": 10**6}, "rows must be"),
    ],
)
def test_a_damaged_save_is_refused(tmp_path, part, damage, cause):
    save = json.loads((SAMPLES / "tiles-save.json").read_text(encoding="utf-8"))
    save[part] = (save[part] or {}) | damage
    (tmp_path / "save.json").write_text(json.dumps(save))
    with pytest.raises(BadFile, match=cause):
        gamelib.load(tmp_path / "save.json")


def playthrough():
    lines = []
    for deal in ("rings", "woven", "sifted", "shuffled"):
        lines += [deal, str(tiles.new(7, Rules(deal=deal)))]
    game = tiles.new(7, SMALL.but(deal="sifted", gravity=True))
    lines += [str(game), str(game.play("shuffle")), str(game.play("hint"))]
    while not game.over:
        lines += [str(game), str(game.play(game.state.pairs[0]))]
    return "\n".join(lines) + "\n"


def test_the_recorded_playthrough_is_unchanged():
    assert playthrough() == (SAMPLES / "tiles-playthrough.txt").read_text(encoding="utf-8")
