"""Everything that can be timed without a browser."""

import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np
import pandas as pd
from jupyter_client.manager import start_new_kernel
from matplotlib.figure import Figure

import course_utils as cu
from course_utils.launcher.copies import lectures
from tests.hard_data import EXPLORERS

from . import peers
from .peers import examples
from .report import Row

RATES = [0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3]  # none diverges, so none stops early


def milliseconds(action: Callable[[], Any], repeats: int = 7) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def textbook_loop(x: np.ndarray, y: np.ndarray, alpha: float, steps: int = 1500) -> list[float]:
    X, theta, m, costs = np.column_stack([np.ones(len(x)), x]), np.zeros(2), len(x), []
    for _ in range(steps):
        e = X @ theta - y
        costs.append(e @ e / (2 * m))
        theta = theta - alpha * (X.T @ e) / m
    return costs


def gram_loop(x: np.ndarray, y: np.ndarray, alpha: float, steps: int = 1500) -> np.ndarray:
    """The best peer: XᵀX and Xᵀy are worked out once, and all the costs at the end."""
    X, m = np.column_stack([np.ones(len(x)), x]), len(x)
    A, b, thetas = X.T @ X / m, X.T @ y / m, [np.zeros(2)]
    for _ in range(steps):
        thetas.append(thetas[-1] - alpha * (A @ thetas[-1] - b))
    path = np.array(thetas)
    return (path @ A * path).sum(axis=1) / 2 - path @ b + y @ y / (2 * m)


def rebuild_figure() -> None:
    figure = Figure(figsize=peers.SIZE)
    peers.landscape_figure(80, figure)
    figure.savefig(BytesIO(), format="png", bbox_inches="tight")  # as Jupyter does


def move_times(m: int) -> dict[str, float]:
    """The median time of a move, for each slider of each explorer."""
    data, times = cu.Dataset(*examples(m)), {}
    for name in EXPLORERS:
        explorer = EXPLORERS[name](data)
        for label, slider in explorer.controls.items():
            if hasattr(slider, "min"):
                places = (np.geomspace if slider.anchor else np.linspace)(
                    slider.min, slider.max, 42
                )
                values = iter(places[1:])
                move = partial(lambda s, v: setattr(s, "value", next(v)), slider, values)
                times[f"`{name}` {label}"] = milliseconds(move, 41)
                slider.value = places[20]
        explorer.close()
    return times


def explorers() -> Iterator[Row]:
    times = move_times(1_000_000)
    slowest, rebuild = max(times, key=times.__getitem__), milliseconds(rebuild_figure)
    yield Row(f"Slowest control ({slowest}) / rebuilding", times[slowest], rebuild, 30)

    def opening(name: str, m: int) -> float:
        x, y = examples(m)
        return milliseconds(lambda: EXPLORERS[name](cu.Dataset(x, y)).close())

    pairs = {name: (opening(name, 1_000_000), opening(name, 100)) for name in EXPLORERS}
    worst = max(pairs, key=lambda name: pairs[name][0] / pairs[name][1])
    yield Row(f"Opening, worst explorer (`{worst}`): a million rows / 100", *pairs[worst], 1 / 3)


