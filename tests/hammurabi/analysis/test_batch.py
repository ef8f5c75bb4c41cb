import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamelib
from gamelib import BotError, hammurabi
from gamelib.hammurabi import Orders, Rules, bots
from gamelib.hammurabi.analysis.reign_rank import Rank
from gamelib.hammurabi.analysis.repeated_orders import in_the_manner_of

GRADES = ("deposed", "bad", "satisfactory", "good", "excellent")


def plain_hoarder(city):
    feed = min(20 * city.people, city.grain)
    return Orders(feed=feed, plant=min(city.acres, 10 * city.people, 2 * (city.grain - feed)))


def gambler(city):
    sell = city.luck.integer(0, city.acres // 10, "sell")
    return Orders(sell=sell, feed=np.minimum(city.grain + sell * city.price, 18 * city.people))


@pytest.mark.parametrize(
    ("bot", "grading", "shares"),
    [
        (bots.hoarder, "both", (0.572, 0, 0, 0.004, 0.424)),
        (bots.hoarder, "either", (0.572, 0.184, 0.076, 0.031, 0.137)),
        (bots.steward, "both", (0, 0, 0, 0, 1)),
        (bots.steward, "either", (0, 0.487, 0.143, 0.046, 0.324)),
        (bots.idler, "either", (0, 0.403, 0.100, 0.049, 0.448)),
    ],
)
def test_shares_match_an_independent_implementation(bot, grading, shares):
    n, their_n, rounding = 200_000, 2_000_000, 0.0005
    runs = hammurabi.simulate(bot, n, seed=1, rules=Rules(grading=grading))
    for outcome, share in zip(GRADES, shares, strict=True):
        error = math.sqrt(share * (1 - share) * (1 / n + 1 / their_n))
        assert runs.share(outcome).estimate == pytest.approx(share, abs=4 * error + rounding)


def _range_of(low, high):
    return st.tuples(st.integers(low, high), st.integers(low, high)).map(lambda p: tuple(sorted(p)))


wild_rules = st.builds(
    Rules,
    years=st.integers(1, 12),
    people=st.sampled_from([1, 2, 100, 10**6]),
    grain=st.sampled_from([0, 2800, 10**9]),
    acres=st.sampled_from([0, 1000, 10**9]),
    price=_range_of(1, 1000),
    harvest=_range_of(0, 100),
    rats_percent=st.integers(0, 100),
    plague_percent=st.sampled_from([0, 15, 100]),
    plague_toll_percent=st.sampled_from([0, 50, 100]),
    deposed_above_percent=st.sampled_from([0, 45, 100]),
    weather_repeat_percent=st.sampled_from([0, 60]),
    soil_wear_percent=st.sampled_from([0, 7, 100]),
    crowding_percent=st.sampled_from([0, 30]),
    grading=st.sampled_from(["both", "either"]),
)


@given(wild_rules, st.sampled_from([bots.hoarder, bots.steward, bots.idler, bots.sage, gambler]))
def test_each_row_is_the_game_that_replay_plays_under_any_rules(rules, bot):
    runs = hammurabi.simulate(bot, 6, seed=5, rules=rules, history=True)
    for row in runs.table.itertuples():
        state = runs.replay(row.Index).state
        assert (row.outcome, row.people, row.grain) == (state.outcome, state.people, state.grain)
        assert (row.acres, row.starved_percent) == (state.acres, state.starved_percent)
        rats = runs.history["rats"][row.Index, 1:]
        assert rats[: row.years].tolist() == [year.rats for year in state.history]
        assert np.isnan(rats[row.years :]).all()


@pytest.mark.parametrize(
    "bot",
    [
        plain_hoarder,
        lambda city: str(plain_hoarder(city)),
        lambda city: Orders(*map(float, plain_hoarder(city))),
        lambda city: bots.hoarder(city),
    ],
)
def test_a_plain_function_plays_as_the_array_bot_does(bot):
    expected = hammurabi.simulate(bots.hoarder, 200, seed=2).table
    assert hammurabi.simulate(bot, 200, seed=2).table.equals(expected)


def test_a_bots_own_luck_is_the_same_row_by_row_and_in_arrays():
    in_arrays = gamelib.vectorized(lambda city: gambler(city))
    tables = [hammurabi.simulate(bot, 100, seed=2).table for bot in (gambler, in_arrays)]
    assert tables[0].equals(tables[1])
    assert tables[0]["acres"].nunique() > 20


def test_an_array_bot_cannot_alter_the_cities():
    @gamelib.vectorized
    def careless(city):
        orders = bots.steward(city)
        city.grain[:] = 10**6
        return orders

    expected = hammurabi.simulate(bots.steward, 50, seed=2).table
    assert hammurabi.simulate(careless, 50, seed=2).table.equals(expected)


@pytest.mark.parametrize("mark", [gamelib.vectorized, lambda bot: bot])
@pytest.mark.parametrize(
    ("decide", "reason"),
    [
        (lambda city: Orders(feed=city.grain + 1), "Not enough grain"),
        (lambda city: Orders(feed=2000, buy=-1), "negative"),
        (lambda city: Orders(feed=city.grain / 3), "whole number"),
        (lambda city: Orders(feed=float("nan")), "whole number"),
        (lambda city: Orders(buy=2**62), "Not enough grain"),
        (lambda city: None, "return"),
        (lambda city: city.gold, "AttributeError"),
    ],
)
def test_a_bots_fault_is_reported_with_the_game_the_position_and_the_reason(mark, decide, reason):
    def faulty(city):
        return decide(city)

    with pytest.raises(BotError, match=rf"(?s)faulty.*game 0 of.*{reason}.*grain=2800"):
        hammurabi.simulate(mark(faulty), 10, seed=1)


def test_the_game_that_a_report_names_is_the_one_that_fails():
    def fragile(city):
        return 1 // 0 if city.year == 6 and city.people < 40 else bots.hoarder(city)

    people = hammurabi.simulate(bots.hoarder, 300, seed=1, history=True).history["people"]
    first = np.flatnonzero((people[:, 5] < 40) & ~np.isnan(people[:, 6]))[0]
    with pytest.raises(BotError, match=f"game {first} of"):
        hammurabi.simulate(fragile, 300, seed=1)


def test_max_moves_leaves_reigns_unfinished():
    runs = hammurabi.simulate(bots.steward, 20, seed=1, max_moves=3)
    assert set(runs.table["outcome"]) == {"unfinished"}
    assert len(runs.replay(4).moves) == 3


def test_history_is_kept_only_when_asked():
    with pytest.raises(ValueError, match="history=True"):
        _ = hammurabi.simulate(bots.steward, 5).history


@settings(max_examples=30)
@given(st.integers(0, 10**6), wild_rules | st.just(Rules()))
def test_your_manner_repeats_your_reign_under_your_luck_and_is_legal_under_any(seed, rules):
    reign = hammurabi.simulate(gambler, 1, seed=seed, rules=rules).replay(0)
    manner = in_the_manner_of(reign.state)
    assert hammurabi.simulate(manner, 200, seed=seed, rules=rules).replay(0).moves == reign.moves


def test_a_stewards_reign_stands_among_reigns_that_fed_everybody():
    rich = Rules(grain=10**6, years=1, harvest=(1, 6), rats_percent=0, price=(20, 20))
    reign = hammurabi.simulate(bots.steward, 1, seed=1, rules=rich).replay(0).state
    rank = Rank.of(reign)
    assert rank.shares["excellent"] == 1
    poorer = (reign.history[0].harvest - 1) / 6
    assert (rank.wealths < rank.own_wealth).mean() == pytest.approx(poorer, abs=4 * 0.005)
