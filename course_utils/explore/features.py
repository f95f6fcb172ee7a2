"""Explorers of features: their units, their powers and their overlap (lectures 8 to 10)."""

import numpy as np

from ..dataset import Dataset
from ..descent import gradient_descent
from ..model import condition_number, cost, max_learning_rate
from ..numerics.inputs import as_count
from ..plots.colours import DATA, HELD_OUT, INK, MODEL, TANGENT
from ..plots.contour_panel import Trail, moving_contours
from ..plots.fit_panel import FitPanel, scatter
from ..plots.frames import drawn_rows, require_line, sample_label, span, typical_sizes
from ..plots.strokes import specks
from ..plots.style import cloud, dot, label_axes, log_scale, moving_line, new_figure, styled
from ..runs.convergence import best_alpha
from ..runs.diagnosis import in_words
from ..text import number, say, vector
from .controls import Slider
from .drags import along
from .explorer import Explorer


@styled
def scaling(data: Dataset) -> Explorer:
    """Centre the feature and change its unit: the same fit, and another valley."""
    require_line(data)
    mean, spread = float(data.x.mean()), float(data.bowl.spreads[1])
    few, natural = Dataset(*data.bowl.stand_in()), spread or abs(mean) or 1
    figure, (left, right) = new_figure(2)
    # The examples stay where they are, and the ruler under them changes.
    origin = 0 if abs(mean) < 8 * natural else mean  # 0 is in view, unless it is far away
    left.set(xlim=span(np.append(scatter(left, data).get_xdata(), origin)))
    label_axes(left, data.x_names[0], data.y_name, say("The examples, and the new ruler"))
    unit = left.axvspan(0, 1, color=TANGENT, alpha=0.25, animated=True)
    unit.set_label(say("new x from −1 to 1"))
    zero = moving_line(left, color=INK, linewidth=2, label=say("new x = 0"))
    contours = moving_contours(right, few, 1)
    right.set(xticks=[], yticks=[])
    trail = Trail(right, label=say("20 steps that do not overshoot"), linewidth=1.5)
    centring = Slider("shift (% of mean)", (0, 100), 1, 0)
    first = 1.0 if 0.1 <= natural <= 10 else natural * 2
    divisor = Slider("divide by s", natural * np.array([0.1, 10]), 0.01, first, anchor=natural)

    def show() -> str:
        shift, s = mean * centring.value / 100, divisor.value
        new = Dataset((few.x - shift) / s if spread else few.x * 0 + (mean - shift) / s, few.y)
        unit.set(x=shift - s, width=2 * s)
        zero.set_data([shift, shift], left.get_ylim())
        best, zeros = new.bowl.minimum, np.zeros(2)
        alpha, steps = best_alpha(new, zeros)
        # The view keeps the minimum in the middle and the start, θ = 0, near the edge.
        contours.show(new, centre=zeros)
        path = gradient_descent(new, max_learning_rate(new) / 2, 20).thetas
        trail.show((path - best) / (1.15 * abs(best).max() or 1))
        caption = "condition number {ratio:.3}      best α = {alpha}      {steps} needed"
        return say(caption, ratio=condition_number(new), alpha=alpha, steps=in_words(steps))

    alt = "The examples as the feature is shifted and scaled, and the valley that this makes."
    return Explorer(figure, say(alt), [centring, divisor], show)


@styled
def polynomial(data: Dataset, train: float | None = None, seed: int = 0, most: int = 9) -> Explorer:
    """Fit powers of x to `train` examples (at most 20 by default), and test on the others."""
    require_line(data)
    training, test = data.split(min(20, max(data.m // 2, 1)) if train is None else train, seed)
    degrees = np.arange(1, as_count(most, "most", least=2) + 1)
    models = [training.scaled().polynomial(int(degree)).scaled() for degree in degrees]
    thetas = [model.bowl.minimum for model in models]
    # The highest degree has every feature of the lower ones, so one table serves for them all.
    padded = [np.pad(theta, (0, len(degrees) + 1 - len(theta))) for theta in thetas]
    errors = np.transpose([cost(padded, part) for part in (models[-1], models[-1].apply_to(test))])
    errors[errors < 1e-18 * np.mean(data.y**2)] = 0  # round-off of an exact fit
    figure, (left, right) = new_figure(2)
    held_out = scatter(left, test.raw, "held out", color=HELD_OUT, marker="^")
    fit = FitPanel(left, training.raw, title=say("The fit"))
    fit.points.set_label(sample_label(training, "training"))
    fit.include(*held_out.get_data())
    typical = errors[0].max() or typical_sizes(data)[0] ** 2
    low = max(errors.min(), typical * 1e-6) / 2
    high = np.clip(errors.max(), typical, typical * 1e4)
    log_scale(right, "y", low, 2 * high)
    for column, color, marker in zip(errors.T, [DATA, HELD_OUT], "o^"):
        right.plot(degrees, np.maximum(column, 1.5 * low), **dot(color, 10, marker, linestyle="-"))
    right.locator_params(axis="x", integer=True, nbins=10)
    label_axes(right, say("degree"), say("cost J"), say("The two costs"))
    cursor = moving_line(right, color=MODEL)
    degree = Slider("degree", (1, degrees[-1]), 1, 1)

    def show() -> str:
        chosen = round(degree.value) - 1
        fit.show(thetas[chosen], models[chosen])
        cursor.set_data([degree.value] * 2, right.get_ylim())
        caption = "degree {degree}      training J = {J[0]:.3}      held-out J = {J[1]:.3}"
        return say(caption, degree=chosen + 1, J=errors[chosen])

    alt = say("A polynomial through the training examples, and its two costs by degree.")
    return Explorer(figure, alt, [degree], show, {right: along(degree, 0)})


@styled
def collinear(data: Dataset) -> Explorer:
    """Add a second feature, the first plus random noise, and turn the noise down to nothing."""
    require_line(data)
    x = data.scaled().x
    noise = np.random.default_rng(6).normal(size=data.m)
    whole = Dataset(np.column_stack([x, noise - noise.mean()]), data.y - data.y.mean())
    few = Dataset(*whole.bowl.stand_in())
    rows, y_size = drawn_rows(data), typical_sizes(data)[0]
    figure, (left, right) = new_figure(2)
    examples = cloud(left, sample_label(data))
    reach = 1.1 * max(abs(x[rows]).max(), abs(x[rows] + noise[rows]).max())
    left.set(xlim=(-reach, reach), ylim=(-reach, reach))
    x_name = say("x₁: scaled {name}", name=data.x_names[0])
    label_axes(left, x_name, say("x₂: x₁ plus noise"), say("The two features"))
    amount = Slider("noise", (0, 1), 0.01, 1)

    def pair() -> Dataset:
        first, extra = few.x.T
        return Dataset(np.column_stack([first, first + amount.value * extra]), few.y, False)

    contours = moving_contours(right, pair(), 3 * y_size)

    def show() -> str:
        both = pair()
        examples.set_data(*specks(left, x[rows], x[rows] + amount.value * noise[rows]))
        contours.show(both)
        theta = both.bowl.minimum
        numbers = f"(θ₁, θ₂) = {vector(theta)}      J = {number(cost(theta, both))}"
        trough = "Redundant: every θ on the green line is as good."
        shape = trough if both.bowl.is_trough else "condition number {ratio:.3}"
        return f"{numbers}      {say(shape, ratio=condition_number(both))}"

    alt = "Two features that grow alike, and the contours of the cost stretching into a trough."
    return Explorer(figure, say(alt), [amount], show)
