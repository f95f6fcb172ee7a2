// A slider with a box to type in. The stock slider would move a typed value to its nearest notch.

function render({ model, el }) {
  const [name, low, high, step, anchor, frames] =
    ["description", "min", "max", "step", "anchor", "frames"].map((key) => model.get(key));
  el.classList.add("linreg-control");
  el.innerHTML = `<div class="linreg-slider"><span></span><input type="range">
    <input type="text" spellcheck="false"></div>`;
  const [label, track, box] = el.firstChild.children;
  label.textContent = track.ariaLabel = box.ariaLabel = name;

  // With an anchor, each notch multiplies the value by the same factor.
  const notchOf = (value) => Math.round((anchor ? Math.log10(value / anchor) : value) / step);
  const valueAt = (notch) =>
    anchor ? (notch ? +(anchor * 10 ** (notch * step)).toPrecision(3) : anchor) : +(notch * step).toPrecision(14);
  Object.assign(track, { min: notchOf(low), max: notchOf(high) });

  function show() {
    track.value = notchOf(model.get("value"));
    box.value = track.ariaValueText = +model.get("value").toPrecision(12);
  }
  function set(value) {
    if (!Number.isNaN(value)) model.set("value", Math.min(Math.max(value, low), high));
    model.save_changes();
    show();
  }
  model.on("change:value", show);
  show();
  track.oninput = () => set(valueAt(+track.value));
  // A comma is a decimal mark, unless it is followed by just three digits.
  const typed = () => box.value.replace("−", "-").replace(/(?<!^-?0),(?=\d{3}\b)/g, "").replace(",", ".");
  box.onchange = () => set(box.value.trim() ? Number(typed()) : NaN);
  // Jupyter swallows Enter before the browser can report a change.
  box.addEventListener("keydown", (event) => event.key === "Enter" && box.onchange());
  box.onfocus = () => box.select();
  if (!frames.length) return;

  let timer = null;
  const [rewind, back, forward, play, pause] = model.get("buttons");
  function stop() {
    timer = clearInterval(timer) ?? null;
    el.querySelector("button:last-child").textContent = play;
  }
  function start(event) {
    if (model.get("value") >= high) set(low);
    event.target.textContent = pause;
    timer = setInterval(() => {
      set(frames.find((frame) => frame > model.get("value")) ?? high);
      if (model.get("value") >= high) stop();
    }, 160);
  }
  for (const [text, jump] of [[rewind, -Infinity], [back, -1], [forward, 1], [play]]) {
    const button = el.firstChild.appendChild(document.createElement("button"));
    button.textContent = text;
    button.onclick = (event) => {
      if (!jump && !timer) return start(event);
      stop();
      set(model.get("value") + jump);
    };
  }
  track.onpointerdown = track.onkeydown = stop;
  return stop;
}

export default { render };
