import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.lab import press
from tests.browser.scenes import SCENES, show
from tests.browser.test_every_game import tab_to

OWN = ".jp-mod-active .gamelib"
CARDS = [
    "import gamelib.course\nlesson = gamelib.course.Lesson('03_hammurabi')\nlesson.sign_in()",
    "lesson.predict('idler')",
    "lesson.reveal(lambda: {'a': 1}, after='idler', what='the table')",
    "lesson.hand_in()",
    "gamelib.examples.NoughtsAndCrosses",
    "from gamelib import hammurabi\n"
    "draw = lambda rules: hammurabi.simulate(hammurabi.bots.hoarder, 99, rules=rules).plot()\n"
    "gamelib.explore(draw, hammurabi.Rules(), 'years')",
]
_CUT_OFF = """card => [...card.querySelectorAll("button, input, canvas, select, p")]
    .filter(part => part.offsetParent && !part.closest(".gamelib-scroll, .gamelib-announcer")
        && part.getBoundingClientRect().right > card.getBoundingClientRect().right + 1)
    .map(part => part.outerHTML.slice(0, 120))"""


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_axe_finds_nothing_serious(lab, dark):
    faults = set()
    with lab.notebook(*(cell for cell, _ in SCENES.values()), *CARDS, dark=dark) as notebook:

        def look(*buttons):
            for text in buttons:
                press(widget, text)
            notebook.settle()
            expect(widget.locator(":is([role=slider], select):not([aria-label])")).to_have_count(0)
            faults.update(serious_faults(notebook.page, OWN))

        for index, (name, (_, keys)) in enumerate(SCENES.items()):
            widget = show(notebook, keys, index)
            look(*["Options"] * (name != "hammurabi"), *["Coach: off"] * (name == "dice"))
            if name == "tiles":
                for panel in ("Rules", "Log", "Replay", "Saves", "Statistics", "Text mode"):
                    look(panel)
            if name == "rogue":
                look("Level editor")
        for index in range(len(CARDS)):
            widget = notebook.game(len(SCENES) + index)
            look()
    assert not faults, "\n".join(map(str, sorted(faults)))


def test_nothing_is_cut_off_at_twice_the_size(lab):
    zoomed = {"viewport": {"width": 683, "height": 384}, "pixel_ratio": 2}
    with lab.notebook(*(cell for cell, _ in SCENES.values()), *CARDS, **zoomed) as notebook:
        notebook.command("application:toggle-left-area")
        for index in range(len(SCENES) + len(CARDS)):
            widget = notebook.game(index)
            assert widget.evaluate(_CUT_OFF) == []
            notebook.screenshot(f"zoom-{index}")


def test_a_lesson_is_worked_by_keyboard_alone_and_a_chart_has_its_numbers(lab):
    chart = "runs = gamelib.hammurabi.simulate(gamelib.hammurabi.bots.hoarder, 99, seed=1)\n"
    with lab.notebook(*CARDS[:3], chart + "runs.plot()") as notebook:
        keyboard = notebook.page.keyboard
        for index, (typed, then) in enumerate(
            [
                ("Simulated Student\t1\tSTAT101\n", "Signed in as Simulated Student"),
                ("30%\n", "You guessed 30%"),
                ("\n", "a1"),
            ]
        ):
            card = notebook.game(index)
            notebook.cell(index).focus()
            tab_to(notebook, card.locator("input, button").filter(visible=True).first)
            for key in typed:
                keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
            expect(card).to_contain_text(then)
        picture = notebook.run(3).locator(".jp-OutputArea img")
        deposed = notebook.value("f'{runs.share(\"deposed\").estimate:.1%}'").strip("'")
        assert deposed in picture.get_attribute("alt")