def learners_step(theta: np.ndarray, x: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    errors = theta[0] + theta[1] * x - y
    return theta - alpha * np.array([np.mean(errors), np.mean(errors * x)])


def own_step() -> Iterator[Row]:
    """Each move of the start calls the learner's function 800 times, as in lecture 5."""
    for m in (113, 1_000_000):
        explorer = cu.explore.descent(cu.Dataset(*examples(m)), steps=800, step=learners_step)
        slider = explorer.controls["start θ₀"]
        values = iter(np.linspace(slider.min, slider.max, 41))
        move = milliseconds(lambda s=slider, v=values: setattr(s, "value", next(v)), 41)
        assert "lies on ours" in explorer.caption
        yield Row(f"A move with the learner's step, {m:,} rows / a 30th of a second", move, 33.3, 1)


def mathematics() -> Iterator[Row]:
    for m, target in [(100, None), (1_000_000, 100)]:
        x, y = examples(m)
        ours = milliseconds(lambda x=x, y=y: cu.gradient_descent(cu.Dataset(x, y), 0.1, 1500))
        loop = milliseconds(partial(textbook_loop, x, y, 0.1), 3)
        yield Row(f"1,500 steps, {m:,} rows / textbook loop", ours, loop, target)
        gram = milliseconds(partial(gram_loop, x, y, 0.1))
        yield Row(f"1,500 steps, {m:,} rows / loop on XᵀX", ours, gram, None)

    houses = peers.HOUSES
    loops = milliseconds(lambda: [gram_loop(houses.x, houses.y, alpha) for alpha in RATES])
    ours = milliseconds(lambda: cu.sweep(houses, RATES))
    yield Row("7-rate sweep / loops on XᵀX", ours, loops, None)
    grid = np.stack(np.meshgrid(np.linspace(0, 150, 200), np.linspace(0, 150, 200)), axis=-1)
    broadcast = milliseconds(lambda: ((grid @ houses.X.T - houses.y) ** 2).mean(axis=-1) / 2, 21)
    ours = milliseconds(lambda: cu.cost(grid, houses), 21)
    yield Row("200 × 200 cost grid / NumPy broadcasting", ours, broadcast, None)


def tables_and_checks() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        for m in (100, 1_000_000):
            path = Path(folder, "table.csv")
            pd.DataFrame(np.transpose(examples(m)).round(4), columns=["x", "y"]).to_csv(
                path, index=False
            )
            ours, plain = (
                milliseconds(partial(read, path)) for read in (cu.read_table, pd.read_csv)
            )
            yield Row(f"`read_table`, {m:,} rows / bare `pandas.read_csv`", ours, plain, None)

    def endless(*_: Any) -> None:
        while True:
            pass

    right = cu.exercises.EXERCISES["gradient_descent"].solution
    for what, function in [
        ("a right answer", lambda *a: right(*a)),
        ("an unknown mistake", lambda *a: right(*a) ** 3),
        ("an endless loop", endless),
    ]:
        ours = milliseconds(partial(cu.check, "gradient_descent", function), 3)
        yield Row(f"`check`, {what} / the 2 s allowed", ours, 2000, 1)


def in_kernel(cells: list[str]) -> tuple[float, str]:
    """Run cells in a fresh kernel. Returns the ms that they took, and the last thing printed."""
    manager, client = start_new_kernel(stderr=subprocess.DEVNULL)
    printed = [""]

    def note(message: dict) -> None:
        printed.append(message["content"].get("text") or printed[-1])

    def run() -> None:
        for cell in cells:
            reply = client.execute_interactive(cell, output_hook=note)["content"]
            assert reply["status"] == "ok", reply

    try:
        return milliseconds(run, 1), printed[-1]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def notebooks() -> Iterator[Row]:
    times = {}
    for path in lectures():
        cells = nbformat.read(path, as_version=4).cells
        times[path.stem] = in_kernel([c.source for c in cells if c.cell_type == "code"])[0]
    slowest = max(times, key=times.__getitem__)
    yield Row(f"Run All, slowest lecture (`{slowest}`) / the 3 s allowed", times[slowest], 3000, 1)

    setup = "import psutil, course_utils as cu; data = cu.load('houses'); me = psutil.Process()"
    cell = "cu.explore.landscape(data)"
    before, after = "rss = me.memory_info().rss", "print((me.memory_info().rss - rss) / 1e6)"
    growth = float(in_kernel([setup, cell, before, *[cell] * 100, after])[1])
    yield Row("Growth over 100 re-runs / the 100 MB allowed", max(growth, 1), 100, 1, "MB")


def rows() -> Iterator[Row]:
    for group in (explorers, own_step, mathematics, tables_and_checks, notebooks):
        yield from group()
