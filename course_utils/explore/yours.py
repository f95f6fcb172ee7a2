"""The learner's own function at work in a figure, beside ours."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..dataset import Dataset
from ..descent import gradient_descent
from ..exercises.attempt import Drive, NextCall
from ..exercises.exercise import agree
from ..exercises.symptoms import of_drive
from ..model import cost
from ..plots.colours import BEST_FIT, RIVALS
from ..plots.frames import MOST_POINTS
from ..plots.strokes import thinned
from ..plots.style import moving_line
from ..runs.run import Run
from ..text import say

NOT_WRITTEN = "Your function is not written yet, so this figure shows ours."


class Yours:
    """`function` is None if none was given, or only a stub. `note` tells of any trouble."""

    def __init__(self, function: Any, data: Dataset) -> None:
        self.function, self.data, self.note, self.aside = function, data, "", ""
        self.rows = data.x, data.y
        if function is not None and data.m > MOST_POINTS:  # or a drag would slow down with m
            x, y = Dataset(*self.rows).bowl.stand_in()
            self.rows = x.ravel(), y
            self.aside = say("For speed, it is given {m} rows with the same J as all.", m=len(y))

    def drive(self, next_call: NextCall, calls: int, shape: tuple = ()) -> list:
        """The results, as far as they go."""
        if self.function is None:
            return []
        made = Drive(self.function, next_call, calls, shape)
        self.note = say(NOT_WRITTEN) if made.is_stub else of_drive(made)
        self.function = None if made.is_stub else self.function
        return made.results


class YourStep(Yours):
    """Takes the place of our run, whose path stays in view on the contours."""

    def __init__(self, step: Any, data: Dataset, contours: Axes) -> None:
        super().__init__(step, data)
        label = say("our path") if step else ""
        self.ax, self.ours = contours, moving_line(contours, label=label, zorder=3.5, **BEST_FIT)

    def run(self, alpha: float, steps: int, start: Any) -> tuple[Run, str]:
        """The run to show, and what is true of it."""
        ours = gradient_descent(self.data, alpha, steps, start)
        start, rest = ours.thetas[0], (*self.rows, alpha)
        taken = self.drive(lambda done: (done[-1] if done else start, *rest), steps, (2,))
        if self.function is None:
            return ours, f"{ours.diagnosis.happened} {self.note}".strip()
        self.ours.set_data(*thinned(self.ax, ours.thetas).T)
        thetas, end = np.array([start, *taken]), min(len(taken), ours.steps) + 1
        sizes = self.data.bowl.sizes  # so that each θ counts by its effect on the predictions
        gaps = abs(thetas[:end] - ours.thetas[:end]) @ sizes[:-1]
        apart = gaps > 1e-4 * abs(ours.thetas[:end]) @ sizes[:-1] + 1e-9 * sizes[-1]
        verdict = "Your path leaves ours at step {k:d}. It ends at J = {J:.5}, and ours at {K:.5}."
        if not apart.any():
            thetas, verdict = thetas[:end], "Your path lies on ours. {ours.diagnosis.happened}"
        costs = cost(thetas, self.data)
        verdict = say(verdict, ours=ours, k=apart.argmax(), J=costs[-1], K=ours.costs[-1])
        return replace(ours, thetas=thetas, costs=costs), self.note or f"{verdict} {self.aside}"


class YourCost(Yours):
    """Its curve over our parabola, and its value at one slope."""

    def __init__(self, function: Any, data: Dataset, ax: Axes) -> None:
        super().__init__(function, data)
        slopes, (low, high) = np.linspace(*ax.get_xlim(), 100), ax.get_ylim()
        if costs := self._costs(slopes):
            ax.plot(slopes[: len(costs)], costs, label=say("your cost"), **RIVALS[2])
            ax.set_ylim(min(low, 1.05 * min(costs)), max(high, 4 * min(costs)))  # its bottom shows
        same = agree(np.array(costs), cost(slopes, data))
        verdict = "Your function agrees with ours." if same else "Your function differs from ours."
        self.verdict = self.note or f"{say(verdict)} {self.aside}"

    def _costs(self, slopes: Any) -> list:
        return self.drive(lambda J: (np.array([0, slopes[len(J)]]), *self.rows), len(slopes))

    def caption(self, slope: float) -> str:
        J, line = self._costs([slope]), "your J = {J}      {verdict}"
        return say(line, J=float(J[0]), verdict=self.verdict) if J else self.note
