"""The cost as a surface in three dimensions, projected here so that turning it is quick."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import Array
from .contour_panel import grid
from .style import BEST, COST, MODEL, SCENERY, dot, moving_line

CELLS = 14
HEIGHT = 1.7  # of the highest corner; the floor runs from −1 to 1
FLOOR = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0], [-1, -1, 0]])


class SurfacePanel:
    def __init__(
        self, ax: Axes, data: Dataset, frame: Array, contours: list[Array], title: str = ""
    ) -> None:
        self.ax, self.data, self.frame = ax, data, frame
        ax.set(xlim=(-1.7, 1.7), ylim=(-1.45, 2.25))
        ax.set_title(title, y=1)
        ax.set_axis_off()
        thetas = grid(frame, CELLS + 1)
        self.highest = cost(thetas, data).max() or 1
        mesh = self._in_space(thetas)
        quads = [mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]]
        self.quads = np.stack(quads, axis=2).reshape(-1, 4, 3)
        self.angles: tuple[float, float] | None = None

        self.floor = moving_line(ax, color=COST, linewidth=1, zorder=SCENERY)
        self.inside, self.outside = (
            PathPatch(Path(FLOOR[:, :2]), facecolor=shade, edgecolor=(COST, 0.45), linewidth=0.5)
            for shade in [("#F0F0F0", 0.9), ("#A8A8A8", 0.75)]
        )
        for side in (self.inside, self.outside):
            ax.add_artist(side).set(animated=True, zorder=SCENERY, in_layout=False)
        self.contours = self._in_space(np.vstack(contours))
        self.rings = moving_line(ax, color=COST, linewidth=1, zorder=SCENERY)
        if not data.bowl.is_trough:
            lowest, look = data.bowl.minimum[None], dot(BEST, 19, "*")
        else:
            along = data.bowl.axes(frame)[0][1]
            lowest = data.bowl.minimum + np.outer(np.linspace(-2, 2, 200), along)
            lowest = lowest[((frame[:, 0] <= lowest) & (lowest <= frame[:, 1])).all(axis=1)]
            look = {"color": BEST}
        self.lowest = self._in_space(lowest)
        self.bottom = moving_line(ax, **look | {"zorder": SCENERY})
        self.names = [ax.text(0, 0, name, ha="center", va="center") for name in ("θ₀", "θ₁", "J")]
        for name in self.names:
            name.set(animated=True, zorder=SCENERY, in_layout=False)
        self.drop = moving_line(ax, color=MODEL, linewidth=1.5, zorder=3)
        self.ball = moving_line(ax, **dot(MODEL))

    def _in_space(self, theta: Array) -> Array:
        floor = 2 * (theta - self.frame[:, 0]) / np.ptp(self.frame, axis=1) - 1
        height = HEIGHT * np.asarray(cost(np.nan_to_num(theta), self.data)) / self.highest
        return np.concatenate([floor, height[..., None]], axis=-1)

    def show(self, theta: Array, turn: float, tilt: float) -> None:
        """`turn` walks around the surface and `tilt` looks down on it, both in degrees."""
        if self.angles != (turn, tilt):
            self.angles = turn, tilt
            self._look_from(*np.radians(self.angles))
        point = self._in_space(theta)
        ends = np.array([point * [1, 1, 0], point]) @ self.camera
        self.drop.set_data(*ends.T)
        self.ball.set_data(*ends[1:].T)

    def _look_from(self, turn: float, tilt: float) -> None:
        right = [np.cos(turn), np.sin(turn), 0]
        away = np.array([-np.sin(turn), np.cos(turn), 0])
        self.camera = np.column_stack([right, np.sin(tilt) * away + [0, 0, np.cos(tilt)]])
        flat = self.quads @ self.camera
        # A quad whose corners now run clockwise shows its underside, and on a bowl that is
        # always the nearer side, so two layers are all the depth sorting there is to do.
        u, v = (flat[:, 2] - flat[:, 0]).T, (flat[:, 3] - flat[:, 1]).T
        faces_up = u[0] * v[1] >= u[1] * v[0]
        self.inside.set_path(Path.make_compound_path_from_polys(flat[faces_up]))
        self.outside.set_path(Path.make_compound_path_from_polys(flat[~faces_up]))

        post = FLOOR[(FLOOR @ self.camera)[:, 0].argmin()]
        top = post + [0, 0, HEIGHT]
        self.floor.set_data(*(np.vstack([FLOOR, [np.nan] * 3, post, top]) @ self.camera).T)
        self.rings.set_data(*(self.contours @ self.camera).T)
        self.bottom.set_data(*(self.lowest @ self.camera).T)
        near = -1.35 * np.where(away >= 0, 1, -1)
        places = np.array([[0, near[1], 0], [near[0], 0, 0], top]) @ self.camera
        for name, place in zip(self.names, places + [[0, -0.14], [0, -0.14], [-0.16, 0]]):
            name.set_position(place)
