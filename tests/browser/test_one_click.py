"""A double click counts once, and an input that was aimed at an earlier screen is lost."""

from playwright.sync_api import expect

from gamelib.battle.ui import camp_picture, field_picture
from tests.browser.lab import press, type_move

CELLS = (
    "from gamelib import battle, dice\nHARDY = {'archer.health': 900}\n"
    "game = battle.new(7, battle.Rules().but(HARDY))\ngame",
    "game = dice.new(seed=7, players=2)\ngame",
)
SHOP = (field_picture.WIDTH / 2 - 40, 350)


def button(widget, name):
    return widget.get_by_role("button", name=name).filter(visible=True).first


def on_the_field(widget, x, y):
    canvas = widget.locator("canvas").first
    scale = canvas.bounding_box()["width"] / field_picture.WIDTH
    return canvas, {"x": x * scale, "y": y * scale}


def slowly_twice(notebook, locator, **where):
    """A slow double click: its second half lands on what the first has put there."""
    locator.hover(**where)
    for count in (1, 2):
        notebook.page.mouse.down(click_count=count)
        notebook.page.mouse.up(click_count=count)
        notebook.settle()


def twice_while_the_kernel_is_busy(notebook, act):
    notebook.keep_busy(1)
    act()
    act()
    notebook.settle()


def test_a_click_does_one_thing(lab):
    with lab.notebook(*CELLS) as notebook:

        def moves():
            notebook.settle()
            return notebook.value("' / '.join(game.moves)").strip("'").split(" / ")

        widget = notebook.game(0)
        before = moves()
        canvas, shop = on_the_field(widget, *SHOP)
        slowly_twice(notebook, canvas, position=shop)
        expect(widget.locator("h4")).to_have_text("The shop")
        press(widget, "Main menu")
        notebook.settle()
        twice_while_the_kernel_is_busy(notebook, lambda: canvas.click(position=shop))
        assert moves() == before

        canvas.dblclick(position=on_the_field(widget, camp_picture.card_x("archer"), 442)[1])
        assert moves() == [*before, "buy archer 1", "buy archer 1"]
        slowly_twice(notebook, button(widget, "Start a battle"))
        assert notebook.value("game.state.battle.round") == "1"

        canvas.press("h")
        notebook.settle()
        slowly_twice(notebook, button(widget, "Bolt"))
        expect(widget).to_contain_text("Bolt: ")

        slowly_twice(notebook, button(widget, "End turn"))
        assert notebook.value("game.state.battle.round") == "2"
        twice_while_the_kernel_is_busy(notebook, button(widget, "End turn").click)
        assert notebook.value("game.state.battle.round") == "3"
        twice_while_the_kernel_is_busy(notebook, lambda: canvas.press("e"))
        assert notebook.value("game.state.battle.round, game.state.battle.outcome") == "(4, None)"

        slowly_twice(notebook, button(widget, "Retreat"))
        assert "retreat" not in moves()
        slowly_twice(notebook, button(widget, "Really?"))
        assert moves().count("retreat") == 1
        slowly_twice(notebook, button(widget, "Back to camp"))
        expect(widget.locator("h4")).to_have_text("Main menu")

        widget = notebook.game(1)
        slowly_twice(notebook, button(widget, "Throw"))
        assert moves() == ["roll"]
        widget.locator("canvas").press("a")
        notebook.settle()
        twice_while_the_kernel_is_busy(notebook, button(widget, "Bank").click)
        twice_while_the_kernel_is_busy(notebook, button(widget, "Throw").click)
        assert [move.split()[0] for move in moves()] == ["roll", "keep", "bank", "roll"]

        press(widget, "New game")
        press(widget, "Saves")
        expect(widget.get_by_alt_text("The saved position")).to_be_visible()
        expect(widget.locator("option", has_text="Player 1 v Player 2 to 10,000")).to_have_count(1)
        slowly_twice(notebook, button(widget, "Delete"))
        expect(button(widget, "Delete it for good?")).to_be_visible()
        notebook.screenshot("saves-thumbnail")
        assert len(list(notebook.home.rglob("dice/*.json"))) == 1
        button(widget, "Delete it for good?").click()
        type_move(widget, "roll")
        notebook.settle()
        expect(widget.locator("option", has_text="4 moves")).to_have_count(0)
