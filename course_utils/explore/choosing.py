"""Choose the features of a model, with its two scores following (lecture 13)."""

import ipywidgets as widgets
import numpy as np

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import require_dataset
from ..plots.colours import BEST_FIT, DATA, HELD_OUT
from ..plots.frames import drawn_rows, span
from ..plots.strokes import specks
from ..plots.style import label_axes, moving_dots, moving_line, new_figure, styled
from ..text import number, refusal, say
from .controls import Checkbox
from .explorer import Explorer


@styled
def selection(data: Dataset, validation: Dataset | None = None) -> Explorer:
    """Tick the features that go in. Without `validation` rows, half of the data is held out."""
    require_dataset(data)
    if not data.intercept or data.n > 24 or len(set(data.x_names)) < data.n:
        raise refusal(
            "This figure needs an intercept, and at most 24 features with their own names."
        )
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
    clouds = [moving_dots(left, colour) for colour in (DATA, HELD_OUT)]
    bars = [
        moving_line(right, color=c, linewidth=90, solid_capstyle="butt") for c in (DATA, HELD_OUT)
    ]
    boxes = [Checkbox(name, j == 0, is_ours=False) for j, name in enumerate(data.x_names)]

    def show() -> str:
        theta = Dataset(few.columns * [box.value for box in boxes], few.y).bowl.minimum
        scores = []
        for i, (part, (X, y)) in enumerate(zip(parts, drawn)):
            miss = np.sqrt(2 * cost(theta, part))
            clouds[i].set_data(*specks(left, X @ theta, y))
            bars[i].set_data([i, i], [0, miss])
            r_squared = number(1 - (miss / lazy[i]) ** 2, 2) if lazy[i] else "–"
            scores.append(f"{names[i]}:  RMSE = {number(miss, 3)}   R² = {r_squared}")
        return "          ".join(scores)

    alt = say("Predictions against the truth, and the training and validation miss as two bars.")
    return Explorer(figure, alt, [widgets.HBox(boxes, layout={"flex_flow": "wrap"})], show)
