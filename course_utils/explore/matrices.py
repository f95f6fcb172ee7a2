"""Explorers of several features, and of matrices (lectures 8 and 13, and the first appendix)."""

import ipywidgets as widgets
import numpy as np
from matplotlib.patches import Polygon, Rectangle
from wcwidth import clip

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import Array, ArrayLike, as_numbers, require_dataset
from ..plots.colours import BEST_FIT, COST, DATA, ERROR, HELD_OUT, MODEL, TANGENT
from ..plots.contour_panel import grid
from ..plots.frames import drawn_rows, sample_label, span, theta_frame
from ..plots.space import Space
from ..plots.strokes import segments, specks
from ..plots.style import cloud, label_axes, moving_line, new_figure, styled
from ..text import number, refusal, say
from .controls import Checkbox, Slider, Sliders, ThetaSliders, camera
from .drags import along, place, rotate
from .explorer import Explorer


@styled
def plane(data: Dataset) -> Explorer:
    """With two features, the hypothesis is a plane through the examples. Tilt it, and turn it."""
    require_dataset(data)
    if data.n != 2 or not data.intercept:
        raise refusal('A plane needs an intercept and two features, as in x=["area", "age"].')
    figure, (ax,) = new_figure(1, height=420)
    points = np.column_stack([data.x[drawn_rows(data)], data.y[drawn_rows(data)]])
    limits = np.array([span(c - c.mean(), 0.03) + c.mean() for c in points.T])
    names = [clip(name, 0, 24) for name in (*data.x_names, data.y_name)]
    space = Space(ax, limits, names)
    placed = space.place(points)
    floor = grid(limits[:2], 9)
    ends = np.vstack([floor[:, [0, -1]], floor[[0, -1]].swapaxes(0, 1)])  # of each line of a net
    sheet = Polygon(np.zeros((1, 2)), color=MODEL, alpha=0.15, animated=True, zorder=2)
    ax.add_artist(sheet).set_in_layout(False)
    net = moving_line(ax, color=MODEL, linewidth=1, label=say("hypothesis h"))
    misses = moving_line(ax, color=ERROR, linewidth=1, label=say("errors"))
    examples, (turn, tilt) = cloud(ax, sample_label(data)), camera(turn=-35)
    sliders = ThetaSliders(data, theta_frame(data), data.bowl.minimum)
    sliders.set(data.bowl.minimum)
    lowest = cost(data.bowl.minimum, data)

    def on_plane(x: Array) -> Array:
        h = sliders.theta[0] + x @ sliders.theta[1:, None]
        return space.flat(space.place(np.concatenate([x, h], axis=-1)))

    def show() -> str:
        space.look_from(turn.value, tilt.value)
        seen, lines = space.flat(placed).T, on_plane(ends)
        examples.set_data(*specks(ax, *seen))
        misses.set_data(*segments(seen, on_plane(points[:, :2]).T))
        net.set_data(*segments(lines[:, 0].T, lines[:, 1].T))
        sheet.set_xy(np.vstack([lines[0], lines[8, ::-1]]))
        caption = "θ = {theta}      J = {J}      lowest J = {lowest}"
        return say(caption, theta=sliders.theta, J=cost(sliders.theta, data), lowest=lowest)

    alt = say("A plane through {y} against {x}.", y=data.y_name, x=data.x_names)
    return Explorer(figure, alt, [*sliders, turn, tilt], show, {ax: rotate(turn, tilt)})


