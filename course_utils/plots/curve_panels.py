"""Panels that draw one quantity against another: J by slope, J by step, and steps by α."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..dataset import Dataset
from ..model import cost, gradient, max_learning_rate
from ..numerics.inputs import Array
from ..runs.convergence import steps_needed
from ..text import number, say
from .colours import COST, INK, MODEL, TANGENT
from .strokes import thinned
from .style import SCENERY, dot, label_axes, log_scale, moving_line, name_tag


class ParabolaPanel:
    """J against the one slope of a Dataset without an intercept."""

    def __init__(self, ax: Axes, data: Dataset, limits: Array, title: str = "") -> None:
        self.ax, self.data = ax, data
        slopes = np.linspace(limits[0], limits[1], 100)
        costs = cost(slopes, data)
        top = costs.max() or 1
        ax.set(xlim=limits, ylim=(-0.06 * top, 1.05 * top))
        label_axes(ax, say("slope θ₁"), say("cost J"), title)
        self.curve = moving_line(ax, color=COST, linewidth=2, zorder=SCENERY, label=say("cost"))
        self.curve.set_data(slopes, costs)
        self.tangent = moving_line(ax, color=TANGENT, linewidth=3.5, zorder=3, label=say("tangent"))
        self.point = moving_line(ax, **dot(MODEL))

    def show(self, slope: float) -> tuple[float, float]:
        """Mark one slope, and return J and its derivative there."""
        J, derivative = cost(slope, self.data), gradient(slope, self.data).item()
        width, height = self.ax.viewLim.size
        derivative = derivative if abs(derivative) > 1e-12 * height / width else 0  # round-off
        reach = np.array([-0.15, 0.15]) * width
        self.tangent.set_data(slope + reach, J + derivative * reach)
        self.point.set_data([slope], [J])
        return J, derivative


def history_axes(
    ax: Axes, steps: int, values: Array, title: str = "", stretch: bool = False
) -> None:
    """Axes for J, or another positive quantity, by step. `stretch` gives early steps more room."""
    high = values.max() or 1
    low = max(values.min(), high * 1e-12)
    margin = max((high / low) ** 0.05, 1.001)
    log_scale(ax, "y", low / margin, high * margin)
    if stretch:
        ax.set_xscale("symlog", linthresh=1, linscale=0.5)
        powers = 10 ** np.arange(len(str(steps)))
        ax.set_xticks([0, *powers[:: 1 + len(powers) // 5]], minor=False)
        ax.set_xticks([], minor=True)
        ax.xaxis.set_major_formatter(lambda step, _: number(step))
        ax.set_xlim(-0.25, 1.3 * max(steps, 1))
    else:
        ax.locator_params(axis="x", integer=True)
        ax.set_xlim(-0.02 * max(steps, 1), 1.03 * max(steps, 1))
    label_axes(ax, say("step"), say("cost J"), title)


class History:
    """One run's curve on `history_axes`. Values off the scale run along its edge."""

    def __init__(self, ax: Axes, color: str = MODEL, **style: Any) -> None:
        self.ax = ax
        self.line = moving_line(ax, color=color, zorder=3, **style)
        self.end = moving_line(ax, **dot(color, 11))

    def show(self, values: Array, first_step: int = 0) -> None:
        low, high = self.ax.get_ylim()
        floor = low * (high / low) ** 0.025  # just clear of the axis
        steps = np.arange(first_step, first_step + len(values))
        points = np.column_stack([steps, np.clip(values, floor, 10 * high)])
        self.line.set_data(*thinned(self.ax, points).T)
        self.end.set_data(*points[-1:].T)


def label_lines(ax: Axes, lines: Mapping[str, Line2D]) -> None:
    """Write each name on its line, where that is farthest from other lines and covers no name."""
    spots, taken, size = {}, np.empty((0, 2)), np.array([80, 22])  # the size of a name
    for name, line in lines.items():
        points = ax.transData.transform(line.get_xydata())
        across = np.linspace(points[0, 0], points[-1, 0], 200)
        spots[name] = np.column_stack([across, np.interp(across, *points.T)])
    for name, line in lines.items():
        others = np.vstack([ax.bbox.corners(), *(spots[other] for other in lines if other != name)])
        room = (abs(spots[name][:, None] - others) / size).max(axis=2).min(axis=1)
        inside = (ax.bbox.min + size / 2 < spots[name]) & (spots[name] < ax.bbox.max - size / 2)
        clear = (abs(spots[name][:, None] - taken) > size).any(axis=2).all(axis=1)
        best = spots[name][np.argmax(np.where(inside.all(axis=1) & clear, room, -1))]
        tag = name_tag(ax, ax.transData.inverted().transform(best), name, line.get_color())
        tag.set(size=14, zorder=5, animated=True, clip_on=True)
        taken = np.vstack([taken, best])


class RatePanel:
    """The steps that each α needs, with the limit marked."""

    def __init__(self, ax: Axes, data: Dataset, limits: Array, start: Array) -> None:
        self.ax, self.data, self.start = ax, data, np.array([])
        limit = max_learning_rate(data)
        near_limit = limit * (1 - np.geomspace(0.2, 1e-4, 20))
        self.alphas = np.r_[np.geomspace(limits[0], 0.75 * limit, 40), near_limit]
        needed = np.clip(steps_needed(data, self.alphas[:40], start), 1, 1e30)
        log_scale(ax, "x", limits[0], limits[1])
        log_scale(ax, "y", max(needed.min() / 10, 0.7), max(needed.max() * 3, 100))
        label_axes(ax, say("learning rate α"), say("steps needed"))
        ax.axvspan(limit, limits[1], color=COST, alpha=0.15, linewidth=0)
        name = say("limit {alpha}", alpha=limit)
        ax.axvline(limit, color=INK, linestyle="--", linewidth=1.5, label=name)
        self.curve = moving_line(ax, color=COST, linewidth=2, zorder=SCENERY)
        self.cursor = moving_line(ax, color=MODEL, linewidth=2.5, zorder=3)

    def show(self, alpha: float, start: Array) -> None:
        if not np.array_equal(start, self.start):
            self.start = start
            needed = steps_needed(self.data, self.alphas, start)
            self.curve.set_data(self.alphas, np.clip(needed, 1, 1e100))
        self.cursor.set_data([alpha, alpha], self.ax.get_ylim())
