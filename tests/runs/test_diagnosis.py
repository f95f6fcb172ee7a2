"""Verdicts, and whether the advice works when it is followed."""

import numpy as np
import pytest

import course_utils as cu
from course_utils.runs.convergence import steps_needed
from course_utils.text.printing import number

HOUSES = cu.load("houses")
SQUARE_FEET = cu.Dataset(1000 * HOUSES.x, HOUSES.y)


@pytest.mark.parametrize(
    ("data", "settings", "kind", "words"),
    [
        (HOUSES, (0.1, 1500), "converged", "at the minimum"),
        (HOUSES, (0.1, 100), "on its way", "1,102 steps"),
        (HOUSES, (0.001, 100), "alpha too small", "Try α = 0.47"),
        (HOUSES, (0.45, 100), "overshooting", "but converging"),
        (HOUSES, (0.4907, 100), "overshooting", "hardly shrinks"),
        (HOUSES, (0.5, 20, [150, 28]), "diverging", "0.4908. J has not turned upward yet"),
        (HOUSES, (0.1, 1500, None, 1.0), "stopped early", "tolerance"),
        (SQUARE_FEET, (3e-7, 100), "narrow valley", "data.scaled()"),
        (cu.load("cars").polynomial(4).scaled(), (0.1, 100), "narrow valley", "will not cure"),
    ],
)
def test_verdict(data, settings, kind, words):
    diagnosis = cu.gradient_descent(data, *settings).diagnosis
    assert diagnosis.kind == kind and words in diagnosis.message


@pytest.mark.parametrize(("share", "kind"), [(0.98, "on its way"), (1.02, "overshooting")])
def test_overshooting_begins_where_a_step_crosses_the_valley(share, kind):
    steepest = np.linalg.eigvalsh(HOUSES.X.T @ HOUSES.X / HOUSES.m)[-1]
    assert cu.gradient_descent(HOUSES, share / steepest, 20).diagnosis.kind == kind


def random_problem(seed):
    random = np.random.default_rng(seed)
    n = random.integers(1, 4)
    x = (random.normal(size=(30, n)) + random.normal(0, 2, n)) * 10 ** random.uniform(-1.5, 2, n)
    y = x @ random.normal(size=n) + random.normal(5, 3, 30)
    return cu.Dataset(x, y * 10 ** random.uniform(-6, 6)), random


@pytest.mark.parametrize("seed", range(80))
def test_following_the_advice_converges(seed):
    data, random = random_problem(seed)
    alpha = cu.max_learning_rate(data) * random.choice([0.001, 0.2, 0.7, 0.9999, 1.01, 5])
    advice = cu.gradient_descent(data, alpha, 3).diagnosis
    retry = cu.gradient_descent(data.scaled() if advice.scale else data, advice.alpha, advice.steps)
    assert retry.converged, advice


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("batch_size", [None, 4])
@pytest.mark.parametrize("method", ["plain", "momentum", "adam"])
def test_advice_for_any_method_does_what_it_promises(method, batch_size, seed):
    data, random = random_problem(seed + 100)
    settings = {
        "method": method,
        "batch_size": batch_size,
        "beta": random.choice([0.5, 0.9]),
        "seed": seed,
    }
    run = cu.gradient_descent(data, 10 ** random.uniform(-6, 1), 30, **settings)
    advice = run.diagnosis
    retry = cu.gradient_descent(
        data.scaled() if advice.scale else data, advice.alpha, advice.steps, **settings
    )
    assert not retry.diverged
    if "brought J down" in advice.message:
        assert batch_size and retry.costs[-1] < run.costs[-1]
        assert number(retry.costs[-1], 5) in advice.message
    else:
        assert retry.converged, advice


@pytest.mark.parametrize(("degree", "cure"), [(3, "Centre x"), (10, "lower the degree")])
def test_centring_is_offered_only_where_it_cures(degree, cure):
    data = cu.Dataset(np.linspace(2, 3, 30), np.sin(np.arange(30)))
    assert cure in cu.gradient_descent(data.polynomial(degree), 0.1, 9).diagnosis.message
    centred = cu.gradient_descent(data.scaled().polynomial(degree).scaled(), 0.05, 9).diagnosis
    assert (centred.kind != "narrow valley") == (cure == "Centre x")


@pytest.mark.parametrize("seed", range(20))
def test_the_forecast_is_exact(seed):
    data, random = random_problem(seed)
    data = data.scaled("range")
    alpha = cu.max_learning_rate(data) * random.uniform(0.05, 0.99)
    steps = int(steps_needed(data, alpha, np.zeros(data.parameters)).item())
    assert cu.gradient_descent(data, alpha, steps).converged
    assert not cu.gradient_descent(data, alpha, steps - 1).converged


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([-1, 0, 1, 2], [1, 0, 4, 3]),
        ([-1, 0, 1, 2], [1e6 + 1, 1e6, 1e6 + 4, 1e6 + 3]),  # a large offset
        ([-1, 0, 1, 2], [-1, 1, 3, 5]),  # a perfect fit
        ([-1, 0, 1, 2], [1, -1, -1, 1]),  # the best θ is 0
        ([-1, 0, 1, 2], [0, 0, 0, 0]),
        ([-1, 0, 1, 2], [7, 7, 7, 7]),
        ([[-1, -2], [0, 0], [1, 2], [2, 4]], [1, 0, 4, 3]),  # redundant
    ],
)
def test_converged_means_at_the_minimum_in_any_unit(x, y, unit):
    data = cu.Dataset(x, unit * np.array(y))
    near = np.linalg.lstsq(data.X, data.y)[0] + 0.1 * unit
    assert cu.gradient_descent(data, 0.1, 1000, near).converged
    assert not cu.gradient_descent(data, 1e-9, 10, near).converged


def test_a_sweep_says_what_to_do():
    assert "α = 0.45 arrives first" in repr(cu.sweep(HOUSES, [0.1, 0.45, 0.49, 1]))
    assert "Every α is past the limit" in repr(cu.sweep(HOUSES, [1, 3]))
    assert "data.scaled()" in repr(cu.sweep(SQUARE_FEET, [1e-7, 1]))


def test_exactly_at_the_limit_is_not_past_it():
    run = cu.gradient_descent(HOUSES.scaled(), 2, 100)
    assert not run.diverged and "at the limit" in run.diagnosis.message


def test_advice_for_the_other_methods():
    assert cu.gradient_descent(HOUSES, 0.5, 300, batch_size=100).diverged
    assert not cu.gradient_descent(HOUSES, 0.1, 300, [77, 68], batch_size=1).diverged
    assert cu.gradient_descent(SQUARE_FEET, method="momentum").diagnosis.scale
    dollars = cu.Dataset(HOUSES.x, 1000 * HOUSES.y).scaled()
    advice = cu.gradient_descent(dollars, method="adam").diagnosis
    assert advice.kind == "alpha too small"
    assert cu.gradient_descent(dollars, advice.alpha, method="adam").converged


def test_mini_batches_diverge_before_they_blow_up():
    run = cu.gradient_descent(HOUSES, 0.6, 12, batch_size=100)
    assert run.diverged and not run.blew_up
