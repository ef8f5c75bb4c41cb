"""Derive the table of `hammurabi.bots.sage`: gamelib/hammurabi/analysis/sage.npz.

python scripts/hammurabi_sage.py

Dynamic programming, from the last year back to the first. The worth of a position is the chance of
ending excellent from it. No game is played until the table is finished, so every seed is unseen.
"""

from itertools import product

import numpy as np

from gamelib import hammurabi, vectorized
from gamelib.base.progress import progress_bar
from gamelib.hammurabi.analysis import sage_policy
from gamelib.hammurabi.analysis.sage_policy import (
    MARGIN_REACH,
    MARGIN_STEP,
    MOST_PEOPLE,
    PARTS,
    PLANTINGS,
)
from gamelib.hammurabi.engine import newcomers, seed

RULES = hammurabi.Rules(grading="either")
PRICES = range(RULES.price[0], RULES.price[1] + 1)
HARVESTS = range(RULES.harvest[0], RULES.harvest[1] + 1)
RATS = (np.arange(4) + 0.5) / 4 * RULES.rats_percent / 100
PART_PERCENT = RULES.good_starved_percent * RULES.years / PARTS
PLAGUE = RULES.plague_percent / 100

PEOPLE = np.arange(MOST_PEOPLE + 1)[:, None]
MARGINS = MARGIN_STEP * np.arange(-MARGIN_REACH, MARGIN_REACH + 1)
GRAIN_STEP = 100
GRAINS = GRAIN_STEP * np.arange(
    MOST_PEOPLE * RULES.acres_per_person * HARVESTS[-1] // GRAIN_STEP + 2
)
# Nobody goes hungry, and no field lies fallow, for a gain smaller than this.
INDIFFERENCE = 1e-5


def worth_at_years_end(next_worth):
    """By [parts left, people, margin of land alone, grain], before plague and the next price."""
    survivors = PEOPLE * (100 - RULES.plague_toll_percent) // 100
    total = np.zeros((PARTS + 1, len(PEOPLE), len(MARGINS), len(GRAINS)), np.float32)
    for chance, people in ((1 - PLAGUE, PEOPLE), (PLAGUE, survivors)):
        margin = (MARGINS + RULES.good_acres * (PEOPLE - people))[:, :, None]
        if next_worth is None:
            total += np.float32(chance) * ((margin >= 0) & (people > 0)[:, :, None])
            continue
        for place, price in enumerate(PRICES):
            cells = people[:, :, None] * len(MARGINS) + sage_policy.margin_place(
                margin + GRAINS / price
            )
            for parts in range(PARTS + 1):
                total[parts] += np.float32(chance / len(PRICES)) * next_worth[parts, place].take(
                    cells
                )
    return total


def worth_of_choice(at_end, price, parts, planting):
    """By [parts left afterward, people, margin]."""
    wealth = np.maximum(MARGINS + RULES.good_acres * PEOPLE, 0) * price
    feed, acres, plant = sage_policy.spend(
        wealth, PEOPLE, price, parts * PART_PERCENT, planting, RULES
    )
    starved = PEOPLE - feed // RULES.bushels_per_person
    left_over = wealth - feed - acres * price - seed(plant, RULES)
    afterward = at_end[: PARTS + 1 - parts].reshape(PARTS + 1 - parts, -1)
    total = 0
    for harvest, rats in product(HARVESTS, RATS):
        grain = ((left_over + plant * harvest) * (1 - rats)).astype(np.int64)
        people = PEOPLE - starved + newcomers(starved, harvest, grain, RULES)
        margin = sage_policy.margin_place(acres - RULES.good_acres * people)
        row = np.minimum(people, MOST_PEOPLE) * len(MARGINS) + margin
        total += afterward.take(row * len(GRAINS) + (grain + GRAIN_STEP // 2) // GRAIN_STEP, axis=1)
    everybody_else_is_fed = 100 * starved <= parts * PART_PERCENT * PEOPLE
    return everybody_else_is_fed * total / (len(HARVESTS) * len(RATS))


def best_choices(at_end, price, years_left):
    """The worth of each position at this price, and its choice: by [parts left, people, margin]."""
    shape = (PARTS + 1, len(PEOPLE), len(MARGINS))
    worth, choices = np.full(shape, -1, np.float32), np.zeros(shape, np.uint8)
    for choice, (parts, planting) in enumerate(product(range(PARTS + 1), PLANTINGS)):
        if years_left == 0 and planting:
            continue  # a last harvest cannot be turned into land, and draws a crowd
        value = worth_of_choice(at_end, price, parts, planting)
        better = value > worth[parts:] + INDIFFERENCE
        worth[parts:][better], choices[parts:][better] = value[better], choice
    return worth, choices


def solve_year(next_worth, years_left, prices=PRICES):
    at_end = worth_at_years_end(next_worth)
    by_price = [best_choices(at_end, price, years_left) for price in prices]
    return (np.stack(part, axis=1) for part in zip(*by_price, strict=True))


def solve():
    table, worth = [], None
    with progress_bar(RULES.years, "years") as bar:
        for years_left in range(RULES.years):
            worth, choices = solve_year(worth, years_left)
            table.append(choices)
            bar.update()
    return np.array(table)


if __name__ == "__main__":
    choices = solve()
    np.savez_compressed(sage_policy.TABLE_FILE, choices=choices)
    sage = vectorized(lambda city: sage_policy.decide(city, choices))
    runs = hammurabi.simulate(sage, 10_000_000, seed=1, rules=RULES, keep="summary")
    print(runs.share("excellent"))
