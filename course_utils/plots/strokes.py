"""Many small marks as one path, because matplotlib's time goes by paths, not by points."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..numerics.inputs import Array


def segments(starts: Any, ends: Any) -> Array:
    """x and y for one line that lifts the pen between each (x, y) start and its end."""
    points = np.full((2, len(starts[0]), 3), np.nan)
    points[:, :, 0], points[:, :, 1] = starts, ends
    return points.reshape(2, -1)


def thinned(ax: Axes, points: Array, cell: float = 1.5) -> Array:
    """The path without the steps too small to see. A zig-zag keeps both of its sides."""
    with np.errstate(all="ignore"):
        cells = np.floor(ax.transData.transform(points) / cell)
    keep = np.ones(len(points), dtype=bool)
    moved = (cells[2:] != cells[:-2]).any(axis=1)
    keep[2:-1] = moved[:-1] | moved[1:]
    return points[keep]


def pixel_size(ax: Axes) -> Array:
    """The width and height of one point on screen, in the units of the axes."""
    return np.divide(ax.viewLim.size, ax.bbox.size)


def specks(ax: Axes, x: Array, y: Array) -> Array:
    """Very short segments, which round caps turn into dots."""
    return segments((x, y), (x + 0.2 * pixel_size(ax)[0], y))


def beads(ax: Axes, points: Array, gap: float = 7) -> Array:
    """A speck for each step of a path, until they would touch."""
    points = points[:120]
    with np.errstate(over="ignore"):
        crowded = np.flatnonzero(np.hypot(*(np.diff(points, axis=0) / pixel_size(ax)).T) < gap)
    return specks(ax, *(points[: crowded[0] + 1] if crowded.size else points).T)
