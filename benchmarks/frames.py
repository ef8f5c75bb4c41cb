"""Timing an input to its frame, inside the browser."""

from statistics import median
from typing import Any

# The clock runs in the page: from the event to the screen refresh after the new picture is ready.
_TIME_ONE = """async (root, input) => {
  const ready = new Promise((resolve) => {
    root.addEventListener("gamelib-painted", resolve, { once: true });
    root.addEventListener("load", resolve, { once: true, capture: true });
  });
  const target = root.querySelector(input ? "canvas" : "button");
  const box = target.getBoundingClientRect();
  const began = performance.now();
  if (!input) target.click();
  else if (input.key) target.dispatchEvent(new KeyboardEvent("keydown", { key: input.key }));
  else target.dispatchEvent(new PointerEvent("pointerdown", {
    clientX: box.left + input.x * box.width, clientY: box.top + input.y * box.height }));
  await ready;
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""

_USUAL_WAY = """
import ipywidgets, matplotlib.pyplot as plt
from IPython.display import clear_output
{definitions}
output, button = ipywidgets.Output(), ipywidgets.Button(description="Next")
def redraw(_):
    with output:
        clear_output(wait=True)
        new_figure()
        plt.show()
button.on_click(redraw)
ipywidgets.VBox([button, output])
"""


def board_milliseconds(lab: Any, cell: str, inputs: list[dict[str, Any]]) -> float:
    """The median over `inputs`, each `{"key": ...}` or `{"x": ..., "y": ...}` in fractions."""
    with lab.notebook(cell) as notebook:
        return median_milliseconds(notebook, notebook.game(), inputs)


def output_milliseconds(lab: Any, definitions: str, times: int = 20) -> float:
    """The same for `Output`. `definitions` defines `new_figure()`: move, then draw with pyplot."""
    with lab.notebook(_USUAL_WAY.format(definitions=definitions)) as notebook:
        widget = notebook.run().locator(".widget-vbox").first
        widget.get_by_role("button").wait_for()
        return median_milliseconds(notebook, widget, [None] * times)


def median_milliseconds(notebook: Any, widget: Any, inputs: list[Any]) -> float:
    times = []
    for each in inputs:
        times.append(widget.evaluate(_TIME_ONE, each))
        notebook.settle()
        notebook.page.wait_for_timeout(50)
    return median(times)
