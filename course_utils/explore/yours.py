"""The learner's own function at work in a figure, beside ours."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..dataset import Dataset
from ..descent import gradient_descent
from ..exercises.driving import Drive
from ..exercises.exercise import agree
from ..model import cost
from ..numerics.inputs import Array
from ..plots.colours import INK, RIVALS
from ..plots.contour_panel import ContourPanel, grid
from ..plots.curve_panels import ParabolaPanel
from ..plots.frames import MOST_POINTS
from ..plots.strokes import thinned
from ..plots.style import dot, moving_line
from ..runs.run import Run
from ..text import say

DASHED: dict[str, Any] = {"linestyle": (0, (3, 2)), "linewidth": 2, "zorder": 3.5}
YOURS = RIVALS[0]["color"]


class Yours:
    """`function` is None if none was given, or only a stub. `note` is for the caption."""

    def __init__(self, function: Any, data: Dataset) -> None:
        self.function, self.data, self.note, self.aside = function, data, "", ""
        self.x, self.y = data.x, data.y
        if function is not None and data.m > MOST_POINTS:  # or a drag would slow down with m
            few = Dataset(*Dataset(data.x, data.y).bowl.stand_in())
            self.x, self.y = few.x, few.y
            self.aside = say("For speed, it is given {m} rows with the same J as all.", m=few.m)

    def drive(self, next_call: Callable[[list], Sequence], calls: int, shape: tuple = ()) -> list:
        """The results, as far as they go. If they end in trouble, the note says why."""
        if self.function is None:
            return []
        made = Drive(self.function, next_call, calls, shape)
        if made.is_stub:
            self.function = None
            self.note = say("Your function is not written yet, so this figure shows ours.")
        else:
            self.note = problem.sentence if (problem := made.problem) else ""
        return made.results

    def compare(self, yours: Any, ours: Array) -> None:
        same = agree(np.array(yours), ours)
        verdict = "Your function agrees with ours." if same else "Your function differs from ours."
        self.note = f"{say(verdict)} {self.aside}".strip()


class YourStep(Yours):
    """Takes the place of our run, whose path stays in view on the contours."""

    def __init__(self, step: Any, data: Dataset, contours: Axes) -> None:
        super().__init__(step, data)
        self.ax, self.ours = contours, moving_line(contours, color=INK, **DASHED)
        self.ours.set_label(say("our path") if step else "")

    def run(self, alpha: float, steps: int, start: Any) -> tuple[Run, str]:
        """The run to show, and what is true of it."""
        ours = gradient_descent(self.data, alpha, steps, start)
        start, rest = ours.thetas[0], (self.x, self.y, alpha)
        taken = self.drive(lambda done: (done[-1] if done else start, *rest), steps, (2,))
        if self.function is None:
            return ours, f"{ours.diagnosis.happened} {self.note}".strip()
        self.ours.set_data(*thinned(self.ax, ours.thetas).T)
        thetas, shared = np.array([start, *taken]), min(len(taken), ours.steps) + 1
        sizes = self.data.bowl.sizes  # so that each θ counts by its effect on the predictions
        gaps = abs(thetas[:shared] - ours.thetas[:shared]) @ sizes[:-1]
        apart = gaps > 1e-4 * abs(ours.thetas[:shared]) @ sizes[:-1] + 1e-9 * sizes[-1]
        if shared > ours.steps and not apart.any():
            thetas, verdict = thetas[:shared], "Your path lies on ours. {ours.diagnosis.happened}"
        else:
            verdict = (
                "Your path leaves ours at step {k:d}. It ends at J = {J:.5}, and ours at {K:.5}."
            )
        costs, k = cost(thetas, self.data), apart.argmax() if apart.any() else shared
        verdict = say(verdict, ours=ours, k=k, J=costs[-1], K=ours.costs[-1])
        return replace(ours, thetas=thetas, costs=costs), self.note or f"{verdict} {self.aside}"


class YourCost(Yours):
    """Its curve over our parabola, and its value at one slope."""

    def __init__(self, function: Any, panel: ParabolaPanel) -> None:
        super().__init__(function, panel.data)
        ax, (slopes, ours) = panel.ax, panel.curve.get_xydata().T  # type: ignore[union-attr]
        self.point = moving_line(ax, **dot(YOURS, 10, "D"))
        if costs := self._costs(slopes):
            ax.plot(slopes[: len(costs)], costs, color=YOURS, label=say("your cost"), **DASHED)
            low, high = ax.get_ylim()  # its lowest point must be in view, however wrong it is
            ax.set_ylim(min(low, 1.05 * min(costs)), max(high, 4 * min(costs)))
        if self.function is not None and not self.note:
            self.compare(costs, ours)
        self.verdict = self.note

    def _costs(self, slopes: Sequence[float]) -> list:
        return self.drive(lambda J: (np.array([0, slopes[len(J)]]), self.x, self.y), len(slopes))

    def show(self, slope: float) -> str:
        J = self._costs([slope])
        self.point.set_data([slope] * len(J), J)
        return (
            say("your J = {J}      {verdict}", J=float(J[0]), verdict=self.verdict)
            if J
            else self.note
        )


def your_contours(cost_grid: Any, data: Dataset, panel: ContourPanel) -> str:
    """Draw the contours of its table over our rings. Returns a note for the caption."""
    yours, thetas = Yours(cost_grid, data), grid(panel.frame, 51).swapaxes(0, 1)
    theta0s, theta1s = thetas[:, 0, 0], thetas[0, :, 1]
    for J in yours.drive(lambda _: (theta0s, theta1s, yours.x, yours.y), 1, (51, 51)):
        levels = np.unique(panel.levels)
        panel.ax.contour(theta0s, theta1s, J.T, levels, colors=YOURS, linestyles="--", zorder=1.1)
        panel.ax.plot([], [], color=YOURS, label=say("your contours"), **DASHED)
        yours.compare(J, cost(thetas, data))
    return yours.note
