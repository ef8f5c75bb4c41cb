// Shows the event lines a moment late, so that laying them out never holds up the board's frame.

const DELAY_MS = 45;

function render({ model, el }) {
  const box = el.appendChild(document.createElement("div"));
  box.tabIndex = 0;
  box.setAttribute("aria-label", "Events");
  box.style.cssText = `height: 54px; line-height: 18px; padding: 0 8px; border-radius: 6px;
    display: flex; flex-direction: column-reverse; overflow-y: auto; contain: strict;
    background: var(--jp-layout-color2, #eee); font-size: 13px`;
  let timer = null;
  const show = () => {
    timer = null;
    box.innerHTML = model.get("value");
    box.scrollTop = 0;
  };
  model.on("change:value", () => (timer ??= setTimeout(show, DELAY_MS)));
  show();
}

export default { render };
