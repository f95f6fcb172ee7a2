"""Explorers of a line and its cost (lectures 1 to 4, and the appendix)."""

from collections.abc import Callable

import ipywidgets as widgets
import numpy as np

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import Array, ArrayLike, as_one_theta
from ..plots.colours import BEST_FIT, COST, DATA
from ..plots.contour_panel import ContourPanel, Marker
from ..plots.curve_panels import ParabolaPanel
from ..plots.fit_panel import FitPanel
from ..plots.frames import require_line, require_one_feature, theta_frame, typical_sizes
from ..plots.strokes import specks
from ..plots.style import dot, moving_dots, moving_line, new_figure, styled
from ..plots.surface_panel import BESIDE_A_BOWL, SurfacePanel
from ..text import number, say
from .controls import Checkbox, Slider, ThetaSliders, camera, round_step
from .drags import Handles, along, place, rotate
from .explorer import Explorer
from .yours import YourCost


def equation(theta: Array) -> str:
    if len(theta) == 1:
        return f"h(x) = {number(theta[0], 5)}·x"
    sign = "−" if theta[1] < 0 else "+"
    return f"h(x) = {number(theta[0], 5)} {sign} {number(abs(theta[1]), 5)}·x"


def _poor_fit(data: Dataset, theta: ArrayLike | None) -> Array:
    """The given θ, or else a line that is in view and leaves something to improve."""
    if theta is not None:
        return as_one_theta(theta, data.parameters)
    y_size, _ = typical_sizes(data)
    if not data.intercept:
        return data.bowl.minimum / 2
    step = round_step(y_size / 25)
    return np.array([round((data.y.mean() - 0.4 * y_size) / step) * step, 0])


def _movable_line(
    data: Dataset, theta: ArrayLike | None, errors: str | None, describe: Callable[[Array], str]
) -> Explorer:
    figure, (ax,) = new_figure(1)
    fit = FitPanel(ax, data, errors)
    if not data.intercept:
        fit.include(0, 0)
    start = _poor_fit(data, theta)
    # The sliders reach every line that runs from one corner of the panel to the opposite one.
    steepest = 1.5 * ax.viewLim.height / ax.viewLim.width
    slopes = np.array([-steepest, steepest])
    intercepts = np.subtract.outer(ax.get_ylim(), np.outer(slopes, ax.get_xlim()))
    frame = np.array([[intercepts.min(), intercepts.max()], slopes])
    sliders = ThetaSliders(data, frame if data.intercept else frame[1:], start)
    handles = Handles(fit, sliders)
    alt = say("A movable line over {y} against {x}.", y=data.y_name, x=data.x_names[0])
    return Explorer(figure, alt, sliders, lambda: describe(handles.show()), {ax: handles})


@styled
def line(data: Dataset, theta: ArrayLike | None = None, errors: str | None = None) -> Explorer:
    """Drag a line over the examples. With errors="lines" or "squares", see its cost too."""

    def describe(theta: Array) -> str:
        return equation(theta) + (f"      J = {number(cost(theta, data))}" if errors else "")

    return _movable_line(data, theta, errors, describe)


@styled
def matrix_product(data: Dataset, theta: ArrayLike | None = None) -> Explorer:
    """Drag a line, and watch the first rows of X @ θ being worked out."""
    require_line(data)

    def describe(theta: Array) -> str:
        row = "row {i} of X @ θ:   1 × {theta[0]} + {x} × {theta[1]} = {h}"
        rows = enumerate(data.x[:3])
        return "\n".join(say(row, i=i, theta=theta, x=x, h=theta @ [1, x]) for i, x in rows)

    return _movable_line(data, theta, "lines", describe)


