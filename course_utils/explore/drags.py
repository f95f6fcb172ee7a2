"""What the hand does to a line or a surface."""

import numpy as np

from ..numerics.inputs import Array
from ..plots.fit_panel import FitPanel
from ..plots.style import MODEL, moving_line
from .controls import LogSlider, Slider, ThetaSliders
from .explorer import Drag, Pointer


class Handles:
    """Two grips on a line. Dragging either end pivots about the other; the middle lifts it."""

    def __init__(self, fit: FitPanel, sliders: ThetaSliders) -> None:
        self.fit, self.sliders = fit, sliders
        self.x = np.interp([0.15, 0.85], [0, 1], fit.ax.get_xlim())
        if not fit.data.intercept:  # the origin is the pivot, so one far grip is enough
            self.x = self.x[[abs(self.x).argmax()]]
        look = {"markersize": 15, "markerfacecolor": "white", "markeredgewidth": 3, "zorder": 4}
        self.grips = moving_line(fit.ax, color=MODEL, marker="o", linestyle="", **look)

    def show(self) -> Array:
        """Draw the sliders' line with its grips, and return its θ."""
        theta = self.sliders.theta
        self.fit.show(theta)
        self.grips.set_data(self.x, self._heights())
        return theta

    def _heights(self) -> Array:
        """The grips wait at the edge of the panel when the line has left it."""
        return np.clip(self.fit.height(self.sliders.theta, self.x), *self.fit.ax.get_ylim())

    def __call__(self, pointer: Pointer) -> None:
        x, y = pointer.at
        if len(self.x) == 1:
            too_near_pivot = abs(x) < 0.05 * abs(self.x[0])
            self.sliders.set([y / (self.x[0] * 0.05 if too_near_pivot else x)])
            return
        if pointer.just_pressed:
            self.heights = self._heights()
        along = (pointer.pressed_at[0] - self.x[0]) / (self.x[1] - self.x[0])
        heights = self.heights.copy()
        if 0.3 < along < 0.7:
            heights += y - np.interp(along, [0, 1], heights)
            pivot = 0
        else:
            pivot = int(along < 0.5)
            heights[1 - pivot] = y
        intercept, slope = self.sliders
        slope.set((heights[1] - heights[0]) / (self.x[1] - self.x[0]))
        intercept.set(heights[pivot] - slope.number * self.x[pivot])


def place(sliders: ThetaSliders) -> Drag:
    """Put θ where the pointer is."""
    return lambda pointer: sliders.set(pointer.at)


def along(slider: Slider | LogSlider, axis: int) -> Drag:
    """Set one control from the pointer's place across (0) or up (1) a panel."""
    return lambda pointer: slider.set(pointer.at[axis])


def rotate(turn: Slider, tilt: Slider) -> Drag:
    """Turn a surface as if the hand were holding its near edge."""
    before = np.zeros(2)

    def drag(pointer: Pointer) -> None:
        if pointer.just_pressed:
            before[:] = turn.number, tilt.number
        new_turn, new_tilt = before - 45 * (pointer.at - pointer.pressed_at)
        turn.set((new_turn + 180) % 360 - 180)
        tilt.set(new_tilt)

    return drag
