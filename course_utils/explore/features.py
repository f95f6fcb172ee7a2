"""Explorers of features: their units, their powers and their overlap (lectures 8 to 10)."""

import numpy as np

from ..dataset import Dataset
from ..descent import gradient_descent
from ..forecast import best_alpha
from ..inputs import as_count
from ..model import condition_number, cost, has_one_minimum, minimum
from ..plots.contour_panel import ContourPanel, Trail
from ..plots.fit_panel import FitPanel, scatter
from ..plots.frames import drawn_rows, require_line, sample_label, span, typical_sizes
from ..plots.strokes import specks
from ..plots.style import (
    DATA,
    HELD_OUT,
    MODEL,
    cloud,
    dot,
    label_axes,
    log_scale,
    moving_line,
    new_figure,
    styled,
)
from ..wording import count, number, vector
from .controls import LogSlider, Slider
from .explorer import Explorer


def stand_in(data: Dataset) -> Dataset:
    """A handful of examples with exactly the cost of `data`, so that changing them is quick."""
    R = np.column_stack(data.reduced)
    k = len(R)
    # Any rotation of the reduced rows keeps the cost. This one brings the column of ones back.
    rotation = np.linalg.qr(np.column_stack([np.ones(k), np.eye(k)]))[0]
    rows = rotation @ R
    rows /= rows[0, 0]
    return Dataset(rows[:, 1:-1], rows[:, -1])


@styled
def scaling(data: Dataset) -> Explorer:
    """Centre the feature and change its unit: the same fit, and another valley."""
    require_line(data)
    mean, spread = float(data.x.mean()), float(data.x.std()) if has_one_minimum(data) else 0.0
    few, natural = stand_in(data), spread or abs(mean) or 1
    figure, (left, right) = new_figure(2)
    x, y = data.x[drawn_rows(data)], data.y[drawn_rows(data)]
    examples = cloud(left, sample_label(data))
    reach = 1.1 * max(abs(x).max(), 3 * natural) / natural
    left.set(xlim=(-reach, reach), ylim=span(y))
    left.axvline(0, color="black", linewidth=0.8)
    label_axes(left, "new feature (x − shift) / s", data.y_name, "The examples")
    frame = np.array([[-1.0, 1], [-1, 1]])
    contours = ContourPanel(right, few, frame, "The valley", live=True, equal=True)
    right.set(xticks=[], yticks=[])
    trail = Trail(right, label="30 steps at the best α", linewidth=1)
    centring = Slider("shift (% of mean)", (0, 100), 1, 0)
    first = 1.0 if 0.1 <= natural <= 10 else natural * 2
    divisor = LogSlider("divide by s", (natural / 10, natural * 10), first, notch=natural)

    def show() -> str:
        shift, s = mean * centring.number / 100, divisor.value
        new = Dataset((few.x - shift) / s if spread else few.x * 0 + (mean - shift) / s, few.y)
        examples.set_data(*specks(left, (x - shift) / s, y))
        best, zeros = minimum(new), np.zeros(2)
        alpha, steps = best_alpha(new, zeros)
        # The view keeps the minimum in the middle and the start, θ = 0, near the edge.
        contours.show(new, centre=zeros)
        trail.show((gradient_descent(new, alpha, 30).thetas - best) / (1.15 * abs(best).max() or 1))
        return (
            f"condition number {number(condition_number(new), 3)}      best α = {number(alpha)}"
            f"      {count(steps, 'step')} needed"
        )

    alt = "The examples as the feature is shifted and scaled, and the valley that this makes."
    return Explorer(figure, alt, [centring, divisor], show)


