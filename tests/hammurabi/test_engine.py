import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamelib
from gamelib import IllegalMove, hammurabi
from gamelib.hammurabi import Orders, Rules, bots

# No chance is left: three bushels an acre, no rats, no plague, no newcomers.
CALM = Rules(price=(20, 20), harvest=(3, 3), rats_percent=0, plague_percent=0, max_arrivals=0)


def after(*moves, **changes):
    game = hammurabi.new(seed=1, rules=CALM.but(changes))
    for move in moves:
        game.play(move)
    return game


def test_it_passes_the_conformance_check():
    for bot in (bots.hoarder, bots.steward, bots.idler):
        gamelib.check_game(hammurabi.HAMMURABI, bot)


def test_a_refusal_quotes_the_holdings_and_changes_nothing():
    game = after(people=51, grain=3103, acres=220, price=(21, 21))
    before = game.state
    with pytest.raises(IllegalMove, match=r"grain.*51 people, 3103 bushels and 220 acres"):
        game.play("buy 25 feed 4000 plant 110")
    assert (game.state, game.moves) == (before, ())
    game.play("buy 25 feed 1200 plant 110")
    assert (game.state.acres, game.state.grain) == (245, 3103 - 25 * 21 - 1200 - 55 + 330)


@pytest.mark.parametrize(
    ("move", "short"),
    [
        ("buy 5 sell 2001", "land to sell"),
        ("sell 1500 plant 501", "land to plant"),
        ("plant 1001", "hands"),
        ("feed 2301 plant 1000", "grain"),
        ("buy 141", "grain"),
    ],
)
def test_a_refusal_says_what_is_short(move, short):
    with pytest.raises(IllegalMove, match=f"Not enough {short}"):
        after(move, acres=2000)


def test_a_refusal_is_the_same_whatever_the_hidden_coefficients():
    def refusal(move, **changes):
        with pytest.raises(IllegalMove) as refused:
            after(move, **changes)
        return str(refused.value)

    assert refusal("plant 900", acres_per_person=3) == refusal("plant 900", acres_per_person=7)
    move = "feed 2800 plant 900"
    assert refusal(move, acres_per_bushel=2) == refusal(move, acres_per_bushel=5)


def test_100_people_can_plant_exactly_1000_acres():
    assert after("feed 2000 plant 1000").state.grain == 2800 - 2000 - 500 + 3000


def test_planting_one_acre_costs_one_bushel():
    assert after("feed 2000 plant 1", harvest=(0, 0)).state.grain == 799


def test_land_that_is_sold_pays_for_the_same_years_food():
    assert after("sell 100 feed 2000", grain=0).state.grain == 0


def test_starving_exactly_45_percent_is_survived():
    assert after("feed 1100").outcome is None
    assert after("feed 1099").outcome == "deposed"


def test_a_deposed_ruler_sees_no_newcomers_and_no_plague():
    year = after("feed 0", max_arrivals=50, plague_percent=100).state.history[0]
    assert (year.starved, year.arrivals, year.plague) == (100, 0, False)


def test_a_year_without_rats_still_brings_its_harvest_in():
    state = after("feed 2000 plant 100").state
    assert (state.history[0].rats, state.grain) == (0, 750 + 300)


def test_plague_halves_the_people_rounding_down():
    assert after("feed 2020", people=101, plague_percent=100).state.people == 50


def test_a_city_of_one_dies_out_in_a_plague():
    assert after("feed 20", people=1, plague_percent=100).outcome == "extinct"


def test_starving_ten_percent_once_gives_a_mean_of_one():
    game = after("feed 1800", *["feed 3000"] * 9, grain=10**5)
    assert (game.state.starved_percent, game.outcome) == (1, "excellent")


@pytest.mark.parametrize(
    ("starved", "acres_each", "both", "either"),
    [
        (0, 10, "excellent", "excellent"),
        (3, 10, "excellent", "excellent"),
        (0, 9, "excellent", "good"),
        (4, 10, "excellent", "good"),
        (4, 9, "good", "good"),
        (10, 8, "good", "satisfactory"),
        (11, 8, "satisfactory", "satisfactory"),
        (33, 6, "satisfactory", "bad"),
        (34, 7, "satisfactory", "bad"),
        (34, 6, "bad", "bad"),
    ],
)
def test_grades_at_their_thresholds(starved, acres_each, both, either):
    left = 100 - starved
    for grading, outcome in (("both", both), ("either", either)):
        game = after(Orders(feed=20 * left), years=1, acres=acres_each * left, grading=grading)
        assert game.outcome == outcome


def test_no_orders_are_taken_after_the_last_year():
    with pytest.raises(IllegalMove, match="over"):
        after("feed 2000", "feed 0", years=1)


def test_the_first_report_has_no_news_and_later_ones_leave_zeros_out():
    assert "reaped" not in str(after())
    quiet = str(after("feed 2000 plant 10")).replace("\n", " ")
    hungry = str(after("feed 1900", max_arrivals=9)).replace("\n", " ")
    assert "30 bushels, at 3 an acre" in quiet
    assert "starved" not in quiet
    assert "newcomer" not in quiet
    assert "5 people starved" in hungry
    assert "6 newcomers" in hungry  # (300 * 5 + 2 * 900) // 600 + 1


@given(st.integers(0, 2**64 - 1), st.data())
def test_every_year_follows_the_written_rules(seed, data):
    game = hammurabi.new(seed, Rules(grading="either"))
    hunger = []
    while not game.over:
        old = game.state
        sell = data.draw(st.integers(0, old.acres // 4))
        funds = old.grain + sell * old.price
        feed = min(data.draw(st.integers(10 * old.people, 22 * old.people)), funds)
        buy = data.draw(st.integers(0, (funds - feed) // old.price // 2))
        funds -= feed + buy * old.price
        plant = data.draw(st.integers(0, min(old.acres + buy - sell, 10 * old.people, 2 * funds)))
        [year] = game.play(Orders(buy, sell, feed, plant))

        assert 17 <= old.price <= 26
        assert 1 <= year.harvest <= 6
        grain = funds - math.ceil(plant / 2) + plant * year.harvest
        assert 0 <= year.rats <= 7 * grain // 100
        grain -= year.rats
        starved = max(old.people - feed // 20, 0)
        assert (year.starved, game.state.grain) == (starved, grain)
        assert game.state.acres == old.acres + buy - sell
        hunger.append(Fraction(100 * starved, old.people))
        assert (game.outcome == "deposed") == (hunger[-1] > 45)
        if game.outcome != "deposed":
            pull = Fraction(starved, 2) + Fraction((5 - year.harvest) * grain, 600) + 1
            people = old.people - starved + min(max(math.floor(pull), 0), 50)
            assert game.state.people == (people // 2 if year.plague else people)
    if game.outcome not in ("deposed", "extinct"):
        mean, land = sum(hunger) / 10, Fraction(game.state.acres, game.state.people)
        lines = [("bad", 33, 7), ("satisfactory", 10, 9), ("good", 3, 10)]
        fits = [name for name, most, least in lines if mean > most or land < least]
        assert game.outcome == [*fits, "excellent"][0]


def test_two_rulers_on_one_seed_meet_the_same_weather():
    def weather(bot):
        years = hammurabi.simulate(bot, 1, seed=3).replay(0).state.history
        return [(year.price, year.harvest, year.plague) for year in years]

    assert weather(bots.steward) == weather(bots.idler)


def test_a_state_holds_plain_numbers():
    state = after("feed 2000 plant 10").state
    assert {type(n) for n in (state.people, state.grain, state.history[0].starved)} == {int}
    assert hash(state) == hash(replace(state))
