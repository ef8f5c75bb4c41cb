// A box for a written answer. It saves at each pause, and says whether all of it is saved.

function render({ model, el }) {
  const add = (tag, properties) => el.appendChild(Object.assign(document.createElement(tag), properties));
  const box = add("textarea", { rows: 7, className: "gamelib-text-box", placeholder: "Type your answer here." });
  const state = add("small");
  box.setAttribute("aria-label", model.get("label"));
  let owner, pause, refused, edits = 0, sent = 0, saved = 0;

  function tell() {
    const words = box.value.match(/\S+/g)?.length ?? 0;
    const kept = saved < edits ? (refused ? "Not saved." : "Saving…") : "Saved. The last version counts.";
    state.textContent = words || saved < edits ? `${words} word${words === 1 ? "" : "s"}. ${kept}` : "It is saved as you type.";
  }
  function send() {
    clearTimeout(pause);
    if (sent < edits || refused) model.send({ text: box.value, owner, edit: (sent = edits) });
  }
  function follow() {
    const kept = model.get("kept");
    if (kept.owner !== owner) {
      send(); // what the last student typed is still theirs
      [owner, saved, refused] = [kept.owner, edits, false];
    }
    if (saved === edits && box.value !== kept.text) box.value = kept.text;
    tell();
  }

  box.addEventListener("input", () => {
    edits += 1;
    clearTimeout(pause);
    pause = setTimeout(send, 700);
    tell();
  });
  box.addEventListener("blur", send);
  model.on("change:kept", follow);
  model.on("msg:custom", ({ edit, accepted }) => {
    if (edit <= saved || edit > sent) return;
    refused = !accepted;
    if (accepted) saved = edit;
    tell();
  });
  follow();
  return send;
}

export default { render };