@styled
def polynomial(data: Dataset, train: float | None = None, seed: int = 0, most: int = 9) -> Explorer:
    """Fit powers of x to `train` examples (at most 20 by default), and test on the others."""
    require_line(data)
    training, test = data.split(min(20, max(data.m // 2, 1)) if train is None else train, seed)
    degrees = np.arange(1, as_count(most, "most", least=2) + 1)
    models = [training.scaled().polynomial(int(degree)).scaled() for degree in degrees]
    thetas = [minimum(model) for model in models]
    errors = np.array(
        [
            [cost(theta, model), np.mean((model.predict(theta, test.raw.x) - test.y) ** 2) / 2]
            for theta, model in zip(thetas, models)
        ]
    )
    errors[errors < 1e-18 * np.mean(data.y**2)] = 0  # round-off of an exact fit
    figure, (left, right) = new_figure(2)
    test_x, test_y = scatter(left, test.raw, "held out", color=HELD_OUT, marker="^")
    fit = FitPanel(left, training.raw, title="The fit", noun="training")
    left.set(xlim=span(np.r_[fit.x, test_x]), ylim=span(np.r_[fit.y, test_y], 0.15))
    typical = errors[0].max() or typical_sizes(data)[0] ** 2
    low, high = (
        max(errors.min(), typical * 1e-6) / 2,
        min(max(errors.max(), typical), typical * 1e4),
    )
    log_scale(right, "y", low, 2 * high)
    for column, color, marker in zip(errors.T, [DATA, HELD_OUT], "o^"):
        right.plot(degrees, np.maximum(column, 1.5 * low), **dot(color, 10, marker, linestyle="-"))
    right.locator_params(axis="x", integer=True, nbins=10)
    label_axes(right, "degree", "cost J", "The two costs")
    cursor = moving_line(right, color=MODEL)
    degree = Slider("degree", (1, degrees[-1]), 1, 1)

    def show() -> str:
        chosen = round(degree.value) - 1
        fit.show(thetas[chosen], models[chosen])
        cursor.set_data([degree.value] * 2, right.get_ylim())
        seen, unseen = (number(J, 3) for J in errors[chosen])
        return f"degree {chosen + 1}      training J = {seen}      held-out J = {unseen}"

    alt = (
        "A polynomial through the training examples, and the training and held-out cost by degree."
    )
    drags: dict = {right: lambda pointer: degree.set(pointer.at[0])}
    return Explorer(figure, alt, [degree], show, drags)


@styled
def collinear(data: Dataset) -> Explorer:
    """Add a second feature, the first plus random noise, and turn the noise down to nothing."""
    require_line(data)
    x = data.scaled().x
    noise = np.random.default_rng(6).normal(size=data.m)
    few = stand_in(Dataset(np.column_stack([x, noise - noise.mean()]), data.y - data.y.mean()))
    rows, y_size = drawn_rows(data), typical_sizes(data)[0]
    figure, (left, right) = new_figure(2)
    examples = cloud(left, sample_label(data))
    reach = 1.1 * max(abs(x[rows]).max(), abs(x[rows] + noise[rows]).max())
    left.set(xlim=(-reach, reach), ylim=(-reach, reach))
    label_axes(left, f"x₁: scaled {data.x_names[0]}", "x₂: x₁ plus noise", "The two features")
    amount = Slider("noise", (0, 1), 0.01, 1)

    def pair() -> Dataset:
        first, extra = few.x.T
        return Dataset(np.column_stack([first, first + amount.number * extra]), few.y, False)

    frame = 3 * y_size * np.array([[-1.0, 1], [-1, 1]])
    contours = ContourPanel(right, pair(), frame, "The valley", live=True, equal=True)

    def show() -> str:
        both = pair()
        examples.set_data(*specks(left, x[rows], x[rows] + amount.number * noise[rows]))
        contours.show(both)
        theta = minimum(both)
        numbers = f"(θ₁, θ₂) = {vector(theta)}      J = {number(cost(theta, both))}"
        if has_one_minimum(both):
            return f"{numbers}      condition number {number(condition_number(both), 3)}"
        return f"{numbers}      redundant: every θ on the green line is as good"

    alt = "Two features that grow alike, and the contours of the cost stretching into a trough."
    return Explorer(figure, alt, [amount], show)
