import pytest

from tests.browser.scenes import SCENES, show

_FITS = """card => {
    const view = card.closest(".jp-WindowedPanel-outer");
    const boxes = [card, card.closest(".jp-OutputArea-output")];
    return {
        sideways: Math.max(...boxes.map(box => box.scrollWidth - box.clientWidth)),
        below: card.offsetHeight - view.clientHeight,
    };
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_game_fits_a_laptop(lab, theme):
    cells = [cell for cell, _ in SCENES.values()]
    with lab.notebook(*cells, dark=theme == "dark") as notebook:
        for index, (name, (_, keys)) in enumerate(SCENES.items()):
            widget = show(notebook, keys, index)
            overflow = widget.evaluate(_FITS)
            assert max(overflow.values()) <= 0, (name, overflow)
            assert not widget.get_by_role("alert").all_inner_texts(), name
            notebook.screenshot(f"{name}-{theme}")
