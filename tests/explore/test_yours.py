"""A learner's own function in a figure: what is drawn is its work, and what is said is true."""

import numpy as np
import pytest

import course_utils as cu
from tests.hard_data import HARD

HOUSES = cu.load("houses")


def step(theta, x, y, alpha):
    errors = theta[0] + theta[1] * x - y
    return theta - alpha * np.array([errors.mean(), (errors * x).mean()])


def timid(theta, x, y, alpha):
    return step(theta, x, y, alpha / 50)


def in_place(theta, x, y, alpha):
    theta[:] = step(theta, x, y, alpha)
    x *= 0
    return theta


def cost(theta, x, y):
    return np.mean((theta[0] + theta[1] * x - y) ** 2) / 2


def endless(*_):
    while True:
        pass


def drawn(explorer, label):
    [line] = [a for ax in explorer.figure.axes for a in ax.lines if a.get_label() == label]
    return line.get_xydata()


def test_a_wrong_path_is_drawn_beside_ours_and_follows_a_drag():
    explorer = cu.explore.descent(HOUSES, 0.2, 800, step=timid)
    explorer.controls["start θ₀"].value, explorer.controls["start θ₁"].value = 150, 100
    theta = np.array([150.0, 100])
    for _ in range(800):
        theta = timid(theta, HOUSES.x, HOUSES.y, 0.2)
    assert drawn(explorer, "steps taken")[[0, -1]] == pytest.approx(np.array([[150, 100], theta]))
    assert drawn(explorer, "our path")[-1] == pytest.approx(cu.normal_equation(HOUSES), abs=0.1)
    assert "leaves ours at step 1" in explorer.caption and "Converged" not in explorer.caption
    assert f"It ends at J = {cost(theta, HOUSES.x, HOUSES.y):.5g}" in explorer.caption


def test_our_verdict_is_not_given_to_a_run_that_it_does_not_fit():
    explorer = cu.explore.learning_rate(HOUSES, 0.6, step=timid)
    assert "Diverging" not in explorer.caption and "our limit" in explorer.caption
    assert "Diverging" in cu.explore.learning_rate(HOUSES, 0.6, step=step).caption


@pytest.mark.parametrize("name", HARD)
def test_right_functions_agree_on_any_data(name):
    for explorer in (
        cu.explore.descent(HARD[name], steps=50, step=in_place),
        cu.explore.cost_curve(HARD[name], cost=cost),
    ):
        assert "lies on ours" in explorer.caption or "agrees with ours" in explorer.caption
        assert ("For speed" in explorer.caption) == (name == "million")


def test_a_wrong_cost_is_drawn_and_in_view():
    explorer = cu.explore.cost_curve(HOUSES, cost=lambda t, x, y: 226 * cost(t, x, y))
    explorer.controls["θ₁"].value = 100
    slopes, costs = drawn(explorer, "your cost").T
    assert costs == pytest.approx([226 * cost([0, s], HOUSES.x, HOUSES.y) for s in slopes])
    assert costs.min() < explorer.figure.axes[1].get_ylim()[1]
    assert "your J = 124,700" in explorer.caption and "differs" in explorer.caption


FIGURES = [
    lambda f: cu.explore.descent(HOUSES, step=f),
    lambda f: cu.explore.learning_rate(HOUSES, step=f),
    lambda f: cu.explore.cost_curve(HOUSES, cost=f),
]


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda *_: ..., "not written yet"),
        (lambda *_: 1 / 0, "divided by 0"),
        (lambda *_: exit(), "stopped with an error"),
        (lambda *_: print("here"), "prints, but returns nothing"),
        (lambda *_: np.ones(5), "Your result is 5 numbers"),
        (lambda theta, x, y, *alpha: np.nan * (theta if alpha else 1), "holds nan"),
        (lambda theta, x, y, *alpha: 1e300 + (theta if alpha else 1), "a vast number"),
        (endless, "far more work"),
        (3.5, "not a function"),
        (np.ones(2), "not a function"),
    ],
)
def test_trouble_is_told_in_the_checkers_words_and_the_figure_lives_on(figure, function, words):
    explorer = figure(function)
    assert words in explorer.caption
    slider = explorer.controls.get("θ₁") or explorer.controls["start θ₁"]
    slider.value += 1
    assert words in explorer.caption


def test_a_loop_that_only_later_turns_endless_is_stopped():
    def stuck(theta, x, y, alpha):
        while theta[0] > 45:
            alpha /= 1
        return step(theta, x, y, alpha)

    assert "far more work" in cu.explore.descent(HOUSES, 0.2, step=stuck).caption


def shrink(theta):
    while theta[0] > 45:
        theta / 2
    return theta


def test_so_is_one_in_a_helper_that_the_first_steps_never_reach():
    def stuck(theta, x, y, alpha):
        return step(shrink(theta) if theta[0] > 45 else theta, x, y, alpha)

    assert "far more work" in cu.explore.descent(HOUSES, 0.2, step=stuck).caption


def test_a_step_that_blows_up_at_once_is_not_praised():
    assert (
        "leaves ours at step 1" in cu.explore.descent(HOUSES, step=lambda t, *_: t + 1e70).caption
    )
    assert "differs" in cu.explore.cost_curve(HOUSES, cost=lambda *_: 1e70).caption


def test_steps_may_be_written_as_a_float():
    assert "lies on ours" in cu.explore.descent(HOUSES, steps=1e2, step=step).caption


def test_trouble_on_the_way_keeps_the_path_so_far():
    def fragile(theta, x, y, alpha):
        assert theta[0] < 45
        return step(theta, x, y, alpha)

    explorer = cu.explore.descent(HOUSES, 0.2, step=fragile)
    assert "step 2 " in explorer.caption and "assert theta[0] < 45" in explorer.caption


def test_the_selection_fits_the_ticked_features():
    data = cu.load("houses", x=["area", "bedrooms", "age"])
    training, validation = data.split(40)
    explorer = cu.explore.selection(training, validation)
    explorer.controls["area (1000 sq ft)"].value = False
    explorer.controls["age (years)"].value = True
    line = np.polyfit(training.x[:, 2], training.y, 1)
    left, right = explorer.figure.axes
    for part, cloud, bar in zip(
        [training, validation], left.lines[2::2], right.patches, strict=True
    ):
        h = np.polyval(line, part.x[:, 2])
        miss = np.sqrt(np.mean((h - part.y) ** 2))
        assert cloud.get_xydata()[::3] == pytest.approx(np.c_[h, part.y])
        assert bar.get_height() == pytest.approx(miss)
        assert f"RMSE = {miss:.3g}   R² = {1 - miss**2 / part.y.var():.2f}" in explorer.caption
