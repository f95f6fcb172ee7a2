// The Slides button. The slides are a second view of the notebook's cells, laid over JupyterLab,
// so the notebook itself is never rearranged.

const { search } = new URL(import.meta.url);
const { place, screens } = await import(`./layout.js${search}`);
const { follow, say } = await import(`./language.js${search}`);

const LEAST = { width: 1024, height: 768 }; // slides.css is written for this, and scaled to the screen
const KINDS = {
  H1: "heading",
  H2: "heading",
  H3: "heading",
  P: "text",
  BLOCKQUOTE: "question",
  DETAILS: "fold",
};
const PAGE_KEYS = { PageDown: 1, PageUp: -1 };
const SPARE_KEYS = {
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  Home: -Infinity,
  End: Infinity,
};
const BLANK_KEYS = [".", "b", "B"];
const TAKES_TEXT = "input:not([type=range], [type=checkbox]), textarea, select, [contenteditable]";
const TAKES_SPACE = "button, [type=checkbox]";
const TAKES_ARROWS = "[type=range], [role=slider]";

let jupyter; // JupyterLab's own classes
let show; // the slides that are open, or were last
const queues = new WeakMap(); // for each notebook, the cells that have yet to run

function child(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

async function markdownParts(panel, { model }) {
  const { rendermime } = panel.content;
  const resolver = new jupyter.AttachmentsResolver({
    parent: rendermime.resolver,
    model: model.attachments,
  });
  const renderer = rendermime.clone({ resolver }).createRenderer("text/markdown");
  await renderer.renderModel(
    rendermime.createModel({ data: { "text/markdown": model.sharedModel.source } }),
  );
  return [...renderer.node.children];
}

class Show {
  blocks = [];
  widgets = [];
  screens = [];
  number = 0;

  // `position` is the index of a block, which stays put while outputs arrive and screens are recut.
  constructor(panel, position) {
    Object.assign(this, { panel, position });
    this.root = child(document.body, "div", { className: "linreg-slides", tabIndex: -1 });
    this.stage = child(this.root, "main");
    const footer = child(this.root, "footer");
    child(footer, "button", { textContent: say("Leave (Esc)"), onclick: () => this.close() });
    this.status = child(footer, "span", { role: "status" });
    child(footer, "button", { textContent: say("Previous"), onclick: () => this.turn(-1) });
    this.counter = child(footer, "output");
    child(footer, "button", { textContent: say("Next"), onclick: () => this.turn(1) });
    this.watcher = new ResizeObserver(() => this.draw());
    const leadsIntoJupyter = ({ target }) => target.closest("a")?.origin === location.origin;
    this.stage.addEventListener("click", (event) => leadsIntoJupyter(event) && this.close(), true);
    this.resize();
    this.root.focus();
    this.fill();
  }

  get isOpen() {
    return this.root.isConnected;
  }

  async fill() {
    const typeOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type;
    const cells = this.panel.content.widgets.filter(
      (cell) => cell.model.sharedModel.source.trim() && !["skip", "notes"].includes(typeOf(cell)),
    );
    const texts = await Promise.all(
      cells.map((cell) => (cell.model.type === "markdown" ? markdownParts(this.panel, cell) : [])),
    );
    if (!this.isOpen) return;
    cells.forEach((cell, index) => {
      const starts = { slide: "slide", subslide: "slide", fragment: "press" }[typeOf(cell)];
      if (cell.model.type === "code") this.addCode(cell, starts);
      texts[index].forEach((part, order) => this.addText(part, order ? undefined : starts));
    });
    this.panel.content.rendermime.latexTypesetter?.typeset(this.stage);
    this.watcher.observe(this.stage);
    this.markWaiting();
  }

  // An output that is still to come keeps its press, or the next one would give the answer away.
  markWaiting() {
    const waiting = queues.get(this.panel) ?? [];
    this.status.textContent = waiting.length ? say("Running…") : "";
    for (const { node, cell } of this.blocks.filter(({ kind }) => kind === "output")) {
      node.dataset.waiting = waiting.includes(cell) ? say("Running…") : "";
    }
  }

  add(look, block) {
    const node = child(this.stage, "div", { className: `linreg-slides-${look}`, inert: true });
    this.blocks.push({ node, ...block });
    this.watcher.observe(node);
    return node;
  }

  addText(part, starts) {
    const isFormula = part.textContent.startsWith("$$");
    const kind = isFormula ? "formula" : KINDS[part.tagName];
    if (kind === "heading") starts = "slide";
    if (kind === "fold") {
      starts ??= "press";
      part.open = true;
      part.querySelector("summary")?.addEventListener("click", (event) => event.preventDefault());
    }
    this.add("text jp-RenderedHTMLCommon", { kind, starts }).append(part);
  }

  // Of a fragment, only the output waits. Its code often holds the options of the question above.
  addCode(cell, starts) {
    const editor = new jupyter.CodeEditorWrapper({
      model: cell.model,
      factory: cell.contentFactory.editorFactory,
      editorOptions: { config: { lineWrap: true, lineNumbers: false } },
    });
    const output = cell.cloneOutputArea();
    const [before, between] = starts === "press" ? [undefined, starts] : [starts, undefined];
    jupyter.Widget.attach(editor, this.add("code", { kind: "code", starts: before, cell }));
    jupyter.Widget.attach(output, this.add("output", { kind: "output", starts: between, cell }));
    this.widgets.push(editor, output);
  }

  draw() {
    const room = { width: this.stage.clientWidth, height: this.stage.clientHeight };
    for (const block of this.blocks) block.height = block.node.offsetHeight;
    // While a figure or some code is being worked on, it may grow, but the slide is not cut anew.
    if (!this.stage.contains(document.activeElement)) {
      const hasBegun = ({ fresh }) => this.blocks.indexOf(fresh[0]) <= this.position;
      this.screens = screens(this.blocks, room);
      this.number = Math.max(0, this.screens.findLastIndex(hasBegun));
    }
    const shown = this.screens[this.number]?.shown ?? [];
    for (const block of this.blocks) block.node.inert = !shown.includes(block);
    place(shown, room);
    this.counter.textContent = `${this.number + 1} / ${this.screens.length}`;
  }

  resize() {
    const zoom = Math.min(innerWidth / LEAST.width, innerHeight / LEAST.height);
    this.root.style.setProperty("--zoom", zoom);
  }

  turn(presses) {
    this.root.focus();
    if (this.root.classList.contains("linreg-slides-blank")) return this.blank();
    this.draw();
    const number = Math.max(0, Math.min(this.number + presses, this.screens.length - 1));
    this.position = this.blocks.indexOf(this.screens[number]?.fresh[0]);
    this.draw();
  }

  blank() {
    this.root.classList.toggle("linreg-slides-blank");
  }

  // What a key does, if it is ours. The Page keys always are; others go first to a control in use.
  actionOf({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
    const block = this.blocks.find(({ node }) => node.contains(target));
    const isRunKey = key === "Enter" && (shiftKey || ctrlKey || metaKey);
    if (isRunKey && block?.kind === "code") return () => run(this.panel, block.cell);
    if (ctrlKey || metaKey || altKey) return null;
    if (key in PAGE_KEYS) return () => this.turn(PAGE_KEYS[key]);
    if (target.closest(".jp-Dialog")) return null;
    if (key === "Escape") return () => this.close();
    if (target.matches(TAKES_TEXT)) return null;
    if (BLANK_KEYS.includes(key)) return () => this.blank();
    if (!(key in SPARE_KEYS) || target.matches(key === " " ? TAKES_SPACE : TAKES_ARROWS))
      return null;
    return () => this.turn(key === " " && shiftKey ? -1 : SPARE_KEYS[key]);
  }

  close() {
    this.watcher.disconnect();
    this.widgets.forEach((widget) => widget.dispose());
    this.root.remove();
    if (document.fullscreenElement) document.exitFullscreen();
    this.panel.activate();
  }
}

async function run(panel, cell) {
  await panel.sessionContext.ready;
  if (cell.isDisposed) return;
  await jupyter.NotebookActions.runCells(panel.content, [cell], panel.sessionContext);
}

// One cell at a time, so that an error stops nothing after it. A newer run takes over.
async function runAll(panel) {
  const queue = panel.content.widgets.filter((cell) => cell.model.type === "code");
  queues.set(panel, queue);
  while (queue.length && queues.get(panel) === queue) {
    await run(panel, queue[0]).catch(console.error);
    queue.shift();
    show.markWaiting();
  }
}

function open(panel, position) {
  if (!show?.isOpen) show = new Show(panel, position);
  // Without the lock, which only some browsers have, the first Escape just ends the full screen.
  const fullScreen = document.documentElement.requestFullscreen?.();
  fullScreen?.then(() => navigator.keyboard?.lock(["Escape"])).catch(console.warn);
}

function addButton(panel) {
  async function onClick() {
    await panel.context.ready;
    runAll(panel);
    open(panel, 0);
  }
  const tooltip = say("Run this notebook, and show it as slides");
  const look = { label: say("Slides"), tooltip, className: "linreg-slides-button" };
  panel.toolbar.insertItem(0, "slides", new jupyter.ToolbarButton({ ...look, onClick }));
}

async function activate(app, translator) {
  await follow(app, translator).catch(console.error);
  // A clicker's start button sends F5 and Escape by turns, so F5 comes back to the same place.
  function onKey(event) {
    const resumes = event.key === "F5" && show?.panel === app.shell.currentWidget;
    const action = resumes
      ? () => open(show.panel, show.position)
      : show?.isOpen && show.actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  }
  addEventListener("keydown", onKey, true);
  addEventListener("resize", () => show?.resize());
  app.docRegistry.addWidgetExtension("Notebook", { createNew: addButton });
}

export async function plugin(library) {
  const names = ["attachments", "codeeditor", "notebook", "translation", "ui-components"].map(
    (name) => `@jupyterlab/${name}`,
  );
  jupyter = Object.assign({}, ...(await Promise.all([...names, "@lumino/widgets"].map(library))));
  return { id: "linreg-slides:plugin", autoStart: true, requires: [jupyter.ITranslator], activate };
}
