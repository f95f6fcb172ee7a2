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


def _slider(low: float = -140, high: float = 295, step: float = 1) -> widgets.FloatSlider:
    return widgets.FloatSlider(value=(low + high) / 2, min=low, max=high, step=step)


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


def ipympl(scene: str) -> widgets.Widget:
    """One figure, whose artists are updated in place and redrawn with draw_idle."""
    get_ipython().run_line_magic("matplotlib", "widget")
    with plt.ioff():
        figure = plt.figure(figsize=SIZE)
    slider, move = SCENES[scene](figure)

    def redraw(change: Any) -> None:
        move(change.new)
        figure.canvas.draw_idle()

    slider.observe(redraw, "value")
    move(slider.value)
    return widgets.VBox([slider, figure.canvas])


def _rotation(figure: Any) -> tuple:
    landscape_figure(80, figure)
    return _slider(-180, 180), lambda turn: figure.axes[2].view_init(25, turn)


def _units(figure: Any) -> tuple:
    left, right = figure.subplots(1, 2)
    left.set(xlim=(-7, 7), ylim=(0, 330))
    right.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal", xticks=[], yticks=[])
    points, path = left.plot([], [], ".")[0], right.plot([], [], ".-")[0]
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 60)] * 2), axis=-1)

    def move(exponent: float) -> None:
        data = cu.Dataset(HOUSES.x / 10**exponent, HOUSES.y)
        best = cu.normal_equation(data)
        reach = 1.15 * abs(best).max()
        points.set_data(data.x, data.y)
        for old in list(right.collections):
            old.remove()
        right.contour(*grid.T, cu.cost(best + reach * grid, data).T, 7)
        run = cu.gradient_descent(data, 0.9 * cu.max_learning_rate(data), 30)
        path.set_data(*((run.thetas - best) / reach).T)

    return _slider(-1, 1, 0.01), move


def _degree(figure: Any) -> tuple:
    training, test = cu.load("cars").split(20)
    models = [training.scaled().polynomial(degree).scaled() for degree in range(1, 10)]
    x = np.linspace(0, 7.5, 200)
    curves = [model.predict(cu.normal_equation(model), x) for model in models]
    left, right = figure.subplots(1, 2)
    left.plot(test.x, test.y, "^", training.x, training.y, "o")
    left.set(xlim=(0, 7.5), ylim=(0, 50))
    costs = [[cu.cost(cu.normal_equation(m), d) for d in (m, m.apply_to(test))] for m in models]
    right.semilogy(range(1, 10), costs, "o-")
    curve, cursor = left.plot([], [])[0], right.axvline(1)

    def move(degree: float) -> None:
        curve.set_data(x, curves[round(degree) - 1])
        cursor.set_xdata([degree, degree])

    return _slider(1, 9), move


SCENES: dict[str, Callable[[Any], tuple]] = {
    "landscape": lambda figure: (_slider(), landscape_figure(80, figure)),
    "rotation": _rotation,
    "units": _units,
    "degree": _degree,
}
