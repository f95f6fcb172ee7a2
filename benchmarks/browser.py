"""Ours and its peers in one Chromium, on one server, each in a fresh kernel."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from tests.lab import Lab, browser_page, server

from .report import Row

WATCH = Path(__file__).with_name("watch.js").read_text(encoding="utf-8").rstrip(";\n")
SETUP = f"""import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import course_utils as cu
from benchmarks import peers
"""
ROUNDS, PRESSES = 10, 18  # the cases take turns, so that a slow minute falls on all alike
SLIDERS = ".noUi-handle, .linreg-slider [type=range]"
# name: (how to see that it changed, the cell, which slider to work)
CASES = {
    "floor": ("floor", "peers.floor()", 0),
    "landscape": ("ours", "cu.explore.landscape(peers.HOUSES, [80, 50])", 0),
    "plotly": ("plotly", "peers.plotly()", 0),
    "ipympl": ("ipympl", "peers.ipympl()", 0),
    "interact": ("interact", "peers.interact()", 0),
    "rotation": ("ours", "cu.explore.landscape(peers.HOUSES)", 2),
    "a million rows": ("ours", "cu.explore.landscape(cu.Dataset(*peers.examples(10**6)))", 0),
}


def key_to_picture(page: Any, handle: Any, presses: int = PRESSES) -> list[float]:
    """The times in ms from each key press to the first frame that shows its effect."""
    handle.focus()
    times = []
    for press in range(presses + 6):
        page.evaluate("log.keys.length = log.frames.length = 0")
        page.keyboard.press("ArrowRight" if press % 6 < 3 else "ArrowLeft")
        time.sleep(0.06)  # asking the page at once would slow it down
        page.wait_for_function("log.frames.length", polling=50)
        times.append(page.evaluate("log.frames[0] - log.keys[0]"))
        time.sleep(random.uniform(0.03, 0.08))  # so that presses do not keep step with frames
    return times[6:]  # the first few warm up


def frames_a_second(page: Any, target: Any) -> float:
    """Sweep the pointer to and fro for three seconds, and count the frames that changed."""
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    began = page.evaluate("log.frames.length = 0, performance.now()")
    start, offset = time.monotonic(), 60
    while time.monotonic() - start < 3:
        page.mouse.move(x + offset, y + offset / 3, steps=20)
        offset = -offset
    rate = page.evaluate(f"log.frames.length / (performance.now() - {began}) * 1000")
    page.mouse.move(x, y)  # or a slider would creep to its end, where half a sweep moves nothing
    page.mouse.up()
    return rate


def prepare(lab: Lab, folder: Path, name: str) -> None:
    """Run the case in a notebook of its own, and watch its figure."""
    kind, code, _ = CASES[name]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SETUP + code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / f"{name}.ipynb")
    lab.switch_to(f"{name}.ipynb")
    lab.run_all()
    slider_of(lab, name).wait_for()
    if kind == "plotly":
        lab.page.locator(".js-plotly-plot .contour").first.wait_for()
    lab.page.wait_for_timeout(2000)
    lab.page.evaluate(WATCH, kind)


def slider_of(lab: Lab, name: str) -> Any:
    return lab.page.locator(SLIDERS).locator("visible=true").nth(CASES[name][2])


def measure() -> tuple[dict[str, float], dict[str, float]]:
    waits, rates = defaultdict(list), defaultdict(list)
    with TemporaryDirectory() as home, server(Path(home)) as address, browser_page() as page:
        lab = Lab(page, address)
        for name in CASES:
            prepare(lab, Path(home, "my-course"), name)
        for _, name in product(range(ROUNDS), CASES):
            lab.switch_to(f"{name}.ipynb")
            waits[name] += key_to_picture(page, slider_of(lab, name))
        for _, name in product(range(5), ["floor", "plotly", "landscape"]):
            lab.switch_to(f"{name}.ipynb")
            contours = page.locator(".linreg-zone:visible").nth(1)
            target = contours if name == "landscape" else slider_of(lab, name)
            rates[name].append(frames_a_second(page, target))
    return {n: median(ms) for n, ms in waits.items()}, {n: median(r) for n, r in rates.items()}


def rows() -> Iterator[Row]:
    waits, rates = measure()
    for name in ("landscape", "a million rows", "rotation"):
        yield Row(f"Key to picture, {name} / floor", waits[name], waits["floor"], 1 / 1.15)
    for peer, target in [("plotly", 2), ("ipympl", None), ("interact", None)]:
        yield Row(f"Key to picture, landscape / {peer}", waits["landscape"], waits[peer], target)
    ours = rates["landscape"]
    for peer, target in [("floor", 0.75), ("plotly", None)]:
        yield Row(f"Dragging on the figure / {peer}", ours, rates[peer], target, "fps")
