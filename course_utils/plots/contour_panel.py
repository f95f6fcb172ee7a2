"""The cost seen from above: its contours, and points and paths on them."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import Array
from ..text import number, say
from .colours import BANDS, BEST, INK, MODEL
from .strokes import beads, thinned
from .style import SCENERY, dot, label_axes, moving_dots, moving_line, name_tag

RINGS = len(BANDS) - 1
ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def grid(frame: Array, points: int) -> Array:
    """Evenly spaced θ over the frame, in the shape (points, points, 2)."""
    return np.stack(np.meshgrid(*np.linspace(frame[:, 0], frame[:, 1], points).T), axis=-1)


def corners(frame: Array) -> Array:
    return grid(frame, 2).reshape(4, 2)


class ContourMap:
    """Each contour of this cost is an exact ellipse, so no grid is needed to find it."""

    def __init__(self, ax: Axes, data: Dataset, frame: Array, title: str = "") -> None:
        self.ax, self.frame = ax, frame
        aspect = "equal" if math.isclose(*np.ptp(frame, axis=1)) else "auto"
        ax.set(xlim=frame[0], ylim=frame[1], aspect=aspect, facecolor=BANDS[-1])
        label_axes(ax, *(("θ₀", "θ₁") if data.intercept else ("θ₁", "θ₂")), title)
        self.rings = [Polygon(CIRCLE, facecolor=c, edgecolor=(INK, 0.45)) for c in BANDS[:-1]]
        for ring in self.rings[::-1]:
            ax.add_artist(ring).set_in_layout(False)
        self.trough = moving_line(ax, color=BEST, linewidth=3, zorder=SCENERY)
        self.star = moving_line(ax, **dot(BEST, 25, "*", zorder=SCENERY))
        (self.trough if data.bowl.is_trough else self.star).set_label(say("lowest cost"))
        self.levels = self.show(data)

    def show(self, data: Dataset, centre: Array | None = None) -> Array:
        """Draw the contours of `data`, with its minimum at `centre`. Returns their levels."""
        best = data.bowl.minimum
        self.centre = centre = best if centre is None else centre
        axes, rises = data.bowl.axes(self.frame)
        lowest = cost(best, data)
        highest = cost(corners(self.frame) - centre + best, data).max() - lowest
        highest = max(highest, rises[0], 1e-300)
        # The innermost ring takes up a small part of the valley's length, whatever its width.
        first = highest / 300 if data.bowl.is_trough else max(rises[1] / 20, highest * 1e-7)
        heights = np.geomspace(min(first, highest / 40), 0.7 * highest, RINGS)
        levels = np.array([round(lowest + h, 1 - int(np.floor(np.log10(h)))) for h in heights])
        for ring, height in zip(self.rings, np.maximum(levels - lowest, 0.9 * heights)):
            radii = np.sqrt(height / np.maximum(rises, height * 1e-4))  # a trough has no ends
            ring.set_xy(centre + CIRCLE * radii @ axes)
        floor = centre + np.outer([-9, 9], axes[1])
        self.trough.set_data(*(floor.T if data.bowl.is_trough else ([], [])))
        self.star.set_data(*(([], []) if data.bowl.is_trough else centre[:, None]))
        return levels

    def web(self) -> Array:
        """θ where rays from the minimum cross each ring or the frame: (rings + 2, rays, 2)."""
        size = np.ptp(self.frame, axis=1)
        rings = (np.array([ring.get_xy()[:120] for ring in self.rings]) - self.centre) / size
        outline = np.vstack(self._outlines())
        outside = np.isnan(outline[:, 0])
        exits = outline[~outside & (np.roll(outside, 1) | np.roll(outside, -1))]
        special = (np.vstack([corners(self.frame), exits]) - self.centre) / size
        toward = np.vstack([rings[0, ::5], CIRCLE[::5], special])
        angles = np.unique(np.arctan2(*toward.T[::-1]).round(3))
        rays = np.column_stack([np.cos(angles), np.sin(angles)])[[*range(len(angles)), 0]]
        walls = (self.frame.T - self.centre) / size
        with np.errstate(divide="ignore"):
            to_frame = (np.where(rays < 0, -walls[0], walls[1]) / abs(rays)).min(axis=1)
        # A ring is the unit circle, stretched by the two radii at its angles 0 and 90°.
        to_rings = 1 / np.linalg.norm(rays @ np.linalg.inv(rings[:, [0, 30]]), axis=-1)
        reach = np.vstack([0 * to_frame, np.minimum(to_rings, to_frame), to_frame])
        return self.centre + reach[..., None] * rays * size

    def _outlines(self) -> list[Array]:
        """Closely spaced θ along each ring, with a NaN wherever it has left the frame."""
        outlines = []
        for ring in self.rings:
            ends = ring.get_xy()
            between = int(min(1 + (np.ptp(ends, axis=0) / np.ptp(self.frame, axis=1)).max(), 60))
            points = np.linspace(ends[:-1], ends[1:], between, False, axis=1).reshape(-1, 2)
            points = np.vstack([points, points[:1], [np.nan, np.nan]])
            inside = ((self.frame[:, 0] <= points) & (points <= self.frame[:, 1])).all(axis=1)
            outlines.append(np.where(inside, points.T, np.nan).T[inside | np.roll(inside, 1)])
        return outlines


class ContourPanel(ContourMap):
    """A map with each J on its ring, toward the lower right and clear of the θ to `avoid`."""

    def __init__(
        self, ax: Axes, data: Dataset, frame: Array, title: str = "", avoid: Any = ()
    ) -> None:
        super().__init__(ax, data, frame, title)
        size = np.array([10 * max(len(number(J, 7)) for J in self.levels) + 10, 22])  # of a label
        points = ax.transLimits.transform(np.vstack([self.centre, *avoid]))
        size, taken = size / ax.bbox.size / 0.8, list(np.unique(points.round(2), axis=0))
        for outline, J in zip(self._outlines(), self.levels):
            spots = ax.transLimits.transform(outline)
            room = (abs(spots[:, None] - taken) / size).max(axis=2).min(axis=1)
            spots = spots[(room > 1.2) & (abs(spots - 0.5) < 0.5 - 0.6 * size).all(axis=1)]
            if spots.size:
                taken.append(spots[np.hypot(*(spots - [0.85, 0.4]).T).argmin()])
                place = frame[:, 0] + taken[-1] * np.ptp(frame, axis=1)
                name_tag(ax, place, number(J, 7), "none").set(size=12, zorder=1.2)


def moving_contours(ax: Axes, data: Dataset, reach: float) -> ContourMap:
    """Contours that will be shown other data. Numbers would not keep up, so there are none."""
    contours = ContourMap(ax, data, reach * np.array([[-1.0, 1], [-1, 1]]), say("The valley"))
    for ring in contours.rings:
        ring.set_animated(True)
    return contours


class Marker:
    """The current θ. Outside the frame it turns into an arrow at the edge, pointing the way."""

    def __init__(self, ax: Axes, color: str = MODEL) -> None:
        self.ax, self.mark = ax, moving_line(ax, **dot(color))

    def show(self, theta: Array) -> None:
        low, size = self.ax.viewLim.min, self.ax.viewLim.size
        offset = (theta - low) / size - 0.5
        shape: Any = "o"
        if abs(offset).max() > 0.51:
            theta = low + size * (0.5 + 0.45 * offset / abs(offset).max())
            shape = 3, 0, np.degrees(np.arctan2(offset[1], offset[0])) - 90
        if shape != self.mark.get_marker():
            self.mark.set(marker=shape, markersize=13 if shape == "o" else 22)
        self.mark.set_data(*theta[:, None])


class Trail:
    """The path of a run, with a dot for each step and a marker at its end."""

    def __init__(self, ax: Axes, color: str = MODEL, **style: Any) -> None:
        self.ax = ax
        self.line = moving_line(ax, color=color, zorder=3, **{"linewidth": 2.5} | style)
        self.steps = moving_dots(ax, color, zorder=3)
        self.marker = Marker(ax, color)

    def show(self, thetas: Array) -> None:
        self.line.set_data(*thinned(self.ax, thetas).T)
        self.steps.set_data(*beads(self.ax, thetas))
        self.marker.show(thetas[-1])
