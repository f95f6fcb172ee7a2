"""The loop, against the textbook's and against steps worked by hand."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

import course_utils as cu

HOUSES = cu.load("houses")
SLOPE = cu.Dataset([2], [6], intercept=False)  # the gradient is 4θ − 12


@given(st.integers(0, 999), st.floats(0.01, 0.99), st.integers(0, 1100))
def test_matches_the_textbook_loop(seed, share, steps):
    random = np.random.default_rng(seed)
    x, y = random.normal(1, 2, (12, 1 + seed % 3)), random.normal(3, 5, 12)
    X, data = np.c_[np.ones(12), x], cu.Dataset(x, y)
    theta = random.normal(size=X.shape[1])
    run = cu.gradient_descent(data, share * cu.max_learning_rate(data), steps, theta)
    thetas, costs = [], []
    for _ in range(steps + 1):
        errors = X @ theta - y
        thetas.append(theta)
        costs.append(errors @ errors / 24)
        theta = theta - run.alpha * X.T @ errors / 12
    np.testing.assert_allclose(run.thetas, thetas, atol=1e-9)
    np.testing.assert_allclose(run.costs, costs)


def test_a_sweep_is_its_separate_runs():
    for run in cu.sweep(HOUSES, [0.01, 3, 0.3, 0.5], 700, [5, 5]):
        alone = cu.gradient_descent(HOUSES, run.alpha, 700, [5, 5])
        np.testing.assert_allclose(run.thetas, alone.thetas)


@pytest.mark.parametrize("alpha", [0.6, 1e3, 1e150, 1e308])
def test_blowing_up_stops_early_and_stays_finite(alpha):
    run = cu.gradient_descent(HOUSES, alpha)
    assert run.diverged and not run.converged and run.steps < 100
    assert np.isfinite(run.costs).all() and np.isfinite(run.thetas).all()
    assert "limit of 0.4908" in repr(run)


@pytest.mark.parametrize("tolerance", [10, 1e-3, 1e-7])
def test_tolerance_stops_at_the_first_small_change(tolerance):
    changes = abs(np.diff(cu.gradient_descent(HOUSES, 0.1, 5000, tolerance=tolerance).costs))
    assert changes[-1] < tolerance <= changes[:-1].min()


def test_momentum_by_hand():
    # v = −12, θ = 1.2; then v = −6 − 7.2, θ = 2.52; then v = −6.6 − 1.92, θ = 3.372
    run = cu.gradient_descent(SLOPE, 0.1, 3, method="momentum", beta=0.5)
    assert run.thetas.ravel() == pytest.approx([0, 1.2, 2.52, 3.372])


def test_adam_by_hand():
    mean = (0.9 * 0.1 * -12 + 0.1 * -8) / (1 - 0.9**2)
    square = (0.999 * 0.001 * 144 + 0.001 * 64) / (1 - 0.999**2)
    run = cu.gradient_descent(SLOPE, 1, 2, method="adam")
    assert run.thetas.ravel() == pytest.approx([0, 1, 1 - mean / square**0.5])


def test_mini_batches_use_each_real_row_once_a_pass():
    # With x = 1 and α = 1, a step lands on the mean of its batch, which names the rows in it.
    data = cu.Dataset(np.ones(6), 2 * 2.0 ** np.arange(6), intercept=False)
    sums = cu.gradient_descent(data, 1, 6, batch_size=2).thetas[1:, 0].round().astype(int)
    assert [total.bit_count() for total in sums.tolist()] == [2] * 6
    assert sums[:3].sum() == sums[3:].sum() == 63
    again, other = (cu.gradient_descent(data, 1, 6, batch_size=2, seed=s).thetas for s in (0, 1))
    assert again[1:, 0] == pytest.approx(sums) and (again != other).any()


def test_other_methods_are_not_held_to_the_batch_limit():
    assert cu.gradient_descent(HOUSES, 0.8, method="momentum").converged
    assert not cu.gradient_descent(HOUSES, 5, 50, method="adam").diverged
    assert "limit" not in repr(cu.gradient_descent(HOUSES, 0.5, 5, batch_size=8))
    past_its_own = cu.gradient_descent(HOUSES, 0.94, 3000, method="momentum")
    assert past_its_own.blew_up and "0.9326" in repr(past_its_own)
