"""A revolt ends a year before its dead are taken from `people`. What is shown is the living."""

import numpy as np

from gamelib import hammurabi
from gamelib.hammurabi import bots, charts


def test_those_who_starved_in_a_revolt_are_not_shown_as_alive():
    game = hammurabi.new(seed=1)
    game.play(hammurabi.Orders(feed=400))  # enough for 20 of the 100
    assert (game.state.outcome, game.state.people, game.state.living) == ("deposed", 100, 20)
    assert game.state.by_year("people") == [100, 20]
    assert "That leaves 20 people" in str(game.state.history[-1])


def test_the_table_and_the_chart_count_the_living():
    runs = hammurabi.simulate(bots.hoarder, n=201, seed=1, history=True)
    table = runs.table
    last_dead = runs.history["starved"][np.arange(201), table["years"]]
    living = table["people"] - np.where(table["outcome"] == "deposed", last_dead, 0)
    assert (table["living"] == living).all()
    assert living.median() < table["people"].median()
    assert f"median {living.median():.0f};" in repr(charts.distribution(runs))
