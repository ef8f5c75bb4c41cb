import gc
import io
import weakref

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances as live_widgets
from PIL import Image

import gamelib
from gamelib import Game, hammurabi
from gamelib.core.kind import built_in_games
from gamelib.hammurabi import Rules, bots, charts
from gamelib.ui.canvas import Canvas
from gamelib.ui.lifetime import shown_in
from gamelib.ui.png import encode_png
from gamelib.ui.shell import shell_of
from tests.counting import COUNTING


def test_a_png_decodes_to_the_pixels_that_went_in():
    pixels = np.random.default_rng(1).integers(0, 256, (13, 7, 4), np.uint8)
    assert np.array_equal(Image.open(io.BytesIO(encode_png(pixels))), pixels)


def test_a_pointer_is_located_at_any_pixel_ratio():
    canvas = Canvas(400, 200)
    axes = canvas.area(100, 50, 200, 100)
    for pixels in (400, 333, 800):
        canvas.set_pixel_width(pixels)
        assert canvas.pixels().shape[1] == pixels
        assert canvas.locate(axes, 0.5, 0.25) == pytest.approx((100, 0), abs=1e-6)


def test_a_game_displays_as_a_widget_a_picture_and_its_screen():
    game = hammurabi.new(1)
    bundle = game._repr_mimebundle_()
    assert bundle["text/plain"] == str(game)
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(bundle)


def test_a_move_from_code_shows_on_the_board_and_is_saved():
    game = hammurabi.new(1)
    board = shell_of(game).view.board
    before = board.frame
    game.play("feed 2000 plant 1000")
    assert board.frame != before
    assert len(gamelib.current_profile().statistics("hammurabi")) == 1


def test_rerunning_a_cell_closes_the_old_widgets():
    def run_cell(number):
        shown_in("a cell", f"run {number}", shell_of(Game(COUNTING)))

    run_cell(0)
    count = len(live_widgets)
    for number in range(1, 200):
        run_cell(number)
    assert len(live_widgets) == count


def test_a_game_shown_in_two_cells_outlives_the_rerun_of_one():
    shell = shell_of(Game(COUNTING))
    shown_in("first", "1", shell)
    shown_in("second", "2", shell)
    shown_in("first", "3", shell_of(Game(COUNTING)))
    assert shell.widget.comm is not None


def test_names_moves_and_screens_stay_text():
    shell = shell_of(Game(COUNTING))
    gamelib.sign_in("<b>x</b>")
    shell.play("add")
    shell.note.say("<b>y</b>")
    html = shell._title.value + shell.note.value + shell.view._screen.value
    assert "<b>" not in html
    assert html.count("&lt;b&gt;") == 3


def test_an_exception_in_a_callback_shows_in_the_widget():
    shell = shell_of(Game(COUNTING))
    shell.view.button("Oops", lambda: 1 // 0).click()
    assert "ZeroDivisionError" in shell.note.text


def test_an_empty_form_plays_nothing():
    shell = shell_of(hammurabi.new(1))
    assert not shell.view.form.submit()
    assert (shell.game.moves, "empty" in shell.note.text) == ((), True)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(people=1, grain=0, acres=0),
        Rules(people=1, plague_percent=100),
        Rules(years=40, people=10**6, grain=10**9, acres=10**9, harvest=(100, 100)),
    ],
)
def test_extreme_cities_can_be_drawn(rules):
    game = hammurabi.simulate(bots.steward, 1, seed=1, rules=rules).replay(0)
    shell = shell_of(game)
    assert (shell.note.text, game.outcome in shell.view._report.value) == ("", True)


def test_a_slider_changes_one_rule_and_redraws():
    def draw(rules):
        return charts.outcomes(hammurabi.simulate(bots.hoarder, 200, seed=1, rules=rules))

    explorer = gamelib.explore(draw, Rules(), "harvest", "grading", "grain")
    assert "deposed 0%" not in repr(explorer.chart)
    explorer.controls["harvest"].value = (9, 9)
    assert explorer.rules == Rules(harvest=(9, 9))
    assert "deposed 0%" in repr(explorer.chart)


def test_a_chart_takes_any_label_as_text():
    runs = hammurabi.simulate(bots.steward, 10, seed=1)
    chart = charts.outcomes({"$x^$": runs, "_hidden": runs})
    chart.savefig(io.BytesIO())
    assert [text.get_text()[:4] for text in chart.legends[0].texts] == ["$x^$", "_hid"]


@pytest.mark.parametrize("name", built_in_games())
def test_every_games_widget_closes_whole_and_lets_the_game_go(name):
    def run_cell():
        game = getattr(gamelib, name).new()
        shell = shell_of(game)
        for button in shell.panels.buttons:
            button.click()
            assert "went wrong" not in shell.note.text
        shell.close()
        return weakref.ref(game)

    run_cell()
    count = len(live_widgets)
    game = run_cell()
    gc.collect()
    assert (len(live_widgets), game()) == (count, None)
