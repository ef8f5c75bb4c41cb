"""Remake data/tiles: the example boards, and the figures that are too slow for a lesson.

python scripts/tiles_figures.py [boards] [clear_rates] [shuffles]
"""

import sys
from pathlib import Path

import pandas as pd

from gamelib import tiles
from gamelib.core.luck import Luck
from gamelib.tiles import Rules, bots
from gamelib.tiles.board import cards
from gamelib.tiles.mechanics.deals import woven

DATA = Path(__file__).parent.parent / "data" / "tiles"

SHAPES = {
    "heart": """
        ..####....####..
        .######..######.
        ################
        ################
        .##############.
        ...##########...
        .....######.....
        .......##.......
    """,
    "pagoda": """
        ........####........
        .....##########.....
        .......######.......
        ...##############...
        ......########......
        .##################.
        ....####....####....
        ....####....####....
        ####################
    """,
    "courtyards": """
        ####################
        ####################
        ##....########....##
        ##....###..###....##
        #########..#########
        #########..#########
        ##....###..###....##
        ##....########....##
        ####################
        ####################
    """,
}


def boards() -> None:
    for name, drawing in SHAPES.items():
        shape = tuple(tuple(int(mark == "#") for mark in row) for row in drawing.split())
        luck, pairs = Luck.from_seed(1), len(cards(shape)) // 2
        pictures = luck.shuffled(range(1, 47))
        kinds = luck.shuffled((pictures[pair // 2 % 46] for pair in range(pairs)), "pairs")
        tiles.write_board(woven(shape, kinds, Rules(), luck).board, DATA / f"boards/{name}.txt")
    small = tiles.new(1, Rules(rows=4, columns=6, kinds=6, deal="sifted"))
    tiles.write_board(small.state.board, DATA / "boards/first-steps.txt")
    tiles.write_board([[1, 2], [2, 1]], DATA / "boards/impossible.txt")


def clear_rates() -> None:
    trials = [
        *((bots.random_pair, deal, True, 400) for deal in ("rings", "woven", "sifted")),
        (bots.random_pair, "shuffled", True, 2000),
        (bots.random_pair, "shuffled", False, 1000),
        *((bots.careful, deal, True, 100) for deal in ("rings", "woven", "sifted", "shuffled")),
    ]
    rows = []
    for bot, deal, outside_only, n in trials:
        runs = tiles.simulate(bot, n, seed=0, rules=Rules(deal=deal, outside_only=outside_only))
        endings = "".join(outcome[0] for outcome in runs.table["outcome"])
        rows.append((bot.__name__, deal, outside_only, n, endings.count("c"), endings[:8]))
    columns = ["bot", "deal", "outside_only", "games", "cleared", "first_games"]
    pd.DataFrame(rows, columns=columns).to_csv(DATA / "clear_rates.csv", index=False)


def shuffles() -> None:
    def verdict(seed: int) -> str:
        try:
            moves = tiles.solution(tiles.new(seed, Rules(deal="shuffled")))
        except tiles.Undecided:
            return "undecided"
        return "winnable" if moves else "impossible"

    verdicts = pd.Series([verdict(seed) for seed in range(200)], name="verdict")
    verdicts.rename_axis("seed").to_csv(DATA / "shuffles.csv")


if __name__ == "__main__":
    for job in (boards, clear_rates, shuffles):
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            job()
