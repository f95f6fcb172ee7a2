"""Still figures of data and fits."""

from collections.abc import Mapping
from functools import partial
from itertools import cycle

import numpy as np

from ..dataset import Dataset
from ..numerics.inputs import ArrayLike, as_count, as_numbers, as_one_theta, require_dataset
from ..text import number, refusal, say
from .colours import BEST, DATA, ERROR, INK, MODEL, RIVALS
from .fit_panel import FitPanel
from .frames import drawn_rows, sample_label
from .picture import Picture
from .style import dot, in_rows, label_axes, new_figure, styled


@styled
def fit(
    data: Dataset,
    theta: ArrayLike | Mapping[str, ArrayLike] | None = None,
    errors: str | None = None,
    predict_at: float | None = None,
) -> Picture:
    """The examples, with one hypothesis or with several named ones, in the original units."""
    require_dataset(data)
    figure, (ax,) = new_figure(1)
    panel = FitPanel(ax, data.raw, None if isinstance(theta, Mapping | None) else errors)
    alt = partial(say, y=data.y_name, x=data.raw.x_names[0], m=data.m)
    if isinstance(theta, Mapping):
        for (name, one), style in zip(theta.items(), cycle(RIVALS)):
            ax.plot(*panel.curve(as_one_theta(one, data.parameters), data), label=name, **style)
        named = "{y} against {x} for {m} examples, with these hypotheses: {names}."
        return Picture(figure, alt(named, names=list(theta)))
    if theta is None:
        return Picture(figure, alt("{y} against {x} for {m} examples."))
    theta = as_one_theta(theta, data.parameters)
    panel.line.set_label(say("hypothesis h"))
    description = alt("{y} against {x} for {m} examples, with a hypothesis.")
    xs = as_numbers([] if predict_at is None else predict_at, "predict_at").ravel()
    panel.include(xs, hs := data.predict(theta, xs))
    for x, h in zip(xs, hs):
        left, bottom = ax.viewLim.min
        ax.plot([x, x, left], [bottom, h, h], ":", color=INK, linewidth=1.5)
        ax.plot(x, h, label=f"h({number(x)}) = {number(h)}", **dot(MODEL, 14))
        description += " " + say("At {x} it predicts {h}.", x=x, h=h)
    picture = Picture(figure, description)
    panel.show(theta, data)  # only now do the panels have their sizes, which the squares need
    return picture


@styled
def features(data: Dataset, most: int = 12) -> Picture:
    """y against each feature in turn, up to the `most` that are wanted."""
    require_dataset(data)
    shown = min(data.n, as_count(most, "most"), 24)
    figure, axes = new_figure(in_rows(shown, min(shown, 3)), 40 + 270 * int(np.ceil(shown / 3)))
    rows = drawn_rows(data)
    for ax, column, name in zip(axes, data.columns.T, data.x_names):
        ax.plot(column[rows], data.y[rows], label=sample_label(data), **dot(DATA, 7))
        label_axes(ax, name, data.y_name)
    if shown < data.n:
        figure.suptitle(say("The first {shown} of {n} features", shown=shown, n=data.n))
    alt = say("{y} against each of: {names}.", y=data.y_name, names=data.x_names[:shown])
    return Picture(figure, alt)


@styled
def residuals(data: Dataset, theta: ArrayLike) -> Picture:
    """y − h against h. A good model leaves a shapeless band around 0."""
    require_dataset(data)
    rows = drawn_rows(data)
    h = data.X[rows] @ as_one_theta(theta, data.parameters)
    left_over = data.y[rows] - h
    figure, (ax,) = new_figure(1)
    ax.axhline(0, color=MODEL)
    ax.plot(h, left_over, label=sample_label(data, "residuals"), **dot(ERROR, 8))
    # The second term keeps the round-off of a perfect fit from looking like a pattern.
    reach = max(1.15 * abs(left_over).max(), 1e-9 * abs(h).max()) or 1
    ax.set(ylim=(-reach, reach))
    label_axes(ax, say("predicted {y}", y=data.y_name), say("residual y − h"))
    return Picture(figure, say("The residuals against the predicted {y}.", y=data.y_name))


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
    figure, (ax,) = new_figure(1)
    if data is not None:
        FitPanel(ax, data)
        x_name, y_name = data.x_names[0], data.y_name
    for (name, values), style in zip(ys.items(), cycle(RIVALS)):
        y = np.asarray(values, dtype=float)
        if y.shape != x.shape:
            raise refusal("{name!r} needs one value for each of the {n} x.", name=name, n=x.size)
        ax.plot(x, y, label=name, marker="o" if len(x) <= 25 else "", **style)
        if mark_lowest:
            ax.plot(
                x[np.nanargmin(y)], np.nanmin(y), label=say("lowest point"), **dot(BEST, 19, "*")
            )
    label_axes(ax, x_name, y_name)
    alt = "{y} against {x}, with a curve for each of: {names}."
    return Picture(figure, say(alt, y=y_name, x=x_name, names=list(ys)))


@styled
def kinds_of_learning() -> Picture:
    """Regression, classification and clustering, on made-up points."""
    random = np.random.default_rng(3)
    figure, (left, middle, right) = new_figure(3, height=300)
    x = random.uniform(0, 1, 25)
    left.plot(x, 0.2 + 0.6 * x + random.normal(0, 0.06, 25), **dot(DATA, 9))
    left.plot([0, 1], [0.2, 0.8], color=MODEL)
    label_axes(left, say("floor area"), say("price"), say("Regression\npredict a number"))

    centres = np.array([[0.28, 0.3], [0.72, 0.7], [0.22, 0.8]])
    groups = centres[:, None] + random.normal(0, 0.07, (3, 14, 2))
    lemon, orange = "#F0E442", "#E69F00"
    fruit = partial(dot, markeredgecolor=INK)
    middle.plot(*groups[0].T, label=say("known to be a lemon"), **fruit(lemon, marker="d"))
    middle.plot(*groups[1].T, label=say("known to be an orange"), **fruit(orange))
    middle.fill([0, 0, 1], [1, 0, 0], lemon, [0, 1, 1], [1, 1, 0], orange, alpha=0.25)
    middle.plot([0, 1], [1, 0], color=MODEL, label=say("what is learned"))
    middle.margins(0)
    label_axes(middle, say("width"), say("weight"), say("Classification\npredict a category"))

    circle = np.exp(1j * np.linspace(0, 2 * np.pi, 60)) * 0.2
    for centre, group in zip(centres, groups):
        right.plot(*group.T, **dot(DATA, 9))
        right.plot(centre[0] + circle.real, centre[1] + circle.imag, color=MODEL)
    label_axes(right, say("visits to a shop"), say("money spent"), say("Clustering\nfind groups"))
    for ax in figure.axes:
        ax.set(xticks=[], yticks=[])
    alt = "Three sketches: a line through points, a line between two kinds, and rings round groups."
    return Picture(figure, say(alt))
