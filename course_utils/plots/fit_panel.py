"""The panel of examples, with a hypothesis through them and its errors."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..dataset import Dataset
from ..numerics.inputs import Array, ArrayLike
from ..text import refusal, say
from .colours import DATA, ERROR, MODEL
from .frames import drawn_rows, require_one_feature, sample_label, span
from .strokes import pixel_size, segments
from .style import dot, label_axes, moving_line


def scatter(ax: Axes, data: Dataset, label: str = "examples", **style: Any) -> Line2D:
    """Draw the examples, or a labelled sample of them."""
    require_one_feature(data)
    rows = drawn_rows(data)
    look = dot(DATA, 11 if data.m <= 25 else 6.5, markeredgewidth=0.5, zorder=2) | style
    return ax.plot(data.x[rows], data.y[rows], label=sample_label(data, label), **look)[0]


class FitPanel:
    """`errors` is None, "lines" or "squares"."""

    def __init__(self, ax: Axes, data: Dataset, errors: str | None = None, title: str = "") -> None:
        if errors not in (None, "lines", "squares"):
            raise refusal('errors must be None, "lines" or "squares", not {it!r}.', it=errors)
        self.ax, self.data, self.errors = ax, data, errors
        self.points = scatter(ax, data)
        self.x, self.y = np.array(self.points.get_data())
        self.include([], [])
        label_axes(ax, data.x_names[0], data.y_name, title)
        self.line = moving_line(ax, color=MODEL, linewidth=3, zorder=3)
        if errors:
            width = 2.5 if len(self.x) <= 25 else 1
            self.misses = moving_line(ax, color=ERROR, linewidth=width, label=say("errors"))
        if errors == "squares":
            self.squares = PathPatch(Path(np.zeros((1, 2))), animated=True, zorder=2)
            self.squares.set(facecolor=(ERROR, 0.22), edgecolor=ERROR, label=say("squared errors"))
            ax.add_artist(self.squares)

    def include(self, x: ArrayLike, y: ArrayLike) -> None:
        """Set the view to take in these points as well as the examples."""
        self.ax.set(xlim=span(np.append(self.x, x)), ylim=span(np.append(self.y, y), margin=0.15))

    def curve(self, theta: Array, features: Dataset | None = None) -> tuple[Array, Array]:
        """The hypothesis across the panel. `features` is a scaled or polynomial version of data."""
        x = np.linspace(*self.ax.get_xlim(), 200 if features else 2)
        return x, self.height(theta, x, features)

    def height(self, theta: Array, x: Array, features: Dataset | None = None) -> Array:
        """A straight line skips the checks of `predict`, which a drag has no time for."""
        if features:
            return features.predict(theta, x)
        return theta[0] * self.data.intercept + theta[-1] * x

    def show(self, theta: Array, features: Dataset | None = None) -> None:
        self.line.set_data(*self.curve(theta, features))
        if not self.errors:
            return
        x, y = self.x, self.y
        h = self.height(theta, x, features)
        self.misses.set_data(*segments((x, y), (x, h)))
        if self.errors == "squares":
            # The axes have different units, so a square is one that looks square on screen.
            x_per_point, y_per_point = pixel_size(self.ax)
            toward_middle = np.where(x < np.mean(self.ax.get_xlim()), 1, -1)
            far = x + toward_middle * abs(h - y) / y_per_point * x_per_point
            # All corners run the same way round, or two squares would cancel where they overlap.
            (left, right), (low, high) = np.sort([x, far], axis=0), np.sort([y, h], axis=0)
            corners = [[left, left, right, right], [low, high, high, low]]
            self.squares.set_path(Path.make_compound_path_from_polys(np.transpose(corners)))
