// The bar above JupyterLite: what Python is doing, and where the learner's work is.

const translations = TRANSLATIONS; // the build fills these in
window.courseFont = "../page.woff2";
const say = (sentence, name) => (translations[sentence] ?? sentence).replace("{name}", () => name);

// Python's files are named after their content. Whatever else is fetched may be out of date.
const plainFetch = fetch;
window.fetch = (url, options) => plainFetch(url, { ...options, cache: "no-cache" });

// Reload once if this page is from an older edition, or a forced reload has cut the kernel off
// from the service worker through which it reads files.
window.courseIsCurrent = (async () => {
  const latest = await fetch("../edition.txt").then((r) => r.text(), () => "THIS_EDITION");
  const worker = await (async () => navigator.serviceWorker.getRegistration())().catch(() => null);
  const stale = latest !== "THIS_EDITION" || (worker?.active && !navigator.serviceWorker.controller);
  if (stale && window.name !== "reloaded") {
    window.name = "reloaded";
    await new Promise(() => location.reload());
  }
  window.name = "";
})();

// On a second visit JupyterLite unregisters every service worker of the host, the other edition's
// included, and a Python that starts before the new one is in place sees no files.
if (window.ServiceWorkerRegistration) ServiceWorkerRegistration.prototype.unregister = async () => false;

