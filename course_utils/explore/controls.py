"""Stock ipywidgets controls, with ranges and steps that suit the data."""

import math
from collections import deque
from time import monotonic
from typing import Any, Self

import ipywidgets as widgets
import numpy as np
import traitlets

from ..dataset import Dataset
from ..numerics.inputs import Array
from ..plots.frames import typical_sizes
from ..text.printing import superscript
from ..text.sentences import say


def round_step(at_most: float) -> float:
    """The largest of …, 0.5, 1, 2, 5, 10, … that fits."""
    exponent = math.floor(math.log10(at_most))
    return float(
        f"{max(d for d in (1, 2, 5) if d == 1 or d * 10.0**exponent <= at_most)}e{exponent}"
    )


class QuietSlider(widgets.ValueWidget):
    """A slider that neither side repeats back, so that one move draws one frame."""

    value = traitlets.CFloat(1.0).tag(sync=True, echo_update=False)

    def __init__(self, **settings: Any) -> None:
        self._sent: deque[tuple[float, float]] = deque(maxlen=10)
        super().__init__(**settings)

    def _send_value(self, value: float) -> None:
        self._sent.append((value, monotonic()))
        self.value = value

    def set_state(self, state: dict[str, Any]) -> None:
        """Told 158, the browser answers 158.0000000000001. If late, that would undo a move."""
        value, noise = state.get("value", math.nan), 1e-4 * self.step
        for sent, when in self._sent:
            gap = math.log10(value / sent) if isinstance(self, LogSlider) else value - sent
            if 0 < abs(gap) < noise and monotonic() - when < 1:
                return
        super().set_state(state)


class Slider(QuietSlider, widgets.FloatSlider):
    """The browser's slider fails on very small or large steps, so those count in a power of ten."""

    def __init__(self, name: str, limits: Any, step: float, start: float) -> None:
        power = 0 if 1e-5 <= step <= 1e3 else 3 * round(math.log10(step) / 3 + 0.4)
        self.unit = 10.0**power
        self.decimals = max(0, -math.floor(math.log10(step) + 1e-9) + power)
        tick = round(step / self.unit, self.decimals)
        low, high = math.ceil(limits[0] / step - 1e-9), math.floor(limits[1] / step + 1e-9)
        super().__init__(
            description=f"{name} (×10{superscript(power)})" if power else name,
            min=round(low * tick, self.decimals),
            max=round(high * tick, self.decimals),
            step=tick,
            value=round(start / self.unit, self.decimals + 6),
            readout_format=f".{self.decimals}f",
        )

    @property
    def number(self) -> float:
        return float(round(self.value, self.decimals + 6) * self.unit)

    def set(self, number: float) -> None:
        self._send_value(round(round(number / self.unit / self.step) * self.step, self.decimals))


class LogSlider(QuietSlider, widgets.FloatLogSlider):
    """Each notch multiplies the value by the same factor."""

    def __init__(
        self, name: str, limits: Any, start: float, step: float = 0.01, notch: float = 1
    ) -> None:
        """One of the notches lies exactly on the value `notch`."""
        low, high = (round(math.log10(v / notch) / step) * step + math.log10(notch) for v in limits)
        super().__init__(description=name, min=low, max=high, step=step, value=start)
        self.readout_format = ".3g"

    def set(self, number: float) -> None:
        self._send_value(
            10 ** (self.min + round((math.log10(number) - self.min) / self.step) * self.step)
        )


class ThetaSliders(tuple[Slider, ...]):
    """One slider for each parameter. A notch moves the line by a small part of y's spread."""

    def __new__(cls, data: Dataset, frame: Array, start: Array, label: str = "{name}") -> Self:
        y_size, x_sizes = typical_sizes(data)
        steps = np.minimum(y_size / x_sizes / 25, np.ptp(frame, axis=1) / 100)
        names = ["θ₀", "θ₁"][-data.parameters :]
        sliders = [
            Slider(say(label, name=name), limits, round_step(step), value)
            for name, limits, step, value in zip(names, frame, steps, start)
        ]
        return super().__new__(cls, sliders)

    @property
    def theta(self) -> Array:
        return np.array([slider.number for slider in self])

    def set(self, theta: Any) -> None:
        for slider, number in zip(self, theta):
            slider.set(number)


class Player(widgets.HBox):
    """Buttons that work a step slider. Playing speeds up as the steps get smaller."""

    def __init__(self, steps: int, first: int = 0) -> None:
        self.slider = Slider("step", (0, max(steps, 1)), 1, first)
        self.frames = np.unique(np.r_[0, np.geomspace(1, max(steps, 1), 90).round()])
        self.play = widgets.Play(max=len(self.frames) - 1, interval=160, show_repeat=False)
        self.play.observe(self._on_frame, "value")
        self.slider.observe(self._on_step, "value")
        self._on_step(None)
        buttons = [
            self._button("Rewind", -np.inf),
            self._button("Back", -1),
            self._button("Step", 1),
        ]
        super().__init__([*buttons, self.play])

    @property
    def step(self) -> int:
        return round(self.slider.value)

    def _frame_at_step(self) -> int:
        return int(np.searchsorted(self.frames, self.step, side="right")) - 1

    def _on_frame(self, change: Any) -> None:
        if change["new"] != self._frame_at_step():
            self.slider.set(self.frames[change["new"]])

    def _on_step(self, _: Any) -> None:
        self.play.value = self._frame_at_step()

    def _button(self, name: str, jump: float) -> widgets.Button:
        button = widgets.Button(description=name, layout={"width": "6em"})
        button.on_click(lambda _: self.slider.set(max(self.step + jump, 0)))
        return button
