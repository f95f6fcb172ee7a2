// What JupyterLab asks of a prebuilt extension, which a bundler would otherwise write.
{
  // JupyterLab lets a browser keep these files for a year, so the others get a new address each time.
  const here = document.currentScript.src;
  const address = (name) => new URL(`${name}?${Date.now()}`, here).href;
  let shared;

  async function library(name) {
    const [version] = Object.values(shared[name]);
    return (await version.get())();
  }

  (window._JUPYTERLAB ??= {})["linreg-slides"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const style = { rel: "stylesheet", href: address("slides.css") };
      document.head.append(Object.assign(document.createElement("link"), style));
      const { plugin } = await import(address("slides.js"));
      const extension = { __esModule: true, default: await plugin(library) };
      return () => extension;
    },
  };
}