@styled
def outlier(data: Dataset) -> Explorer:
    """Drag the example with the largest x up and down; the line of lowest cost follows."""
    require_line(data)
    figure, (ax,) = new_figure(1)
    fit = FitPanel(ax, data, "squares")
    row, drawn = data.x.argmax(), fit.x.argmax()
    low, high = ax.get_ylim()
    ax.set_ylim(low, high + 0.7 * (high - low))
    ax.plot(*fit.curve(data.bowl.minimum), label=say("best line before"), **BEST_FIT)
    fit.line.set_label(say("best line now"))
    fit.points.set_data(np.delete(fit.x, drawn), np.delete(fit.y, drawn))
    point = moving_line(ax, **dot(DATA, 18))
    height = Slider("y of the big dot", ax.get_ylim(), round_step((high - low) / 150), data.y[row])
    # θ is linear in each y, so one more fit tells how far θ moves when this y rises by 1.
    pull = Dataset(data.x, np.arange(data.m) == row).bowl.minimum

    def show() -> str:
        theta = data.bowl.minimum + (height.value - data.y[row]) * pull
        fit.y[drawn] = height.value
        fit.show(theta)
        point.set_data([data.x[row]], [height.value])
        old, new = theta @ [1, data.x[row]] - np.array([data.y[row], height.value])  # its miss
        J = cost(theta, data) + (new**2 - old**2) / (2 * data.m)
        J = 0.0 if abs(J) < 1e-12 * old**2 / data.m else J  # round-off of a perfect fit
        return say("best line now: {line}      J = {J}", line=equation(theta), J=J)

    alt = "The best line and its squared errors, while one example is moved up and down."
    return Explorer(figure, say(alt), [height], show, {ax: along(height, 1)})


@styled
def cost_curve(
    data: Dataset,
    slope: float | None = None,
    curve: bool = True,
    tangent: bool = True,
    cost: Callable | None = None,
) -> Explorer:
    """With θ₀ held at 0, each slope is a line on the left and a point on the right.

    Give your own cost(theta, x, y), and its curve is drawn too.
    """
    require_one_feature(data)
    data = Dataset(data.x, data.y, intercept=False, x_names=data.x_names, y_name=data.y_name)
    start = _poor_fit(data, slope)
    frame = theta_frame(data, start)
    figure, (left, right) = new_figure(2)
    far = data.x[abs(data.x).argmax()]
    fit = FitPanel(left, data, "lines", say("One line"))
    fit.include([0, far], [0, 1.8 * far * data.bowl.minimum[0]])
    parabola = ParabolaPanel(right, data, frame[0], say("One point"))
    sliders = ThetaSliders(data, frame, start)
    if slope is None:
        sliders.set(start)
    handles = Handles(fit, sliders)
    whole, touching = Checkbox("whole curve", curve), Checkbox("tangent", tangent)
    trace, yours = moving_dots(right, COST), YourCost(cost, data, right)
    tried: dict[float, float] = {}  # J at each slope so far

    def show() -> str:
        theta = handles.show()
        J, derivative = parabola.show(theta.item())
        parabola.curve.set_visible(whole.value)
        parabola.tangent.set_visible(touching.value)
        tried[theta.item()] = J
        trace.set_data(*specks(right, *np.transpose(list(tried.items()))))
        caption = f"{equation(theta)}      J = {number(J)}"
        slope = say("tangent's slope = {slope}", slope=float(derivative))
        caption = f"{caption}      {slope}" if touching.value else caption
        return f"{caption}\n{yours.caption(theta.item())}".strip()

    alt = "A line through the origin, and its cost as one point on a graph of cost against slope."
    controls = [*sliders, widgets.HBox([whole, touching])]
    return Explorer(figure, say(alt), controls, show, {left: handles, right: place(sliders)})


@styled
def landscape(data: Dataset, theta: ArrayLike | None = None) -> Explorer:
    """One θ three ways: a line, a point on the contours, and a ball on the surface."""
    require_line(data)
    start = _poor_fit(data, theta)
    frame = theta_frame(data, start)
    figure, (left, middle, right) = new_figure(BESIDE_A_BOWL, height=450)
    sliders = ThetaSliders(data, frame, start)
    handles = Handles(FitPanel(left, data, title=say("The line")), sliders)
    contours = ContourPanel(middle, data, frame, say("J from above"))
    marker = Marker(middle)
    surface = SurfacePanel(right, data, contours, say("J as a surface"))
    turn, tilt = camera()
    lowest = say("lowest J = {J}", J=cost(data.bowl.minimum, data))

    def show() -> str:
        theta = handles.show()
        marker.show(theta)
        surface.show(theta[None], turn.value, tilt.value)
        return f"{equation(theta)}      J = {number(cost(theta, data))}      {lowest}"

    alt = "A line over the examples, shown also as a point on the cost's contours and surface."
    drags: dict = {left: handles, middle: place(sliders), right: rotate(turn, tilt)}
    return Explorer(figure, say(alt), [*sliders, turn, tilt], show, drags)
