// Lays the kernel's drawings over its background, and reports the pointer. No mathematics here.

function layer(stage, size) {
  const host = stage.appendChild(document.createElement("div"));
  host.className = "linreg-layer";
  // A shadow root keeps this drawing's ids apart from those of other figures on the page.
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<svg viewBox="0 0 ${size.join(" ")}" aria-hidden="true"
    style="display:block;stroke-linejoin:round"></svg>`;
  return root.firstChild;
}

function render({ model, el }) {
  // ipywidgets resets the display of `el` itself, so everything sits in an inner element.
  el.innerHTML = `<div class="linreg-card"><div class="linreg-stage"><img draggable="false"></div>
    <div class="linreg-caption" role="status"></div></div>`;
  const [stage, image, caption] = [".linreg-stage", "img", ".linreg-caption"].map((name) =>
    el.querySelector(name),
  );
  const size = model.get("size");
  stage.style.aspectRatio = size.join("/");
  caption.style.setProperty("--lines", model.get("caption_lines"));
  image.src = model.get("background");
  image.alt = model.get("alt");
  const scenery = layer(stage, size);
  const actors = layer(stage, size);

  const painters = {
    scenery: (svg) => (scenery.innerHTML = svg),
    actors: (svg) => (actors.innerHTML = svg),
    caption: (text) => (caption.textContent = text),
  };
  for (const [name, paint] of Object.entries(painters)) {
    model.on(`change:${name}`, () => paint(model.get(name)));
    paint(model.get(name));
  }

  // Positions are fractions of the figure, from its bottom left corner.
  let press = null;
  const report = (event) => {
    const box = stage.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    // The time tells two presses on one spot apart.
    press ??= { id: event.timeStamp, from: at };
    model.set("pointer", { ...press, at, moving: event.type === "pointermove" });
    model.save_changes();
  };
  for (const [left, bottom, width, height] of model.get("zones")) {
    const zone = stage.appendChild(document.createElement("div"));
    zone.className = "linreg-zone";
    const box = { left, bottom, width, height };
    for (const side in box) zone.style[side] = `${100 * box[side]}%`;
    zone.onpointerdown = (event) => {
      if (event.button !== 0) return;
      zone.setPointerCapture(event.pointerId);
      press = null;
      report(event);
    };
    zone.onpointermove = (event) => zone.hasPointerCapture(event.pointerId) && report(event);
    zone.onlostpointercapture = () => {
      model.set("pointer", { ...model.get("pointer"), moving: false });
      model.save_changes();
    };
  }

  // Keys that work a control must not reach Jupyter too, where they would turn the slide.
  const keepKeys = (event) => {
    if (!event.target.closest(".linreg-explorer")?.contains(el)) return;
    const used = /^(Arrow|Home$|End$| $)/.test(event.key);
    event.target.toggleAttribute("data-lm-suppress-shortcuts", used);
  };
  window.addEventListener("keydown", keepKeys, true);
  return () => window.removeEventListener("keydown", keepKeys, true);
}

export default { render };
