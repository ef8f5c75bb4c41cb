import io
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.text import Text

import gamelib
from gamelib import battle, dice, hammurabi, rogue, tiles
from gamelib.hammurabi import Rules, bots, charts

RULERS = [bots.hoarder, bots.idler, bots.sage]


@pytest.fixture(scope="module")
def reigns():
    return {
        name: [hammurabi.simulate(bot, 400, seed=3, rules=rules, history=True) for bot in RULERS]
        for name, rules in {"lenient": Rules(), "strict": Rules(grading="either", years=12)}.items()
    }


def words(chart):
    chart.savefig(io.BytesIO())
    return [text for text in chart.findobj(Text) if text.get_visible() and text.get_text()]


def test_one_rulers_rows_stand_together_with_level_labels(reigns):
    chart = charts.distribution(reigns)
    assert [label.get_text() for label in chart.axes[0].get_yticklabels()] == [
        f"{bot.__name__}, {grading}" for bot in RULERS for grading in reigns
    ]
    assert not any(text.get_rotation() for text in words(chart))


def test_the_table_names_the_bot_rules_n_and_seed(reigns):
    table = charts.outcomes([*reigns["lenient"], *reigns["strict"]]).table
    [row] = table.query("bot == 'idler' and rules != 'usual' and result == 'bad'").itertuples()
    counted = (reigns["strict"][1].table["outcome"] == "bad").mean()
    assert (row.rules, row.n, row.seed, row.estimate) == ("years=12, grading=?", 400, 3, counted)


def test_a_hidden_rule_stays_masked_in_labels_and_tables():
    both = [
        hammurabi.simulate(bots.idler, 20, seed=1, rules=rules)
        for rules in (Rules(), Rules(plague_percent=37))
    ]
    chart = charts.outcomes(both)
    assert set(chart.table["rules"]) == {"usual", "plague_percent=?"}
    assert "37" not in "".join(chart.table["label"])


def test_an_outcome_that_never_came_is_left_out_of_the_picture_only(reigns):
    chart = charts.outcomes(idler := reigns["lenient"][1])
    assert [label.get_text() for label in chart.axes[0].get_xticklabels()] == ["excellent"]
    assert list(chart.table["result"]) == list(idler.outcomes)


@pytest.mark.parametrize(
    "draw", [charts.distribution, charts.outcomes, charts.fan, charts.plagues, charts.grades]
)
def test_hammurabis_charts_take_several_and_keep_an_underscore(draw, reigns):
    chart = draw({"_mine": reigns["strict"][0], "theirs": reigns["strict"][2]})
    assert any(text.get_text().startswith("_mine") for text in words(chart))
    assert set(chart.table["bot"]) == {"hoarder", "sage"}


@pytest.mark.parametrize(
    ("game", "bot", "options", "names"),
    [
        (dice, [dice.bots.timid] * 3, {}, ["games"]),
        (battle, [battle.bots.greedy] * 2, {}, ["results"]),
        (rogue, rogue.bots.careful, {"max_moves": 150}, ["survival", "difficulty"]),
        (
            tiles,
            tiles.bots.random_pair,
            {"history": True},
            ["distribution", "clear_rates", "pairs_over_time"],
        ),
    ],
)
def test_every_games_charts_take_several(game, bot, options, names):
    several = {f"_{seed}": game.simulate(bot, 12, seed=seed, **options) for seed in (1, 2)}
    for name in names:
        chart = getattr(game.charts, name)(several, size="slide")
        assert any(text.get_text().startswith("_2") for text in words(chart))
        assert set(chart.table["seed"]) == {1, 2}


def test_a_slide_has_type_for_a_projector(reigns):
    for chart in (
        charts.distribution(reigns, size="slide"),
        reigns["strict"][0].plot(size="slide"),
    ):
        assert tuple(chart.get_size_inches() * 144) == pytest.approx((1920, 1080))
        assert min(text.get_fontsize() for text in words(chart)) > 15


def test_a_chart_is_sized_from_its_first_size_however_often(reigns):
    once, twice = charts.outcomes(reigns, size=(8, 4)), charts.outcomes(reigns, size="slide")
    sizes = [sorted(t.get_fontsize() for t in words(c)) for c in (once, twice.sized((8, 4)))]
    assert sizes[0] == pytest.approx(sizes[1])


@pytest.mark.parametrize("size", ["big", (860, 360), (4,), 7, ("a", "b")])
def test_a_bad_size_is_refused(size, reigns):
    with pytest.raises(ValueError, match="in inches from 2 to 40"):
        charts.outcomes(reigns, size=size)


@pytest.mark.parametrize("runs", [[], [1, 2], "runs", {"a": None}])
def test_what_is_no_simulation_is_refused(runs):
    with pytest.raises(ValueError, match="simulat"):
        charts.distribution(runs)


def test_a_chart_of_exact_odds_gives_its_bars():
    table = battle.charts.distributions({"coin": {1: Fraction(1, 4), 2: Fraction(3, 4)}}).table
    assert list(zip(table["x"], table["y"], strict=True)) == [(1, 0.25), (2, 0.75)]


def test_a_billion_griffons_leave_a_bar_that_can_be_seen():
    armies = (battle.Army(griffon=10**9), battle.Army(footman=10))
    axes = battle.simulate([battle.bots.greedy] * 2, 5, seed=1, armies=armies).plot().axes[1]
    _, edges, _ = axes.patches[0].get_data()
    assert np.diff(edges).min() > np.ptp(axes.get_xlim()) / 60


def test_a_sweep_of_several_rulers_has_each_ones_own_curve():
    fields = {"grain": [2500, 4000]}
    both = gamelib.sweep(hammurabi, RULERS[:2], "deposed", fields, n=200, seed=1)
    alone = gamelib.sweep(hammurabi, bots.hoarder, "deposed", fields, n=200, seed=1)
    assert list(alone.table) == ["grain", "estimate", "low", "high"]
    assert list(both.table.query("bot == 'hoarder'")["estimate"]) == list(alone.table["estimate"])
    assert set(both.plot("slide").table[["bot", "seed"]].itertuples(index=False, name=None)) == {
        ("hoarder", 1),
        ("idler", 1),
    }


def test_in_a_page_a_chart_has_its_numbers_as_alternative_text(reigns, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "lesson.ipynb")
    data, _ = charts.outcomes({'"<b>': reigns["lenient"][1]})._repr_mimebundle_()
    assert "&quot;&lt;b&gt;: deposed 0%" in data["text/html"]
