"""The learner's own function at work in a figure, beside ours."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..dataset import Dataset
from ..descent import gradient_descent
from ..exercises.attempt import Drive, costs_at, walk
from ..exercises.exercise import agree
from ..exercises.symptoms import of_drive
from ..model import cost
from ..numerics.inputs import Array
from ..plots.colours import BEST_FIT, RIVALS
from ..plots.frames import MOST_POINTS
from ..plots.strokes import thinned
from ..plots.style import moving_line
from ..runs.run import Run
from ..text import say


class Yours:
    """`function` is None if none was given, or only a stub. `trouble` says what went wrong."""

    def __init__(self, function: Any, data: Dataset) -> None:
        self.function, self.data = function, data
        self.x, self.y = data.x, data.y
        self.trouble = self.aside = ""
        if function is not None and data.m > MOST_POINTS:  # or a drag would slow down with m
            x, self.y = Dataset(data.x, data.y).bowl.stand_in()
            self.x = x.ravel()
            self.aside = say("For speed, it is given {m} rows with the same J as all.", m=len(x))

    def results(self, drive: Callable[..., Drive], first: Any, *more: Any) -> list[Any]:
        """What the function returns, for as long as that can be drawn."""
        if self.function is None:
            return []
        calls = drive(self.function, first, self.x, self.y, *more)
        self.trouble = of_drive(calls)
        if calls.is_stub:
            self.function = None
            self.trouble = say("Your function is not written yet, so this figure shows ours.")
        return calls.results


class YourStep(Yours):
    """Takes the place of our run, whose path stays in view on the contours."""

    def __init__(self, step: Any, data: Dataset, contours: Axes) -> None:
        super().__init__(step, data)
        label = "" if step is None else say("our path")
        self.ax, self.ours = contours, moving_line(contours, label=label, zorder=3.5, **BEST_FIT)

    def run(self, alpha: float, steps: int, start: Any) -> tuple[Run, str]:
        """The run to show, and what is true of it."""
        ours = gradient_descent(self.data, alpha, steps, start)
        thetas = np.array([start, *self.results(walk, np.array(start), alpha, int(steps))])
        if self.function is None:
            return ours, f"{ours.diagnosis.happened} {self.trouble}".strip()
        self.ours.set_data(*thinned(self.ax, ours.thetas).T)
        both = min(len(thetas), len(ours.thetas))  # either may have ended early
        apart = self._apart(thetas[:both], ours.thetas[:both])
        text = "Your path leaves ours at step {k:d}. It ends at J = {J:.5}, and ours at {K:.5}."
        if not apart.any():
            thetas, text = thetas[:both], "Your path lies on ours. {ours.diagnosis.happened}"
        yours = replace(ours, thetas=thetas, costs=cost(thetas, self.data))
        verdict = say(text, ours=ours, k=apart.argmax(), J=yours.costs[-1], K=ours.costs[-1])
        return yours, self.trouble or f"{verdict} {self.aside}"

    def _apart(self, yours: Array, ours: Array) -> np.ndarray:
        """Do they differ, at each step? A θ counts by its effect on the predictions."""
        *x_sizes, y_size = self.data.bowl.sizes
        return abs(yours - ours) @ x_sizes > 1e-4 * abs(ours) @ x_sizes + 1e-9 * y_size


class YourCost(Yours):
    """Its curve over our parabola, and its value at one slope."""

    def __init__(self, function: Any, data: Dataset, ax: Axes) -> None:
        super().__init__(function, data)
        slopes = np.linspace(*ax.get_xlim(), 100)
        if costs := self.results(costs_at, np.outer(slopes, [0, 1])):
            ax.plot(slopes[: len(costs)], costs, label=say("your cost"), **RIVALS[2])
            low, high = ax.get_ylim()
            ax.set_ylim(min(low, 1.05 * min(costs)), max(high, 4 * min(costs)))  # its bottom shows
        same = agree(np.array(costs), cost(slopes, data))
        verdict = "Your function agrees with ours." if same else "Your function differs from ours."
        self.verdict = self.trouble or f"{say(verdict)} {self.aside}"

    def caption(self, slope: float) -> str:
        if costs := self.results(costs_at, np.array([[0, slope]])):
            return say("your J = {J}      {verdict}", J=float(costs[0]), verdict=self.verdict)
        return self.trouble
