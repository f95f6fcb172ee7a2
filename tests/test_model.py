"""The mathematics, against exact fractions and finite differences."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, strategies as st

import course_utils as cu

small = st.integers(-50, 50)


@st.composite
def problems(draw):
    n, intercept = draw(st.integers(1, 3)), draw(st.booleans())
    rows = draw(st.lists(st.tuples(*[small] * (n + 1)), min_size=1, max_size=9))
    theta = draw(st.tuples(*[small] * (n + intercept)))
    X, y = [(1,) * intercept + row[:-1] for row in rows], [row[-1] for row in rows]
    return cu.Dataset([row[:-1] for row in rows], y, intercept), X, y, theta


def exact_errors(X, y, theta):
    return [sum(Fraction(t) * v for t, v in zip(theta, row)) - target for row, target in zip(X, y)]


@given(problems())
def test_hypothesis_cost_and_gradient_match_exact_fractions(problem):
    data, X, y, theta = problem
    errors = exact_errors(X, y, theta)
    slopes = [float(sum(e * v for e, v in zip(errors, column)) / len(y)) for column in zip(*X)]
    assert cu.hypothesis(theta, data) == pytest.approx([float(e + t) for e, t in zip(errors, y)])
    assert cu.cost(theta, data) == pytest.approx(float(sum(e * e for e in errors) / (2 * len(y))))
    assert cu.gradient(theta, data) == pytest.approx(slopes, abs=1e-8)


@given(problems())
def test_gradient_matches_finite_differences(problem):
    data, _, _, theta = problem
    nudges = np.eye(data.parameters) / 8
    measured = 4 * (cu.cost(theta + nudges, data) - cu.cost(theta - nudges, data))
    assert cu.gradient(theta, data) == pytest.approx(measured, abs=1e-6)


@given(problems())
@pytest.mark.filterwarnings("ignore:The features are redundant")
def test_normal_equation_levels_the_exact_gradient(problem):
    data, X, y, _ = problem
    errors = exact_errors(X, y, cu.normal_equation(data))
    assert all(abs(sum(e * v for e, v in zip(errors, column))) < 1e-6 for column in zip(*X))


@given(problems())
def test_limit_is_two_over_the_largest_eigenvalue(problem):
    data, X, _, _ = problem
    assume(np.any(X))
    largest = np.linalg.eigvalsh(np.transpose(X) @ X / len(X))[-1]
    assert cu.max_learning_rate(data) == pytest.approx(2 / largest)


def test_rows_beyond_one_block_all_count():
    x, y = np.random.default_rng(0).normal(size=(2, 20_001))
    assert cu.cost([1, 2], cu.Dataset(x, y)) == pytest.approx(np.mean((1 + 2 * x - y) ** 2) / 2)


def test_shapes_of_theta():
    slope_only, line = cu.Dataset([1, 2, 3], [1, 2, 3], False), cu.Dataset([1, 2, 3], [1, 2, 3])
    assert cu.cost(0.5, slope_only) == pytest.approx(7 / 12)
    assert cu.cost([0.5, 2], slope_only) == pytest.approx([7 / 12, 7 / 3])
    assert cu.gradient([0.5, 2], slope_only) == pytest.approx([-7 / 3, 14 / 3])
    assert cu.cost([[2], [1]], line) == pytest.approx(2)
    assert cu.cost(np.zeros((4, 5, 2)), line).shape == (4, 5)
    assert cu.gradient(np.zeros((4, 5, 2)), line).shape == (4, 5, 2)


@pytest.mark.parametrize(
    ("theta", "x", "expected"),
    [
        ([1, 2], 3, 7),
        ([1, 2], [3, 4], [7, 9]),
        ([[1], [2]], [[3], [4]], [7, 9]),
        (2, [3, 4], [6, 8]),
        ([1, 2, 3], [10, 100], 321),
        ([1, 2, 3], [[10, 100], [0, 1]], [321, 4]),
    ],
)
def test_hypothesis_on_new_inputs(theta, x, expected):
    assert cu.hypothesis(theta, x).tolist() == expected


def test_perfect_fit_costs_exactly_nothing():
    x = np.linspace(0.1, 7, 50)
    assert cu.cost([0.3, 0.7], cu.Dataset(x, 0.3 + 0.7 * x)) == 0


def test_large_integers_do_not_overflow():
    x = np.array([2_000_000_000, 2_100_000_000], dtype=np.int32)
    assert cu.cost([0, 1], cu.Dataset(x, [0, 0])) == pytest.approx((4e18 + 4.41e18) / 4)


def test_ill_conditioned_polynomial_keeps_its_digits():
    x = np.arange(21.0)
    data = cu.Dataset(x, sum(x**k for k in range(6))).polynomial(5)
    assert cu.normal_equation(data) == pytest.approx(np.ones(6), rel=1e-7)


def test_redundant_features_are_named_and_a_constant_gets_zero():
    x = np.random.default_rng(1).normal(5, 1, 30_000)
    columns = np.c_[x, 1.8 * x + 32, np.full(len(x), 0.1)]
    data = cu.Dataset(columns, 3 * x, x_names=["celsius", "fahrenheit", "constant"])
    with pytest.warns(UserWarning, match="redundant: fahrenheit, constant"):
        theta = cu.normal_equation(data)
    assert theta[3] == 0 and abs(theta).max() < 100
    assert cu.hypothesis(theta, data) == pytest.approx(3 * x)
    assert cu.condition_number(data) == np.inf


def test_centring_does_not_hide_redundancy():
    houses = cu.load("houses")
    with pytest.warns(UserWarning, match="redundant"):
        theta = cu.normal_equation(cu.Dataset(np.c_[houses.x + 2000, houses.x], houses.y).scaled())
    assert abs(theta).max() < 200


def test_powers_of_years_are_not_called_redundant_or_perfect():
    data = cu.Dataset(np.arange(2000, 2021), np.sin(np.arange(21) / 3)).polynomial(6)
    with pytest.warns(UserWarning, match="Centre x first"):
        assert cu.cost(cu.normal_equation(data), data) > 1e-6
