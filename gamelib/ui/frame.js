// While the focus is inside a game, plain keys must not reach JupyterLab: `d d` deletes the cell.
// Escape, Shift+Enter and anything with Ctrl still do.

const SUPPRESS = "data-lm-suppress-shortcuts";

function guardShortcuts(event) {
  const forJupyter = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape"
    || (event.shiftKey && event.key === "Enter");
  // The mark must be on the focused element itself, as that is what JupyterLab's selectors match.
  if (event.target.closest?.(".gamelib")) event.target.toggleAttribute(SUPPRESS, !forJupyter);
}

// A panel opens under the game, which on a laptop is often below the window's edge.
function bringPanelIntoView(event) {
  const panel = event.target.closest?.(".gamelib-opener")?.closest(".gamelib").querySelector(".gamelib-panel");
  if (!panel) return;
  const sizes = new ResizeObserver(() => panel.scrollIntoView({ block: "nearest" }));
  sizes.observe(panel);
  setTimeout(() => sizes.disconnect(), 1500);
}

// A click on a game must leave the focus in the game, or the next key would go to the notebook.
function keepFocusInside(event) {
  const game = event.target.closest?.(".gamelib");
  if (!game) return;
  game.tabIndex = -1;
  const button = event.type === "click" && event.detail && event.target.closest("button");
  if (!button || button.matches(".gamelib-opener") || button.closest("form")) return;
  game.querySelector(".gamelib-takes-keys canvas")?.focus({ preventScroll: true });
}

// A kernel hears of a sign-in elsewhere only when it is asked to look. It is asked when another
// notebook says so, and whenever the player comes back to this frame.
function followTheSignIn(model, el) {
  const look = () => el.parentElement?.matches(".jupyter-widgets-disconnected") || model.send({});
  const notebooks = new BroadcastChannel("gamelib-sign-in");
  let soon;
  notebooks.onmessage = () => {
    clearTimeout(soon);
    soon = setTimeout(look, 100);
  };
  model.on("msg:custom", () => notebooks.postMessage(null));
  const listening = new AbortController(), { signal } = listening;
  window.addEventListener("focus", look, { signal });
  document.addEventListener("pointerenter", ({ target }) => target === el.parentElement && look(),
    { signal, capture: true });
  return () => {
    clearTimeout(soon);
    notebooks.close();
    listening.abort();
  };
}

function listenOnce() {
  if (window.gamelibListens) return;
  window.gamelibListens = true;
  window.addEventListener("click", bringPanelIntoView, true);
  window.addEventListener("pointerdown", keepFocusInside, true);
  window.addEventListener("click", keepFocusInside, true);
  window.addEventListener("keydown", guardShortcuts, true);
}

function render({ model, el }) {
  listenOnce();
  return followTheSignIn(model, el);
}

export default { render };
