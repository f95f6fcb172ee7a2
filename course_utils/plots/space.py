"""Three dimensions, projected here and not by mplot3d, so that turning a figure is quick."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from ..numerics.inputs import Array
from .colours import COST, INK
from .style import SCENERY, moving_line

HEIGHT = 1.7  # the floor runs from −1 to 1
FLOOR = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0], [-1, -1, 0]])
LIGHT = np.array([-0.6, -0.3, 0.74])


class Space:
    """A floor, a post and their three names. `limits` has a [low, high] for each of them."""

    def __init__(self, ax: Axes, limits: Array, names: Sequence[str], title: str = "") -> None:
        self.limits, self.angles, self.camera = limits, (np.nan, np.nan), np.zeros((3, 2))
        ax.set(xlim=(-1.65, 1.65), ylim=(-0.95, 2.35), title=title)
        ax.set_axis_off()
        self.ax, self.edges = ax, moving_line(ax, color=COST, linewidth=1, zorder=0.5)
        self.names = [_movable_name(ax, name) for name in names]

    def place(self, points: Array) -> Array:
        """From the units of the data to those of the room."""
        share = (points - self.limits[:, 0]) / np.ptp(self.limits, axis=1)
        return share * [2, 2, HEIGHT] - [1, 1, 0]

    def flat(self, points: Array) -> Array:
        """From the room to the panel. Seen from above, the floor slides to the middle."""
        return points @ self.camera + [0, 0.7 * (1 - self.camera[2, 1] ** 2) ** 3]

    def look_from(self, turn: float, tilt: float) -> bool:
        """`turn` walks around and `tilt` looks down, both in degrees. Has the view changed?"""
        if self.angles == (turn, tilt):
            return False
        self.angles = turn, tilt
        turn, tilt = np.radians(self.angles)
        self.away = np.array([-np.sin(turn), np.cos(turn), 0])
        up = np.sin(tilt) * self.away + [0, 0, np.cos(tilt)]
        self.camera = np.column_stack([[np.cos(turn), np.sin(turn), 0], up])
        post = FLOOR[self.flat(FLOOR)[:, 0].argmin()]
        top = post + [0, 0, HEIGHT]
        self.edges.set_data(*self.flat(np.vstack([FLOOR, [np.nan] * 3, post, top])).T)
        near = -1.2 * np.where(self.away >= 0, 1, -1)
        places = self.flat(np.array([[0, near[1], 0], [near[0], 0, 0], top]))
        for name, (x, y) in zip(self.names, places + [[0, -0.1], [0, -0.1], [0, 0.12]]):
            reach = 1.65 * max(1 - name.get_markersize() / self.ax.bbox.width, 0)  # or it is cut
            name.set_data([np.clip(x, -reach, reach)], [y])
        return True


def _movable_name(ax: Axes, name: str) -> Line2D:
    """Its outline as a marker, which draws five times as fast as a text."""
    outline = TextPath((0, 0), name.strip() or "?", size=15)
    box = outline.get_extents()
    centred = outline.transformed(Affine2D().translate(*-box.get_points().mean(axis=0)))
    look = {"markersize": max(box.size), "markeredgewidth": 0, "clip_on": False}
    return moving_line(ax, marker=centred, color=INK, zorder=SCENERY, **look)


def brightness(mesh: Array) -> Any:
    """How squarely each cell of a mesh faces the light, from 0 to 1."""
    normals = np.cross(mesh[1:, 1:] - mesh[:-1, :-1], mesh[1:, :-1] - mesh[:-1, 1:])
    upward = normals * np.where(normals[..., 2:] < 0, -1, 1)
    return 0.5 + 0.5 * upward @ LIGHT / np.maximum(np.linalg.norm(normals, axis=-1), 1e-300)
