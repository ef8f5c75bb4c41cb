"""Hammurabi's batch, beside the loop that anyone would write first."""

import random
from collections import Counter

import numpy as np

from benchmarks.timing import Result, best_seconds, peak_megabytes
from gamelib import Luck, hammurabi
from gamelib.core.luck import game_seeds
from gamelib.hammurabi import City, Orders, Rules

RULES = Rules(grading="either")


def steward(city):
    """As a student writes it."""
    food = 20 * city.people
    sell = min(city.acres, -(-max(food - city.grain, 0) // city.price))
    grain = city.grain + sell * city.price
    feed = min(food, grain)
    plant = min(city.acres - sell, 10 * city.people, 2 * (grain - feed))
    return Orders(sell=sell, feed=feed, plant=plant)


def plain_reign(ruler):
    """The same rules, with their numbers written in and no history kept."""
    people, grain, acres, hunger = 100, 2800, 1000, 0
    for year in range(1, 11):
        price = random.randint(17, 26)
        buy, sell, feed, plant = ruler(City(year, people, grain, acres, price, RULES))
        cost = (buy - sell) * price + feed + (plant + 1) // 2
        if sell > acres or plant > acres + buy - sell or plant > 10 * people or cost > grain:
            raise ValueError("illegal orders")
        acres += buy - sell
        harvest = random.randint(1, 6)
        grain += plant * harvest - cost
        grain -= random.randint(0, 7 * grain // 100)
        starved = max(people - feed // 20, 0)
        hunger += 100 * starved / people / 10
        if 100 * starved > 45 * people:
            return "deposed"
        people += min(max((300 * starved + (5 - harvest) * grain) // 600 + 1, 0), 50) - starved
        if random.random() < 0.15:
            people //= 2
        if people == 0:
            return "extinct"
    for grade, most_hunger, least_land in (
        ("bad", 33, 7),
        ("satisfactory", 10, 9),
        ("good", 3, 10),
    ):
        if hunger > most_hunger or acres / people < least_land:
            return grade
    return "excellent"


def draws_alone(n):
    size = hammurabi.HAMMURABI.batch.chunk
    for start in range(0, n, size):
        luck = Luck.from_seed(game_seeds(1, np.arange(start, min(start + size, n))))
        for year in range(1, 11):
            for label in ("price", "harvest", "rats"):
                luck.integer(1, 6, label, year)
            luck.chance(15, "plague", year)


def measure():
    many, few = 1_000_000, 30_000
    outcomes = Counter()
    loop, batch, function, draws = best_seconds(
        lambda: outcomes.update(plain_reign(steward) for _ in range(few)),
        lambda: hammurabi.simulate(hammurabi.bots.steward, many, seed=1, rules=RULES),
        lambda: hammurabi.simulate(steward, few, seed=1, rules=RULES),
        lambda: draws_alone(many),
        rounds=5,
    )
    share = hammurabi.simulate(hammurabi.bots.steward, many, rules=RULES).share("excellent")
    assert abs(outcomes["excellent"] / outcomes.total() - share.estimate) < 0.01, (
        "not the same game"
    )

    baseline = f"a plain-Python loop, {few / loop:,.0f}/s"
    for work, rate in (
        ("Hammurabi, array bot", many / batch),
        ("Hammurabi, a student's plain function", few / function),
    ):
        ratio = rate / (few / loop)
        yield Result(work, f"{rate:,.0f} reigns/s", baseline, ratio)
    yield Result(
        "Hammurabi, time for a million reigns",
        f"{batch:.2f} s",
        f"drawing their luck alone, {draws:.2f} s",
        batch / draws,
    )
    peak = peak_megabytes(
        "from gamelib import hammurabi as h; h.simulate(h.bots.steward, 10**6).table"
    )
    yield Result("Hammurabi, a million reigns' table", f"{peak:.0f} MB")
