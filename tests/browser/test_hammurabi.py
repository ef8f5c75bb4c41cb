import re

from playwright.sync_api import expect

from gamelib import hammurabi
from tests.browser.lab import press

CELL = "from gamelib import hammurabi\ngame = hammurabi.new(seed=7)\ngame"


def give_orders(widget, **amounts):
    for name in hammurabi.Orders._fields:
        widget.locator(f"input[name={name}]").fill(str(amounts.get(name, "")))
    press(widget, "Give the orders")


def rule_a_year(notebook, widget, twin):
    """Give the steward's orders in the browser, and in a twin game that says what to expect."""
    orders = hammurabi.bots.steward(twin.state)
    twin.play(orders)
    give_orders(widget, **orders._asdict())
    heading = (
        f"Year {twin.state.year} of 10" if not twin.over else f"After 10 years: {twin.outcome}"
    )
    expect(widget.locator("h4")).to_have_text(heading)
    expect(widget).to_contain_text(f"{twin.state.grain:,} bushels of grain")
    notebook.settle()


def test_a_whole_reign_with_a_kernel_restart_halfway(lab):
    twin = hammurabi.new(seed=7)
    with lab.notebook(CELL) as notebook:
        widget = notebook.game()
        notebook.screenshot("hammurabi-start")
        give_orders(widget, feed=9999)
        expect(widget.get_by_role("alert")).to_contain_text("100 people, 2800 bushels and 1000")
        expect(widget.locator("input[name=feed]")).to_have_value("9999")
        give_orders(widget, feed="plenty")
        expect(widget.get_by_role("alert")).to_contain_text("whole number, in digits, not 'plenty'")
        notebook.screenshot("hammurabi-refusal")

        first_frame = widget.locator("canvas").first.screenshot()
        for _ in range(5):
            rule_a_year(notebook, widget, twin)
        assert widget.locator("canvas").first.screenshot() != first_frame
        notebook.screenshot("hammurabi-year-6")

        notebook.restart_kernel()
        notebook.screenshot("hammurabi-restarted")
        widget = notebook.game()
        expect(widget).to_contain_text(re.compile(r"unfinished game year 6 of 10, .*, 5 moves"))
        notebook.screenshot("hammurabi-offer")
        press(widget, "Resume")
        expect(widget.locator("h4")).to_have_text("Year 6 of 10")
        for _ in range(5):
            rule_a_year(notebook, widget, twin)

        expect(widget).to_contain_text("Of 10,000 reigns ruled your way with other luck")
        expect(widget.locator("canvas").nth(1)).to_be_visible()
        assert notebook.value("' / '.join(game.moves)") == repr(" / ".join(twin.moves))
        assert len(list(notebook.home.glob("profiles/*/hammurabi/*.json"))) == 1
        notebook.screenshot("hammurabi-verdict")


def test_the_form_previews_costs_only_after_the_reveal(lab):
    with lab.notebook(CELL, dark=True) as notebook:
        widget = notebook.game()
        widget.locator("input[name=feed]").fill("1000")
        press(widget, "Rules")
        ration = widget.locator("tr", has_text="bushels_per_person").locator("td").nth(1)
        expect(ration).to_have_text("?")
        expect(widget).not_to_contain_text("Feeds")
        press(widget, "Reveal the hidden values")
        expect(ration).to_have_text("20")
        expect(widget).to_contain_text("Feeds 50 of 100 people")
        notebook.screenshot("hammurabi-revealed")

        widget.locator("input[name=feed]").press("Enter")
        expect(widget.locator("h4")).to_have_text("After 1 year: deposed")
        notebook.screenshot("hammurabi-deposed")
