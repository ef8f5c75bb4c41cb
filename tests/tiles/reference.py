"""The rules written out slowly and plainly, to check the engine against."""

from functools import cache
from itertools import combinations

from hypothesis import strategies as st

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def kind_at(board, r, c):
    return board[r][c] if 0 <= r < len(board) and 0 <= c < len(board[0]) else 0


def best_line(board, a, b, rules):
    """(turns, length) of the best line, by walking every line cell by cell; or None."""
    if a == b or not kind_at(board, *a) or kind_at(board, *a) != kind_at(board, *b):
        return None
    enclosed = (all(kind_at(board, r + dr, c + dc) for dr, dc in STEPS) for r, c in (a, b))
    if rules.outside_only and any(enclosed):
        return None
    found = []

    def walk(cell, step, turns, length):
        r, c = cell[0] + step[0], cell[1] + step[1]
        if (r, c) == b:
            found.append((turns, length))
        elif -1 <= r <= len(board) and -1 <= c <= len(board[0]) and not kind_at(board, r, c):
            walk((r, c), step, turns, length + 1)
            if turns < rules.max_bends:
                walk((r, c), (step[1], step[0]), turns + 1, length + 1)
                walk((r, c), (-step[1], -step[0]), turns + 1, length + 1)

    for step in STEPS:
        walk(a, step, 0, 1)
    return min(found, default=None)


def all_pairs(board, rules):
    cells = [(r, c) for r, row in enumerate(board) for c, kind in enumerate(row) if kind]
    return [(a, b) for a, b in combinations(cells, 2) if best_line(board, a, b, rules)]


def after(board, pair, rules):
    rows = [[0 if (r, c) in pair else k for c, k in enumerate(row)] for r, row in enumerate(board)]
    for _ in rows if rules.gravity else ():
        for r in range(len(rows) - 1):
            for c in range(len(rows[0])):
                if not rows[r + 1][c]:
                    rows[r + 1][c], rows[r][c] = rows[r][c], 0
    return tuple(map(tuple, rows))


@cache
def can_be_cleared(board, rules):
    pairs = all_pairs(board, rules)
    done = not any(map(any, board))
    return done or any(can_be_cleared(after(board, pair, rules), rules) for pair in pairs)


@st.composite
def paired_boards(draw, most_rows=5, most_columns=6, most_kinds=4):
    rows, columns = draw(st.integers(1, most_rows)), draw(st.integers(2, most_columns))
    pairs = rows * columns // 2 - draw(st.integers(0, rows * columns // 2 - 1))
    kinds = draw(st.lists(st.integers(1, most_kinds), min_size=pairs, max_size=pairs))
    cells = draw(st.permutations(kinds * 2 + [0] * (rows * columns - 2 * pairs)))
    return tuple(tuple(cells[r * columns : (r + 1) * columns]) for r in range(rows))
