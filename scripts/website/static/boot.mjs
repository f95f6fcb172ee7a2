// JupyterLite's kernel takes this for Pyodide. It starts the real one, and reports how that goes.
import plan from "./plan.mjs";

const base = new URL(plan.interpreter, import.meta.url).href;
const report = (news) => postMessage({ course: news });

function reportDownloads() {
  const plainFetch = fetch;
  const total = Object.values(plan.sizes).reduce((a, b) => a + b);
  let done = 0;
  self.fetch = async (url, options) => {
    const response = await plainFetch(url, options);
    const size = plan.sizes[String(url).split("/").pop()];
    if (size && !response.ok) report({ failed: `${response.status}: ${url}` });
    if (size) response.clone().blob().then(() => report({ share: (done += size) / total }));
    return response;
  };
}

// An import cannot wait for a promise. A worker may block, and holds up nothing but Python.
function fetchNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, base), false);
  request.responseType = "arraybuffer";
  report({ more: true });
  try {
    request.send();
    return request.status === 200 && request.response;
  } catch {
    return false;
  } finally {
    report({ ready: true });
  }
}

export async function loadPyodide({ stdout, stderr }) {
  addEventListener("unhandledrejection", (event) => report({ failed: String(event.reason) }));
  try {
    report({ share: 0 });
    reportDownloads();
    const real = await import(`${base}pyodide.mjs`);
    const pyodide = await real.loadPyodide({
      indexURL: base,
      packageBaseUrl: base,
      lockFileContents: plan.lock,
      packages: plan.atStart,
      stdout,
      stderr,
    });
    pyodide.registerJsModule("course_site", { fetch_now: fetchNow });
    pyodide.runPython(plan.startup, { globals: pyodide.toPy({ ON_DEMAND: plan.onDemand }) });
    report({ ready: true });
    return pyodide;
  } catch (error) {
    report({ failed: String(error) });
    throw error;
  }
}
