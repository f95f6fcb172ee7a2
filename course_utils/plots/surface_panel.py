"""The cost as a bowl, in the colours of the contour map that lies on its floor."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import Array
from ..text import number
from .colours import BANDS, BEST, MODEL
from .contour_panel import RINGS, ContourPanel, corners
from .space import Space, brightness
from .style import SCENERY, dot, moving_line

LIFT = 0.25  # the bowl floats above its map, by this share of its own height
TONES = 9
BESIDE_A_BOWL = "AACCC;BBCCC"  # two small panels, and a large one


class Patches(Artist):
    """Filled polygons, back to front. A matplotlib patch for each would take ten times as long."""

    def __init__(self) -> None:
        super().__init__()
        self.set(animated=True, zorder=1, in_layout=False)
        self.polygons: list[tuple[Array, Any]] = []

    def draw(self, renderer: Any) -> None:
        pen, to_screen = renderer.new_gc(), self.get_transform().transform
        pen.set_linewidth(0.6)  # or hairlines would show between neighbours
        for points, colour in self.polygons:
            pen.set_foreground(colour, isRGBA=True)
            outline = Path(to_screen(points).round(1))  # short numbers halve what is sent
            renderer.draw_path(pen, outline, IdentityTransform(), colour)


class SurfacePanel:
    def __init__(self, ax: Axes, data: Dataset, contours: ContourPanel, title: str = "") -> None:
        self.data, frame = data, contours.frame
        highest = cost(corners(frame), data).max() or 1
        limits = np.vstack([frame, [-LIFT * highest, highest]])
        self.space = Space(ax, limits, ["θ₀", "θ₁", "J"], title)
        self.mesh = self._in_space(contours.web())
        self.tones = (TONES * brightness(self.mesh)).astype(int)
        self.patches = Patches()
        ax.add_artist(self.patches)
        lowest, look = data.bowl.minimum[None], dot(BEST, 19, "*", zorder=SCENERY)
        if data.bowl.is_trough:
            lowest = lowest + np.outer(np.linspace(-2, 2, 200), data.bowl.axes(frame)[0][1])
            lowest = lowest[((frame[:, 0] <= lowest) & (lowest <= frame[:, 1])).all(axis=1)]
            look = {"color": BEST, "zorder": SCENERY}
        self.lowest, self.bottom = self._in_space(lowest), moving_line(ax, **look)
        self.drop = moving_line(ax, color=MODEL, linewidth=1.5, linestyle=":", zorder=3)
        self.path = moving_line(ax, color=MODEL, zorder=3)
        self.ball = moving_line(ax, **dot(MODEL, 15))

        scale = ax.inset_axes((1.0, 0.12, 0.035, 0.76), xticks=[], title="J")
        scale.imshow(BANDS[:, None], origin="lower", aspect="auto")
        scale.set_yticks(np.arange(RINGS) + 0.5, [number(J, 7) for J in contours.levels])
        scale.yaxis.tick_right()

    def _in_space(self, thetas: Array) -> Array:
        return self.space.place(np.concatenate([thetas, cost(thetas, self.data)[..., None]], -1))

    def show(self, thetas: Array, turn: float, tilt: float) -> None:
        """A ball at the last of the `thetas`, and its path through the others."""
        if self.space.look_from(turn, tilt):
            self._paint()
        points = self._in_space(thetas)
        self.path.set_data(*self.space.flat(points).T)
        self.ball.set_data(*self.space.flat(points[-1:]).T)
        self.drop.set_data(*self.space.flat(points[-1] * [[1, 1, 0], [1, 1, 1]]).T)

    def _paint(self) -> None:
        flat, shadow = self.space.flat(self.mesh), self.space.flat(self.mesh * [1, 1, 0])
        floor = [(ring, (*(0.3 + 0.7 * colour), 1)) for ring, colour in zip(shadow[1:], BANDS)]
        # A cell whose corners now run clockwise shows its underside, and on a bowl that is always
        # the nearer side, so two layers are all the depth sorting there is to do.
        u, v = flat[1:, 1:] - flat[:-1, :-1], flat[:-1, 1:] - flat[1:, :-1]
        is_under = u[..., 0] * v[..., 1] < u[..., 1] * v[..., 0]
        tones = np.where(is_under, TONES // 2 - self.tones // 2, self.tones)
        sides: tuple[list, list] = [], []
        for band, looks in enumerate(tones + 100 * is_under):  # neighbours that look alike join up
            cuts = [0, *np.flatnonzero(np.diff(looks)) + 1, len(looks)]
            for a, b in zip(cuts, cuts[1:]):
                inner, outer = flat[band : band + 2, a : b + 1]
                if abs(outer - inner).max() > 1e-6:  # it is not all outside the frame
                    colour = BANDS[band] * min(0.66 + 0.04 * tones[band, a], 1)
                    outline = np.vstack([inner, outer[::-1]])
                    sides[int(is_under[band, a])].append((outline, (*colour, 1)))
        self.patches.polygons = floor[::-1] + sides[0] + sides[1]
        self.bottom.set_data(*self.space.flat(self.lowest).T)
