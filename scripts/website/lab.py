"""JupyterLite, with the lectures in it and the course's bar above it."""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from locale import normalize
from pathlib import Path
from tempfile import TemporaryDirectory

from course_teaching.pages import TEMPLATES
from course_utils.launcher.copies import blank_copy, lectures
from course_utils.text import say, translated

from ..translations import MARKED
from .pages import Edition
from .runtime import EXTENSIONS, STATIC

NEEDED = [
    EXTENSIONS / "@jupyterlite/pyodide-kernel-extension",
    EXTENSIONS / "@jupyter-widgets/jupyterlab-manager",
    EXTENSIONS / "anywidget",
    Path(__file__).parents[2] / "slides",
]
BUILD = {  # only these extensions, but every language pack that is installed
    "federated_extensions": [str(path) for path in NEEDED],
    "ignore_sys_prefix": ["federated_extensions", "icons"],
}
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
LOCALE_PLUGIN = "@jupyterlab/translation-extension:plugin"
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}


def jupyterlite(site: Path, config: dict, solutions: bool) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "files").mkdir()
        for lecture in lectures():
            (folder / "files" / lecture.name).write_text(json.dumps(blank_copy(lecture, solutions)))
        (folder / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": config}))
        (folder / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": BUILD}))
        command = [sys.executable, "-m", "jupyterlite_core.app", "build", "--output-dir", "built"]
        command += ["--apps", "lab", "--no-sourcemaps"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise OSError(f"JupyterLite's build failed:\n{done.stdout}{done.stderr}")
        shutil.copytree(folder / "built", site, dirs_exist_ok=True)


def write(site: Path, boot: str, solutions: bool, others: list[Edition]) -> None:
    """One edition, in the language in use. `boot` is given from its folder."""
    # The kernel fetches no package that it is told is there, and boot.mjs has loaded its own.
    loaded = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
    kernel = {"pyodideUrl": f"./{boot}", "disablePyPIFallback": True}
    stores = ["asyncStorage", "memoryStorageDriver"]  # the second, if the browser refuses the first
    menus = "en" if translated("en") == "en" else normalize(translated("en"))[:5]
    config = {
        "appName": say("Linear regression"),
        "exposeAppInBrowser": True,
        "enableMemoryStorage": True,
        "contentsStorageDrivers": stores,
        "settingsStorageDrivers": stores,
        "workspacesStorageDrivers": stores[1:],  # or each old tab would start a Python of its own
        "litePluginSettings": {
            KERNEL_PLUGIN: kernel | {"loadPyodideOptions": {"packages": loaded}}
        },
        "settingsOverrides": SETTINGS | {LOCALE_PLUGIN: {"locale": menus}},
    }
    jupyterlite(site, config, solutions)
    for leftover in site.glob("rspack.*"):
        leftover.unlink()

    editions = {p.name: blank_copy(p, solutions)["metadata"]["linreg_edition"] for p in lectures()}
    page = (site / "lab/index.html").read_text("utf-8")
    template = TEMPLATES.from_string((STATIC / "bar.html").read_text("utf-8"))
    bar = template.render(editions=editions, others=others)
    script = (STATIC / "bar.js").read_text("utf-8")
    words = {text: translated(text) for text in map(json.loads, MARKED.findall(script))}
    script = script.replace("TRANSLATIONS", json.dumps(words))
    page = re.sub("<title>.*</title>", f"<title>{say('Linear regression')}</title>", page)
    page = page.replace("Loading JupyterLite...", say("Loading the lecture…"))
    page = page.replace("await import(", "await courseIsCurrent;\n        await import(")
    edition = sha256(
        (page + bar + script + (site / "jupyter-lite.json").read_text("utf-8")).encode()
    ).hexdigest()[:12]
    # The bar's script comes first: it must be in place before JupyterLite fetches anything.
    page = page.replace(
        "<title>", f"<script>{script.replace('THIS_EDITION', edition)}</script><title>"
    )
    (site / "lab/index.html").write_text(page.replace("</body>", f"{bar}</body>"), "utf-8")
    (site / "edition.txt").write_text(edition)
