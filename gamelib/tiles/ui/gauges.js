// Cards left, pairs available and a clock. The kernel sets the time; it ticks on here.

function render({ model, el }) {
  el.classList.add("gamelib-tiles-gauges");
  const gauge = (name) => {
    const box = el.appendChild(document.createElement("span"));
    box.dataset.gauge = name;
    return [box.appendChild(document.createElement("b")), box.appendChild(new Text())];
  };
  const write = ([number, unit], value, words) => {
    number.textContent = value;
    unit.data = ` ${words}`;
  };
  const cards = gauge("cards"), pairs = gauge("pairs"), time = gauge("time");
  let since = performance.now();

  function tick() {
    const { seconds, runs_for: runsFor } = model.get("reading");
    const now = Math.floor(seconds + Math.min((performance.now() - since) / 1000, runsFor));
    const text = `${Math.floor(now / 60)}:${String(now % 60).padStart(2, "0")}`;
    if (time[0].textContent !== text) write(time, text, "played");
  }

  function read() {
    const reading = model.get("reading");
    since = performance.now();
    write(cards, reading.cards, "cards left");
    write(pairs, reading.pairs, reading.pairs === 1 ? "pair available" : "pairs available");
    tick();
  }

  model.on("change:reading", read);
  read();
  const timer = setInterval(tick, 200);
  return () => clearInterval(timer);
}

export default { render };
