"""The explorers' scenes, drawn with other tools in the way that their own docs advise.

Whatever does not depend on the slider is worked out once, outside the callback.
"""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython

import course_utils as cu

HOUSES = cu.load("houses")
THETA0, THETA1 = np.meshgrid(np.linspace(-140, 295, 60), np.linspace(-30, 165, 60))
COSTS = cu.cost(np.stack([THETA0, THETA1], axis=-1), HOUSES)
LEVELS = np.geomspace(200, 45_000, 7)
ENDS = np.array([0, 3.1])
SIZE = (9, 3.4)


def examples(m: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(m)
    x = random.uniform(0.5, 3, m)
    return x, 40 + 70 * x + random.normal(0, 20, m)


def _slider() -> widgets.FloatSlider:
    return widgets.FloatSlider(value=80, min=-140, max=295, step=1)


def floor() -> widgets.Widget:
    """The least that any widget can do: a slider that changes a label."""
    slider, label = _slider(), widgets.Label()
    slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
    return widgets.VBox([slider, label.add_class("floor")])


def landscape_figure(theta0: float, figure: Any) -> Callable[[float], None]:
    """Draw the scene of cu.explore.landscape, and return a function that moves θ₀."""
    fit, contours = figure.add_subplot(131), figure.add_subplot(132)
    surface = figure.add_subplot(133, projection="3d")
    fit.plot(HOUSES.x, HOUSES.y, ".")
    fit.set(xlim=ENDS, ylim=(0, 350), xlabel="area", ylabel="price")
    contours.clabel(contours.contour(THETA0, THETA1, COSTS, LEVELS))
    contours.set(xlabel="θ₀", ylabel="θ₁")
    surface.plot_surface(THETA0, THETA1, COSTS, rcount=14, ccount=14, alpha=0.6)
    line, point, ball = (
        fit.plot([], [])[0],
        contours.plot([], [], "o")[0],
        surface.plot([], [], "o")[0],
    )

    def move(theta0: float) -> None:
        J = cu.cost([theta0, 50], HOUSES)
        line.set_data(ENDS, theta0 + 50 * ENDS)
        point.set_data([theta0], [50])
        ball.set_data_3d([theta0], [50], [J])
        fit.set_title(f"J = {J:.1f}")

    move(theta0)
    return move


def interact() -> widgets.Widget:
    def draw(theta0: float) -> None:
        landscape_figure(theta0, plt.figure(figsize=SIZE))
        plt.show()

    return widgets.interactive(draw, theta0=_slider())


def plotly() -> widgets.Widget:
    """Without the 3-D panel and the numbers on the contours: each would slow it down."""
    import plotly.graph_objects as go
    from plotly.subplots import make_subplots

    figure = go.FigureWidget(make_subplots(1, 2))
    figure.add_scatter(x=HOUSES.x, y=HOUSES.y, mode="markers", row=1, col=1)
    figure.add_scatter(x=ENDS, y=ENDS, mode="lines", row=1, col=1)
    look = {"ncontours": 8, "showscale": False}
    figure.add_contour(x=THETA0[0], y=THETA1[:, 0], z=np.log10(COSTS), row=1, col=2, **look)
    figure.add_scatter(x=[0], y=[50], mode="markers", row=1, col=2)
    figure.update_layout(width=900, height=340, showlegend=False, yaxis_range=[0, 350])
    figure.update_layout(xaxis_range=ENDS, xaxis2_range=[-140, 295], yaxis2_range=[-30, 165])

    def move(change: Any) -> None:
        with figure.batch_update():
            figure.data[1].y = change.new + 50 * ENDS
            figure.data[3].x = [change.new]

    slider = _slider()
    slider.observe(move, "value")
    return widgets.VBox([slider, figure])


def ipympl() -> widgets.Widget:
    """One figure, whose artists are updated in place and redrawn with draw_idle."""
    get_ipython().run_line_magic("matplotlib", "widget")
    with plt.ioff():
        figure = plt.figure(figsize=SIZE)
    slider, move = _slider(), landscape_figure(80, figure)

    def redraw(change: Any) -> None:
        move(change.new)
        figure.canvas.draw_idle()

    slider.observe(redraw, "value")
    return widgets.VBox([slider, figure.canvas])
