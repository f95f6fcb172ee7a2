"""The site beside a stock JupyterLite build of the same lectures, from the same kind of host."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

from scripts.website import lab, runtime
from scripts.website.__main__ import build
from scripts.website.packages import OFFICIAL, Pyodide, zipped
from tests.host import hosted, packed
from tests.lab import CHROMIUM, SCREEN, Lab

from .browser import SLIDERS, WATCH, key_to_picture
from .report import Row

LECTURE = "lab/index.html?path=01_hypothesis.ipynb"


def build_stock(site: Path, pyodide: Pyodide) -> None:
    """The packages as they are published, and the course added to Pyodide's own lock."""
    folder, lock = site / "static/pyodide", {"info": pyodide.lock["info"], "packages": {}}
    files = {name: pyodide.read(name) for name in runtime.INTERPRETER}
    for name, package in runtime.gather(pyodide, [*runtime.AT_START, "jedi"]).items():
        if name not in runtime.KERNEL:
            files[package.wheel] = content = zipped(package.files)
            lock["packages"][name] = package.lock_entry(name, package.wheel, content)
    runtime.save(folder, files | {"pyodide-lock.json": json.dumps(lock).encode()})
    kernel = {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
    config = {"exposeAppInBrowser": True, "litePluginSettings": {lab.KERNEL_PLUGIN: kernel}}
    lab.jupyterlite(site, config, solutions=True)


def visit(page: Any, host: Any) -> tuple[Lab, float, float]:
    """Open lecture 1 and run it. Gives the ms until its live figure, and the MB fetched."""
    host.sent.clear()
    began = time.perf_counter()
    opened = Lab(page, host.url + LECTURE)
    opened.run_all()
    opened.explorer(settle=0).locator(".linreg-stage").wait_for()
    return opened, 1000 * (time.perf_counter() - began), sum(size for _, size in host.sent) / 1e6


def waits(opened: Lab) -> dict[str, float]:
    peers, found = Path(__file__).with_name("peers.py").read_text("utf-8"), {}
    for kind, code in [
        ("ours", "cu.explore.landscape(HOUSES, [80, 50])"),
        ("interact", "interact()"),
    ]:
        opened.scratch(f"{peers}\n{code}")
        handle = opened.page.locator(SLIDERS).first
        handle.wait_for()
        opened.page.wait_for_timeout(2000)
        opened.page.evaluate(WATCH, kind)
        found[kind] = median(key_to_picture(opened.page, handle, presses=60))
    return found


def rows() -> Iterator[Row]:
    place = os.environ.get("PYODIDE") or OFFICIAL
    times: dict[str, list[float]] = {"ours": [], "stock": []}
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root, sizes = Path(scratch), {}
        build(root / "ours", place)
        build_stock(root / "stock", Pyodide(place))
        for file in filter(Path.is_file, root.rglob("*")):
            packed(file.read_bytes())  # a real host has compressed its files beforehand
        for turn, name in enumerate(["stock", "ours"] * 3):
            profile, settings = root / str(turn), {"executable_path": CHROMIUM, "viewport": SCREEN}
            browser = playwright.chromium.launch_persistent_context(profile, **settings)
            with hosted(root / name) as host, browser:
                _, wait, sizes[name] = visit(browser.pages[0], host)
                times[name].append(wait)
                if turn == 5:
                    browser.pages[0].wait_for_timeout(2000)
                    opened, _, again = visit(browser.pages[0], host)
                    keys = waits(opened)
    yield Row("Site: lecture 1, gzipped / the 22 MB allowed", sizes["ours"], 22, 1, "MB")
    yield Row("Site: lecture 1, gzipped / stock", sizes["ours"], sizes["stock"], None, "MB")
    yield Row("Site: a second visit / the first", max(again, 0.001), sizes["ours"], 100, "MB")
    yield Row("Site: empty cache to live figure / stock", *map(median, times.values()), 1.5)
    yield Row("Site: key to picture / interact", keys["ours"], keys["interact"], 10)
