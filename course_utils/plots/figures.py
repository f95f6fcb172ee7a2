"""Still figures of data and fits."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..dataset import Dataset, require_dataset
from ..inputs import as_numbers, as_one_theta
from ..wording import count, number
from .fit_panel import FitPanel
from .frames import drawn_rows, sample_label, span
from .picture import Picture
from .style import BEST, DATA, ERROR, INK, MODEL, RIVALS, dot, label_axes, new_figure, styled

NARROW = 680  # the width of a figure with one panel


@styled
def fit(
    data: Dataset,
    theta: ArrayLike | Mapping[str, ArrayLike] | None = None,
    errors: str | None = None,
    predict_at: float | None = None,
) -> Picture:
    """The examples, with one hypothesis or with several named ones, in the original units."""
    require_dataset(data)
    figure, (ax,) = new_figure(1, width=NARROW)
    several = isinstance(theta, Mapping)
    panel = FitPanel(ax, data.raw, None if several or theta is None else errors)
    alt = f"{data.y_name} against {data.raw.x_names[0]} for {count(data.m, 'example')}"
    if isinstance(theta, Mapping):
        for (name, one), style in zip(theta.items(), cycle(RIVALS)):
            ax.plot(*panel.curve(as_one_theta(one, data.parameters), data), label=name, **style)
        return Picture(figure, f"{alt}, with these hypotheses: {'; '.join(theta)}.")
    if theta is None:
        return Picture(figure, f"{alt}.")
    theta = as_one_theta(theta, data.parameters)
    panel.line.set_label("hypothesis h")
    alt += ", with a hypothesis" + (f" and its errors drawn as {errors}" if errors else "")
    if predict_at is not None:
        h = data.predict(theta, predict_at)
        ax.set(xlim=span(np.r_[panel.x, predict_at]), ylim=span(np.r_[panel.y, h], 0.15))
        left, bottom = ax.viewLim.min
        ax.plot([predict_at, predict_at, left], [bottom, h, h], ":", color=INK, linewidth=1.5)
        ax.plot(predict_at, h, label=f"h({number(predict_at)}) = {number(h)}", **dot(MODEL, 14))
        alt += f". At {number(predict_at)} it predicts {number(h)}"
    picture = Picture(figure, f"{alt}.")
    panel.show(theta, data)
    return picture


@styled
def features(data: Dataset, most: int = 12) -> Picture:
    """y against each feature in turn, up to the `most` that are wanted."""
    require_dataset(data)
    across, shown = min(data.n, 3), min(data.n, most)
    down = -(-shown // across)
    figure, axes = new_figure(across, down, NARROW if across == 1 else 900, 40 + 270 * down)
    rows = drawn_rows(data)
    for ax, column, name in zip(axes, data.columns.T, data.x_names):
        ax.plot(column[rows], data.y[rows], label=sample_label(data), **dot(DATA, 7))
        label_axes(ax, name, data.y_name)
    for ax in axes[shown:]:
        ax.remove()
    if shown < data.n:
        figure.suptitle(f"The first {shown} of {data.n} features")
    return Picture(figure, f"{data.y_name} against each of: {', '.join(data.x_names[:shown])}.")


@styled
def residuals(data: Dataset, theta: ArrayLike) -> Picture:
    """y − h against h. A good model leaves a shapeless band around 0."""
    require_dataset(data)
    rows = drawn_rows(data)
    h = data.X[rows] @ as_one_theta(theta, data.parameters)
    left_over = data.y[rows] - h
    figure, (ax,) = new_figure(1, width=NARROW)
    ax.axhline(0, color=MODEL)
    ax.plot(h, left_over, label=sample_label(data, "residuals"), **dot(ERROR, 8))
    # The second term keeps the round-off of a perfect fit from looking like a pattern.
    reach = max(1.15 * abs(left_over).max(), 1e-9 * abs(h).max()) or 1
    ax.set(ylim=(-reach, reach))
    label_axes(ax, f"predicted {data.y_name}", "residual y − h")
    return Picture(figure, f"The residuals against the predicted {data.y_name}.")


@styled
def curves(
    x: ArrayLike,
    ys: Mapping[str, ArrayLike],
    x_name: str = "x",
    y_name: str = "y",
    data: Dataset | None = None,
    mark_lowest: bool = False,
) -> Picture:
    """Named curves that you computed yourself, over the examples of `data` if given."""
    x = as_numbers(x, "x")
    figure, (ax,) = new_figure(1, width=NARROW)
    if data is not None:
        FitPanel(ax, data)
        x_name, y_name = data.x_names[0], data.y_name
    for (name, values), style in zip(ys.items(), cycle(RIVALS)):
        y = np.asarray(values, dtype=float)
        if y.shape != x.shape:
            raise ValueError(
                f"{name!r} has {y.size} values but x has {x.size}. Give one for each x."
            )
        marker: Any = "o" if len(x) <= 25 else ""
        ax.plot(x, y, label=name, marker=marker, **style)
        if mark_lowest:
            ax.plot(x[y.argmin()], y.min(), label="lowest point", **dot(BEST, 19, "*"))
    label_axes(ax, x_name, y_name)
    return Picture(figure, f"{y_name} against {x_name}, with a curve for each of: {'; '.join(ys)}.")


@styled
def kinds_of_learning() -> Picture:
    """Regression, classification and clustering, on made-up points."""
    random = np.random.default_rng(3)
    figure, (left, middle, right) = new_figure(3, height=300)
    x = random.uniform(0, 1, 25)
    left.plot(x, 0.2 + 0.6 * x + random.normal(0, 0.06, 25), **dot(DATA, 9))
    left.plot([0, 1], [0.2, 0.8], color=MODEL)
    label_axes(left, "floor area", "price", "Regression\npredict a number")

    centres = np.array([[0.28, 0.3], [0.72, 0.7], [0.22, 0.8]])
    groups = centres[:, None] + random.normal(0, 0.07, (3, 14, 2))
    middle.plot(*groups[0].T, label="known to be a lemon", **dot(DATA, 10, "^"))
    middle.plot(*groups[1].T, label="known to be an orange", **dot(DATA, 9, "s"))
    middle.plot([0.1, 0.9], [0.9, 0.1], color=MODEL, label="what is learned")
    label_axes(middle, "width", "weight", "Classification\npredict a category")

    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 60)) * 0.2
    for centre, group in zip(centres, groups):
        right.plot(*group.T, **dot(DATA, 9))
        right.plot(centre[0] + circle.real, centre[1] + circle.imag, color=MODEL)
    label_axes(right, "visits to a shop", "money spent", "Clustering\nfind groups")
    for ax in figure.axes:
        ax.set(xticks=[], yticks=[])
    return Picture(
        figure,
        "Three sketches. Regression: a line through points. Classification: a line between two "
        "kinds of labelled points. Clustering: rings around three groups of unlabelled points.",
    )
