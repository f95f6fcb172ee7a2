// Lays the kernel's drawings over its background, and reports the pointer. No mathematics here.

const SMALLEST = 0.8; // below this scale, the panels go one under another

function child(parent, tag, className = "") {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className });
}

function layer(stage, size) {
  // A shadow root keeps this drawing's ids apart from those of other figures on the page.
  const root = child(stage, "div", "linreg-layer").attachShadow({ mode: "open" });
  root.innerHTML = `<svg viewBox="0 0 ${size.join(" ")}" aria-hidden="true"
    style="display:block;stroke-linejoin:round"></svg>`;
  return root.firstChild;
}

// Positions are fractions of the figure, from its bottom left corner.
function addZones(stage, model) {
  let press = null;
  const report = (event) => {
    const box = stage.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    press ??= { id: event.timeStamp, from: at }; // the time tells two presses on one spot apart
    model.set("pointer", { ...press, at, moving: event.type === "pointermove" });
    model.save_changes();
  };
  for (const [left, bottom, width, height] of model.get("still").zones) {
    const zone = Object.assign(child(stage, "div", "linreg-zone"), { tabIndex: -1 });
    const box = { left, bottom, width, height };
    for (const side in box) zone.style[side] = `${100 * box[side]}%`;
    zone.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      zone.setPointerCapture(event.pointerId);
      zone.focus({ preventScroll: true });
      press = null;
      report(event);
    };
    zone.onpointermove = (event) => press && event.isPrimary && event.buttons && report(event);
    zone.onlostpointercapture = (event) => {
      if (!press || !event.isPrimary) return;
      press = null;
      model.set("pointer", { ...model.get("pointer"), moving: false });
      model.save_changes();
    };
  }
}

// Keys that work a control must not reach Jupyter too. Shift+Enter would run the cell again and
// undo the learner's work, so it only goes on to the next cell.
function handleKey(event) {
  const isSave = event.key === "s" && (event.ctrlKey || event.metaKey);
  event.target.toggleAttribute("data-lm-suppress-shortcuts", !isSave);
  const cell = event.target.closest(".jp-Cell");
  if (!cell || event.key !== "Enter" || !event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  cell.focus({ preventScroll: true });
  const key = { key: "ArrowDown", keyCode: 40 };
  cell.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
}

function render({ model, el }) {
  const { size, alt, background, asleep, captionLines, legend, panels: stacked } = model.get("still");
  // ipywidgets resets the display of `el` itself, so everything sits in an inner element.
  const card = child(el, "div", "linreg-card");
  const [tiles, caption] = ["linreg-tiles", "linreg-caption"].map((c) => child(card, "div", c));
  card.insertAdjacentHTML("beforeend", asleep);
  caption.role = "status";
  let layers = [];

  // A tile is a window on the whole figure, which shows one panel or one entry of the legend.
  function addTile([left, bottom, width, height], isLive) {
    const tile = child(tiles, "div", "linreg-tile");
    const box = { left, bottom, width, height, across: size[0], up: size[1] };
    for (const name in box) tile.style.setProperty(`--${name}`, box[name]);
    const stage = child(tile, "div", "linreg-stage");
    const told = tiles.children.length > 1 ? "" : alt;
    Object.assign(child(stage, "img"), { src: background, alt: told, draggable: false });
    if (!isLive) return;
    layers.push({ scenery: layer(stage, size), actors: layer(stage, size) });
    addZones(stage, model);
  }

  const paint = (name) => layers.forEach((tile) => (tile[name].innerHTML = model.get(name)));
  const write = () => (caption.textContent = model.get("caption"));
  for (const name of ["scenery", "actors"]) model.on(`change:${name}`, () => paint(name));
  model.on("change:caption", write);

  let [wasWhole, lastWidth] = [null, 0];
  const watcher = new ResizeObserver(() => {
    const width = card.clientWidth;
    // The caption may grow but never shrinks, or the sliders would jump under the hand.
    caption.style.minHeight = `${caption.offsetHeight}px`;
    if (!width || width === lastWidth) return;
    lastWidth = width;
    const isWhole = width / size[0] >= SMALLEST;
    const panels = isWhole ? [[0, 0, ...size]] : stacked;
    const alone = width / Math.max(...panels.map((box) => box[2]));
    const scale = isWhole ? Math.min(alone, Math.max(1, (0.46 * innerHeight) / size[1]))
      : alone / 2 >= SMALLEST ? alone / 2 : Math.min(alone, 1.1);
    tiles.style.setProperty("--scale", `${scale * 0.999}px`);
    caption.style.minHeight = `${1.4 * captionLines}em`;
    write();
    if (isWhole === wasWhole) return;
    [wasWhole, layers, tiles.textContent] = [isWhole, [], ""];
    panels.forEach((box) => addTile(box, true));
    if (!isWhole) child(tiles, "div", "linreg-break");
    if (!isWhole) legend.forEach((box) => addTile(box, false));
    ["scenery", "actors"].forEach(paint);
  });
  watcher.observe(card);

  const onKey = (event) => event.target.closest(".linreg-explorer")?.contains(el) && handleKey(event);
  window.addEventListener("keydown", onKey, true);
  return () => {
    watcher.disconnect();
    window.removeEventListener("keydown", onKey, true);
  };
}

export default { render };