addEventListener("DOMContentLoaded", async () => {
  const bar = document.getElementById("course-bar");
  const part = (selector) => bar.querySelector(selector);
  const editions = JSON.parse(bar.dataset.lectures);
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--course-bar", `${bar.offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(bar);

  function notice(id, text, label = say("OK"), action = () => notice(id)) {
    part(`#${id}`)?.remove();
    if (!text) return;
    const row = Object.assign(document.createElement("div"), { id, className: "course-notice", role: "alert" });
    row.append(
      Object.assign(document.createElement("span"), { textContent: text }),
      Object.assign(document.createElement("button"), { textContent: label, onclick: action }),
    );
    bar.append(row);
  }

  function status(text, share) {
    part("[role=status]").textContent = text;
    part("progress").hidden = share === undefined;
    if (share < 1) part("progress").value = share;
    else part("progress").removeAttribute("value");
  }

  function failed(reason) {
    console.error(reason);
    status(say("Python could not start."));
    const text = say("A part of the course did not load. Check the connection. On an old browser, use All lectures to read them without Python.");
    notice("course-failed", text, say("Try again"), () => location.reload());
  }

  const canStore = await new Promise((resolve) => {
    const request = indexedDB.open("linreg-course");
    request.onsuccess = () => resolve(true);
    request.onerror = () => resolve(false);
  }).catch(() => false);
  const whereWorkLives = canStore
    ? say("Your work is saved in this browser only. A private window forgets it when closed.")
    : say("This browser will not save your work. Download it before you leave.");
  if (!canStore) notice("course-storage", whereWorkLives);

  // boot.mjs reports from the kernel's worker.
  window.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      let isReady = false;
      this.addEventListener("error", (event) => isReady || failed(event.message));
      this.addEventListener("message", ({ data }) => {
        const news = data?.name === "throw" ? { failed: data.value.value.message } : data?.course;
        if (!news) return;
        if (news.ready) isReady = true, status(whereWorkLives);
        else if (news.more) status(say("Loading more of Python…"), 1);
        else if (isReady) return;
        else if (news.failed) failed(news.failed);
        else if (news.share < 1) status(say("Loading Python… You can read on meanwhile."), news.share);
        else status(say("Starting Python… You can read on meanwhile."), 1);
      });
    }
  };
  addEventListener("unhandledrejection", (event) => window.jupyterapp || failed(event.reason));
  addEventListener("error", (event) => window.jupyterapp || failed(event.message), true);

  while (!window.jupyterapp) await new Promise((resolve) => setTimeout(resolve, 20));
  const app = window.jupyterapp;
  const contents = app.serviceManager.contents;
  const documents = () => [...app.shell.widgets("main")].filter((panel) => panel.context);
  const open = async (path) => (await app.commands.execute("docmanager:open", { path })).context.ready;
  const find = (path) => contents.get(path, { content: true }).catch(() => null);

  // What is saved must open anywhere, and a live figure would come back as "model not found".
  const plainSave = contents.save.bind(contents);
  const asOpened = new Map();
  contents.save = (path, model) => {
    if (model.type === "notebook" && model.content?.cells) {
      // Starting Python counts as a change, but a copy saved for that would hide later editions.
      if (asOpened.get(path) === JSON.stringify(model.content.cells)) return contents.get(path);
      asOpened.delete(path);
      model.content.metadata.kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
      for (const { data } of model.content.cells.flatMap((cell) => cell.outputs ?? [])) {
        if (String(data?.["text/html"]).includes("linreg-asleep")) delete data["application/vnd.jupyter.widget-view+json"];
      }
    }
    return plainSave(path, model);
  };
  const saveAll = () => Promise.all(documents().map(({ context }) => context.model.dirty && context.save()));
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true, capture: true });

  async function setAside(path) {
    await saveAll();
    documents().filter((panel) => panel.context.path === path).forEach((panel) => panel.dispose());
    let kept, number = 0;
    do kept = path.replace(/(\.\w+)?$/, ` (${say("my copy {name}", ++number)})$1`);
    while (await find(kept));
    asOpened.delete(path);
    await contents.rename(path, kept);
    return kept;
  }

  async function freshCopy(path) {
    const kept = await setAside(path);
    await open(path);
    notice("course-kept", say("This is a fresh copy. Your work is kept as “{name}”.", kept), say("Open it"), () => {
      notice("course-kept");
      open(kept);
    });
  }

  part("#course-download").onclick = async () => {
    await saveAll();
    await app.commands.execute("docmanager:download");
  };
  part("#course-fresh").onclick = () => freshCopy(app.shell.currentWidget.context.path);
  part("#course-restore").onclick = () => part("input").click();
  part("input").onchange = async ({ target }) => {
    for (const file of target.files) {
      const content = await file.text().then(JSON.parse).catch(() => null);
      if (!Array.isArray(content?.cells) || !content.metadata || !file.name.endsWith(".ipynb")) {
        notice("course-kept", say("“{name}” is not a whole notebook. Choose an .ipynb file that you downloaded.", file.name));
        continue;
      }
      const kept = (await find(file.name)) && (await setAside(file.name));
      await contents.save(file.name, { type: "notebook", format: "json", content });
      await open(file.name);
      notice("course-kept", kept && say("Your work is back. The notebook that had its name is kept as “{name}”.", kept));
    }
    target.value = "";
  };

  const followed = new WeakSet();
  async function follow() {
    const context = app.shell.currentWidget?.context;
    part("#course-download").disabled = !context;
    part("#course-fresh").disabled = !(context?.path in editions);
    notice("course-edition");
    if (!context) return;
    await context.ready;
    const isFresh = !followed.has(context) && !context.model.dirty;
    if (isFresh) asOpened.set(context.path, JSON.stringify(context.model.toJSON().cells));
    followed.add(context);
    if (innerWidth < 1100) app.shell.collapseLeft();
    history.replaceState(null, "", `?path=${encodeURIComponent(context.path)}`);
    for (const link of bar.querySelectorAll(".course-language")) link.search = context.path in editions ? location.search : "";
    if (context.path in editions && context.model.getMetadata("linreg_edition") !== editions[context.path]) {
      const text = say("This lecture has a newer edition, which your saved copy hides.");
      notice("course-edition", text, say("Get it, and keep my copy"), () => freshCopy(context.path));
    }
    // Each open notebook has a Python of its own, and a tablet has room for only a few.
    await saveAll();
    const others = documents().filter((panel) => panel.context !== context && panel.sessionContext);
    others.slice(0, -2).forEach((panel) => panel.dispose());
  }

  await app.restored;
  app.shell.currentChanged.connect(follow);
  part("#course-restore").disabled = false;
  if (!new URLSearchParams(location.search).has("path")) await open(Object.keys(editions)[0]);
  follow();
  const registration = await (async () => navigator.serviceWorker.getRegistration())().catch(() => null);
  if (!registration) {
    const text = say("In this window, Python cannot read or write your files, so a picture cannot be saved from code. The lectures and the upload button in lecture 12 still work.");
    notice("course-files", text);
  }
});
