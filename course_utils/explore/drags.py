"""What the hand does to a line or a surface."""

import numpy as np

from ..numerics.inputs import Array
from ..plots.colours import MODEL
from ..plots.fit_panel import FitPanel
from ..plots.style import moving_line
from .controls import Slider, Sliders
from .explorer import Drag, Pointer


class Handles:
    """Two grips on a line. Dragging either end pivots about the other; the middle lifts it."""

    def __init__(self, fit: FitPanel, sliders: Sliders) -> None:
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
        # The grips wait at the edge of the panel when the line has left it.
        heights = np.clip(self.fit.height(theta, self.x), *self.fit.ax.get_ylim())
        self.grips.set_data(self.x, heights)
        return theta

    def __call__(self, pointer: Pointer) -> None:
        """The line moves as far as the hand has, so it never jumps to meet it."""
        x, rise = pointer.pressed_at[0], (pointer.at - pointer.pressed_at)[1]
        if pointer.just_pressed:
            on_grip = abs(self.x - x) < 0.04 * self.fit.ax.viewLim.width
            true_heights = self.fit.height(self.sliders.theta, self.x)
            self.heights = np.where(on_grip, self.grips.get_ydata(), true_heights)
        elif len(self.x) == 1:
            lever = x if abs(x) > 0.1 * abs(self.x[0]) else 0.1 * self.x[0]
            self.sliders.set(self.heights / self.x + rise / lever)
        else:
            along = (x - self.x[0]) / (self.x[1] - self.x[0])
            # How far each grip rises with the hand: near either end, the other stays where it is.
            shares = [1 / (1 - along), 0] if along < 0.3 else [0, 1 / along] if along > 0.7 else 1
            heights, pivot = self.heights + rise * np.array(shares), 1 if along < 0.5 else 0
            intercept, slope = self.sliders
            slope.set((heights[1] - heights[0]) / (self.x[1] - self.x[0]))
            intercept.set(heights[pivot] - slope.value * self.x[pivot])


def place(sliders: Sliders) -> Drag:
    """Put θ where the pointer is."""
    return lambda pointer: sliders.set(pointer.at)


def along(slider: Slider, axis: int) -> Drag:
    """Set one control from the pointer's place across (0) or up (1) a panel."""
    return lambda pointer: slider.set(pointer.at[axis])


def rotate(turn: Slider, tilt: Slider) -> Drag:
    """Turn a surface as if the hand were holding its near edge."""
    before = np.zeros(2)

    def drag(pointer: Pointer) -> None:
        if pointer.just_pressed:
            before[:] = turn.value, tilt.value
        new_turn, new_tilt = before - 45 * (pointer.at - pointer.pressed_at)
        turn.set((new_turn + 180) % 360 - 180)
        tilt.set(new_tilt)

    return drag
