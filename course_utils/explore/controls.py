"""Sliders, with ranges and steps that suit the data."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

from ..dataset import Dataset
from ..numerics.inputs import Array
from ..plots.frames import typical_sizes
from ..text import say, subscript

STARTS = "start θ₀", "start θ₁"


def round_step(at_most: float) -> float:
    """The largest of …, 0.5, 1, 2, 5, 10, … that fits."""
    exponent = math.floor(math.log10(at_most))
    digit = max(d for d in (1, 2, 5) if d == 1 or d * 10.0**exponent <= at_most)
    return float(f"{digit}e{exponent}")


class Slider(anywidget.AnyWidget):
    """The hand moves it by notches. A value that is typed or given is used exactly.

    Its `name` is its key in `Explorer.controls`, so only the label on screen is translated.
    """

    _esm = Path(__file__).with_name("slider.js").read_text(encoding="utf-8")

    description = traitlets.Unicode().tag(sync=True)
    value = traitlets.CFloat().tag(sync=True, echo_update=False)  # one move draws one frame
    min = traitlets.CFloat(-np.inf).tag(sync=True)
    max = traitlets.CFloat(np.inf).tag(sync=True)
    step = traitlets.CFloat().tag(sync=True)
    anchor = traitlets.CFloat().tag(sync=True)  # if not 0, the scale is logarithmic from here
    frames: traitlets.List[float] = traitlets.List().tag(sync=True)  # the values that Play visits
    buttons: traitlets.List[str] = traitlets.List().tag(sync=True)

    def __init__(self, name: str, limits: Any, step: float, start: float, **more: Any) -> None:
        low, high = (self._on_notch(end, step, more.get("anchor", 0)) for end in limits)
        low, high = min(low, start), max(high, start)
        super().__init__(description=say(name), min=low, max=high, step=step, value=start, **more)
        self.name = name

    @traitlets.validate("value")
    def _in_range(self, proposal: Any) -> float:
        return min(max(proposal["value"], self.min), self.max)

    @staticmethod
    def _on_notch(number: float, step: float, anchor: float) -> float:
        if not anchor:
            return float(f"{round(number / step) * step:.14g}")
        notch = round(math.log10(number / anchor) / step)
        return float(f"{anchor * 10 ** (notch * step):.3g}") if notch else anchor

    def set(self, number: float) -> None:
        """Move to the nearest notch, as a drag does."""
        self.value = self._on_notch(number, self.step, self.anchor)


class Checkbox(widgets.Checkbox):
    def __init__(self, name: str, ticked: bool, is_ours: bool = True) -> None:
        label = say(name) if is_ours else name
        layout = {"width": "auto", "margin": "2px 16px 2px 2px"}
        super().__init__(ticked, description=label, indent=False, layout=layout)
        self.add_class("mathjax_ignore")  # a $ in a column's name is a dollar sign
        self.name = name


def player(steps: int, first: int = 0) -> Slider:
    """A step slider with buttons. Playing speeds up as the steps get smaller."""
    frames = np.unique(np.geomspace(1, max(steps, 1), 90).round()).tolist()
    buttons = [say("Rewind"), say("Back"), say("Step"), say("Play"), say("Pause")]
    return Slider("step", (0, max(steps, 1)), 1, first, frames=frames, buttons=buttons)


def camera(turn: float = 25) -> tuple[Slider, Slider]:
    return Slider("turn (°)", (-180, 180), 1, turn), Slider("tilt (°)", (0, 90), 1, 25)


class Sliders(tuple[Slider, ...]):
    """Several sliders that together hold a point, such as θ."""

    @property
    def theta(self) -> Array:
        return np.array([slider.value for slider in self])

    def set(self, theta: Any) -> None:
        for slider, number in zip(self, theta):
            slider.set(number)


class ThetaSliders(Sliders):
    """One slider for each parameter. A notch moves the line by a small part of y's spread."""

    def __new__(cls, data: Dataset, frame: Array, start: Array, names: Sequence[str] = ()) -> Self:
        y_size, x_sizes = typical_sizes(data)
        steps = np.minimum(y_size / x_sizes / 25, np.ptp(frame, axis=1) / 100)
        names = (names or [f"θ{subscript(j)}" for j in range(data.n + 1)])[-data.parameters :]
        return super().__new__(cls, map(Slider, names, frame, map(round_step, steps), start))
