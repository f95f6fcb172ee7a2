// node compile.mjs FOLDER: run compile.py in the Pyodide there, on the packages beside it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// The first makes each build alike. The second leaves out columns, which no traceback could show.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: folder, env });
pyodide.mountNodeFS(pyodide.runPython("import site; site.getsitepackages()[0]"), `${folder}/packages`);
try {
  for (const script of ["startup.py", "compile.py"]) {
    pyodide.runPython(readFileSync(new URL(script, import.meta.url), "utf8"));
  }
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
