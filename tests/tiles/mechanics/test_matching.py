import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from gamelib import IllegalMove, tiles
from gamelib.tiles import Rules
from tests.tiles.reference import all_pairs, best_line, kind_at


def random_board(seed):
    chance = random.Random(seed)
    rows, columns, full = chance.randint(1, 6), chance.randint(1, 7), chance.uniform(0.3, 1)
    return [
        [chance.randint(1, 3) * (chance.random() < full) for _ in range(columns)]
        for _ in range(rows)
    ]


@pytest.mark.parametrize("outside_only", [True, False])
@pytest.mark.parametrize("max_bends", [1, 2, 3])
def test_the_path_search_agrees_with_brute_force(max_bends, outside_only):
    rules, turns_seen = Rules(max_bends=max_bends, outside_only=outside_only), set()
    for seed in range(70):
        board = random_board(seed)
        assert tiles.pairs(board, rules) == all_pairs(board, rules)
        cells = [cell for cell in np.ndindex(np.shape(board)) if kind_at(board, *cell) == 1]
        for a, b in combinations(cells, 2):
            best, line = best_line(board, a, b, rules), tiles.path(board, a, b, rules)
            assert (line is None) == (best is None)
            if line:
                crossed = cells_along(line)
                assert (line[0], line[-1]) == (a, b)
                assert (len(line) - 2, len(crossed)) == best
                assert not any(kind_at(board, *cell) for cell in crossed[:-1])
                turns_seen.add(best[0])
    assert turns_seen == set(range(max_bends + 1))


def cells_along(line):
    cells = []
    for (r, c), (to_r, to_c) in pairwise(line):
        assert (r == to_r) != (c == to_c)
        while (r, c) != (to_r, to_c):
            r, c = r + np.sign(to_r - r), c + np.sign(to_c - c)
            cells.append((r, c))
    return cells


def test_a_line_may_run_in_any_of_the_four_margins():
    board = [[1, 5, 1, 2], [3, 6, 7, 8], [9, 10, 11, 2], [3, 4, 12, 4]]
    assert tiles.path(board, (0, 0), (0, 2)) == [(0, 0), (-1, 0), (-1, 2), (0, 2)]
    assert tiles.path(board, (0, 3), (2, 3)) == [(0, 3), (0, 4), (2, 4), (2, 3)]
    assert tiles.path(board, (1, 0), (3, 0)) == [(1, 0), (1, -1), (3, -1), (3, 0)]
    assert tiles.path(board, (3, 1), (3, 3)) == [(3, 1), (4, 1), (4, 3), (3, 3)]


def test_a_line_crosses_the_longest_board():
    row = [1, *[2] * 198, 1]
    assert tiles.path([row], (0, 0), (0, 199), Rules())[2][1] == 199
    assert tiles.pairs([[1], *[[0]] * 198, [1]], Rules(max_bends=1)) == [((0, 0), (199, 0))]


WALLED_IN = [[1, 2, 3, 1], [4, 5, 5, 4], [2, 6, 6, 3]]


def test_neighbours_inside_the_board_go_only_in_shisen_sho():
    assert tiles.path(WALLED_IN, (1, 1), (1, 2), Rules()) is None
    assert tiles.path(WALLED_IN, (1, 1), (1, 2), Rules(outside_only=False)) == [(1, 1), (1, 2)]


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        ((0, 0), (0, 1), r"pictures differ: the spade \(1\) at \(0, 0\), the heart \(2\)"),
        ((1, 1), (1, 2), r"\(1, 1\) is not on the outside"),
        ((1, 0), (1, 3), "No line with at most 2 turns"),
        ((0, 0), (0, 0), "same card twice"),
        ((0, 0), (4, 0), r"\(4, 0\) is off the board: rows run from 0 to 3"),
        ((0, 0), (0, -1), "off the board"),
        ((3, 0), (3, 1), r"\(3, 0\) is empty"),
    ],
)
def test_a_wrong_pair_has_no_path_and_is_refused_with_its_cause(a, b, cause):
    game = tiles.from_board([*WALLED_IN, [0, 0, 0, 0]])
    before = game.state
    with pytest.raises(IllegalMove, match=cause):
        game.play(tiles.Match(a, b))
    assert (game.state, game.moves) == (before, ())
    assert tiles.path(before.board, a, b, game.rules) is None


def test_arrays_serve_as_boards_and_cells():
    board = np.array([[1, 1]])
    assert tiles.path(board, np.array([0, 0]), [0, 1]) == [(0, 0), (0, 1)]
    with pytest.raises(ValueError, match=r"A cell is \(row, column\)"):
        tiles.path(board, 0, 1)
