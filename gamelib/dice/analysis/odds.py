"""The chances of a throw and of a turn: counted exactly, and sampled."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from gamelib.base.checks import whole_number
from gamelib.core.bots import Bot, bot_error, checked_bot
from gamelib.core.luck import Luck, game_seeds, pick_seed
from gamelib.dice.analysis import batch
from gamelib.dice.analysis.bot_moves import as_move, meaning
from gamelib.dice.analysis.throw_patterns import BONUS, BUST, Array, patterns
from gamelib.dice.position import Position
from gamelib.dice.rules import DICE, Rules, or_usual
from gamelib.dice.scoring import Faces
from gamelib.dice.state import first_scores
from gamelib.dice.throwing import draw, faces_of

MAX_SAMPLES = 2_000_000
_NEGLIGIBLE = 1e-15


def bust_chance(n: int, rules: Rules | None = None) -> Fraction:
    """The chance that nothing scores in a throw of `n` dice."""
    return score_distribution(n, rules).get(0, Fraction(0))


def score_distribution(n: int, rules: Rules | None = None) -> dict[int, Fraction]:
    """The chance of each best score of a throw of `n` dice. Six alike count by their points."""
    n, table = whole_number("The number of dice", n, 1, DICE), patterns(_for_points(rules))
    ways: Counter[int] = Counter()
    for points, count in zip(table.top_points.tolist(), table.ways[n].tolist(), strict=True):
        ways[points] += count
    return {points: Fraction(ways[points], 6**n) for points in sorted(+ways)}


def turn_distribution(bot: Bot, rules: Rules | None = None) -> dict[int, float]:
    """The chance of each number of points in the bot's first turn of a game; 0 is a bust.

    Exact for a bot that tosses no coins and cares for what its dice score, not for their faces.
    """
    bot, rules = checked_bot(bot), _for_points(rules)
    table = patterns(rules)
    example = {pattern: throw for throw, pattern in table.of_throw.items()}
    ends: dict[int, float] = defaultdict(float)
    reached: dict[tuple[int, int], float] = defaultdict(float, {(0, DICE): 1.0})
    while reached:
        held, dice = fewest = min(reached)
        chance = reached.pop(fewest)
        if chance < _NEGLIGIBLE:
            continue
        if _answer(bot, rules, held, dice):
            ends[held] += chance
            continue
        for pattern in np.flatnonzero(table.ways[dice]).tolist():
            share = chance * float(table.chances[dice, pattern])
            if pattern == BUST:
                ends[0] += share
            elif pattern == BONUS:
                reached[held + rules.nothing_bonus, DICE] += share
            else:
                points, kept = _answer(bot, rules, held, dice, example[pattern])
                reached[held + points, dice - kept or DICE] += share
    return dict(sorted(ends.items()))


def _answer(bot: Bot, rules: Rules, held: int, dice: int, throw: Faces = ()) -> Any:
    position = Position(rules, first_scores(rules, 2), 0, held, dice, throw)
    if not (throw or position.can_bank):
        return False
    try:
        return meaning(as_move(bot(position), position), position)
    except Exception as error:
        raise bot_error(bot, "a first turn", position, error) from error


def sample_throws(dice: int, n: int = 1, *, seed: int | None = None) -> list[Faces]:
    """`n` throws of this many dice. A longer sample on the same seed begins with the shorter."""
    faces = faces_of(sample_draws(n, seed), whole_number("The number of dice", dice, 1, DICE))
    return list(zip(*(face.tolist() for face in faces), strict=True))


def sample_draws(n: int, seed: int | None) -> Array:
    throws = np.arange(whole_number("n", n, 1, MAX_SAMPLES))
    drawn: Array = draw(Luck.from_seed(pick_seed(seed)), 0, throws)
    return drawn


def sample_turns(
    bot: Bot, n: int = 10_000, *, seed: int | None = None, rules: Rules | None = None
) -> Array:
    """The points of the bot's first turn in `n` games; 0 is a bust."""
    seeds = game_seeds(pick_seed(seed), np.arange(whole_number("n", n, 1, MAX_SAMPLES)))
    games = batch.new_games(_for_points(rules), 2, seeds)
    return batch.play_turn(games, checked_bot(bot), lambda place: f"turn {place}").banked


def _for_points(rules: Rules | None) -> Rules:
    return _without_lucky_win(or_usual(rules))


@lru_cache(maxsize=32)
def _without_lucky_win(rules: Rules) -> Rules:
    return rules.but(lucky_win=False, table_dice=False)