@styled
def product(A: ArrayLike, B: ArrayLike) -> Explorer:
    """Click an entry of A @ B, and see the row of A and the column of B that make it."""
    left, right = as_numbers(A, "A"), as_numbers(B, "B")
    right = right[:, None] if right.ndim == 1 else right
    shapes = left.shape + right.shape
    fits = left.ndim == right.ndim == 2 and left.shape[1] == len(right)
    if not fits or min(shapes) < 1 or max(shapes) > 6:
        raise refusal("A needs as many columns as B has rows, and each at most 6 rows and columns.")
    down, across = max(shapes[::2]), max(shapes[1::2])
    figure, axes = new_figure(3, height=50 + 55 * down, width=3 * max(70 * across, 200))
    lights = [Rectangle((0, 0), 1, 1, color=TANGENT, alpha=0.3, animated=True) for _ in axes]
    tables = {"A": left, "B": right, "A @ B": left @ right}
    for ax, light, (name, table) in zip(axes, lights, tables.items()):
        ax.set(title=name, xlim=(-0.7, across - 0.3), ylim=(down - 0.45, -0.55))
        ax.set_axis_off()
        for (i, j), value in np.ndenumerate(table):
            ax.add_patch(Rectangle((j - 0.5, i - 0.5), 1, 1, fill=False, color=COST))
            ax.text(j, i, number(value, 3), ha="center", va="center", size=18)
        ax.add_patch(light)
    row = Slider("row", (0, len(left) - 1), 1, 0)
    column = Slider("column", (0, right.shape[1] - 1), 1, 0)

    def show() -> str:
        i, j = round(row.value), round(column.value)
        lights[0].set_bounds(-0.5, i - 0.5, len(right), 1)
        lights[1].set_bounds(j - 0.5, -0.5, 1, len(right))
        lights[2].set_bounds(j - 0.5, i - 0.5, 1, 1)
        terms = " + ".join(f"{number(a)} × {number(b)}" for a, b in zip(left[i], right[:, j]))
        caption = "row {i} of A, with column {j} of B:   {terms} = {total}"
        return say(caption, i=i, j=j, terms=terms, total=left[i] @ right[:, j])

    alt = "Two matrices and their product, with one entry lit up together with its row and column."
    drags = dict(zip(axes, [along(row, 1), along(column, 0), place(Sliders([column, row]))]))
    return Explorer(figure, say(alt), [row, column], show, drags)


@styled
def selection(data: Dataset, validation: Dataset | None = None) -> Explorer:
    """Tick the features that go in. Without `validation` rows, half of the data is held out."""
    require_dataset(data)
    if not data.intercept or data.n > 24 or len(set(data.x_names)) < data.n:
        raise refusal("This needs an intercept, and up to 24 features with different names.")
    parts = data.split(data.m // 2) if validation is None else (data, data.apply_to(validation))
    few, names = Dataset(*parts[0].bowl.stand_in()), [say("training"), say("validation")]
    drawn = [(part.X[drawn_rows(part)], part.y[drawn_rows(part)]) for part in parts]
    lazy = np.array([part.bowl.spreads[-1] for part in parts])  # the RMSE of guessing the mean
    figure, (left, right) = new_figure(2)
    limits = span(np.concatenate([y for _, y in drawn]))
    left.set(xlim=limits, ylim=limits)
    left.plot(limits, limits, label=say("a perfect prediction"), **BEST_FIT)
    label_axes(left, say("predicted {y}", y=data.y_name), data.y_name, say("The predictions"))
    right.set(xlim=(-0.6, 1.6), ylim=(0, 1.1 * lazy.max() or 1), xticks=[0, 1], xticklabels=names)
    label_axes(right, "", "RMSE", say("The typical miss"))
    clouds = [cloud(left, name, colour) for name, colour in zip(names, (DATA, HELD_OUT))]
    bars = right.bar([0, 1], 0, color=[DATA, HELD_OUT], width=0.5, animated=True, zorder=2)
    boxes = [Checkbox(name, j == 0, is_ours=False) for j, name in enumerate(data.x_names)]

    def show() -> str:
        theta = Dataset(few.columns * [box.value for box in boxes], few.y).bowl.minimum
        scores = []
        for i, (part, (X, y)) in enumerate(zip(parts, drawn)):
            miss = np.sqrt(2 * cost(theta, part))
            clouds[i].set_data(*specks(left, X @ theta, y))
            bars[i].set_height(miss)
            r_squared = f"{1 - (miss / lazy[i]) ** 2:z.2f}" if lazy[i] else "–"
            scores.append(say("{of}:  RMSE = {e:.3}   R² = {r}", of=names[i], e=miss, r=r_squared))
        return "          ".join(scores)

    alt = say("Predictions against the truth, and the training and validation miss as two bars.")
    return Explorer(figure, alt, [widgets.HBox(boxes, layout={"flex_flow": "wrap"})], show)
