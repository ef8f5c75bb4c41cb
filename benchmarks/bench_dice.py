"""Ten Thousand: whole games beside pyfarkle, and the solvers."""

import time
from collections.abc import Iterator
from functools import partial

from pyfarkle.game import AI_NAMES, FarkleGame

from benchmarks.timing import Result, best_seconds, peak_megabytes
from gamelib import dice
from gamelib.dice import bots

GAMES, PEER_GAMES, PLAIN_GAMES = 2**18, 40, 1000


def pyfarkle_games() -> None:
    """Its quickest bot against itself, driven as its own front end does, under the same rules."""
    for _ in range(PEER_GAMES):
        game = FarkleGame(AI_NAMES[0], AI_NAMES[0], triple_farkle=0, openthreshold=0)
        while all(player.totalscore < game.winscore for player in game.players):
            player = game.player
            player.rollem()
            if not player.is_farkle:
                held, banks = player.ai_holds()
                player.hold(held)
                if not banks:
                    continue
                player.bank()
            game.next_player()


@bots.banker
def students_function(position: dice.Position) -> bool:
    return bool(position.turn_points >= 300)


def _games() -> Iterator[Result]:
    counts = {
        bots.bank_at(300): GAMES,
        bots.most_points: GAMES,
        bots.perfect: GAMES // 4,
        students_function: PLAIN_GAMES,
    }
    works = [partial(dice.simulate, [bot, bot], n, seed=1) for bot, n in counts.items()]
    peer_seconds, *seconds = best_seconds(pyfarkle_games, *works)
    peer = PEER_GAMES / peer_seconds
    for (bot, n), taken in zip(counts.items(), seconds, strict=True):
        ratio = n / taken / peer
        yield Result(
            f"dice, two players, {bot.__name__}",
            f"{n / taken:,.0f} games/s",
            f"pyfarkle, {peer:,.0f} games/s",
            ratio,
        )


def _solvers() -> Iterator[Result]:
    new_rules = (dice.Rules(three_pairs=points) for points in range(800, 2000, 50))
    (turn,) = best_seconds(lambda: dice.solve_turn(next(new_rules)), rounds=5)
    yield Result("dice, `solve_turn` for new rules", f"{1000 * turn:.0f} ms")

    began = time.perf_counter()
    peak = peak_megabytes("from gamelib import dice; dice.solve_duel(dice.Rules(straight=2000))")
    taken = time.perf_counter() - began
    yield Result("dice, `solve_duel` to 10,000 for new rules", f"{taken:.1f} s, {peak:.0f} MB")


def measure() -> Iterator[Result]:
    yield from _games()
    yield from _solvers()
