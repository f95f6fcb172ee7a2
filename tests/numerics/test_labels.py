"""Names, labels and shapes are used or refused, and never dropped in silence."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import course_utils as cu

TABLE = pd.DataFrame({"area": [1.0, 2, 3, 5], "age": [30.0, 5, 12, 8], "price": [9.0, 25, 31, 52]})
HOMES = cu.Dataset(TABLE[["area", "age"]], TABLE.price)


@pytest.mark.parametrize("y", [TABLE.price[::-1], TABLE.price.set_axis([1, 2, 3, 4])])
@pytest.mark.parametrize("x", [TABLE.area, TABLE[["area", "age"]]])
def test_rows_with_other_labels_are_refused(x, y):
    with pytest.raises(ValueError, match="index labels"):
        cu.Dataset(x, y)
    assert cu.Dataset(x, y.to_numpy()).y.tolist() == y.tolist()


@pytest.mark.parametrize("data", [HOMES, HOMES.scaled(), cu.load("houses", x=["area", "age"])])
def test_new_inputs_go_by_their_names(data):
    new = pd.DataFrame({"street": ["Elm"], "Age": [30], "area": [2.0]})
    expected = data.predict([1, 2, 3], [2, 30])
    assert data.predict([1, 2, 3], new) == pytest.approx([expected])
    assert data.predict([1, 2, 3], new.iloc[0]) == pytest.approx(expected)
    with pytest.raises(ValueError, match="not rooms, area. Rename them"):
        data.predict([1, 2, 3], pd.DataFrame({"rooms": [3], "area": [2]}))


def test_without_names_on_either_side_the_order_counts():
    assert HOMES.predict([0, 1, 10], pd.DataFrame([[2, 3]])) == [32]
    assert cu.Dataset(HOMES.x, HOMES.y).predict([0, 1, 10], pd.DataFrame({"b": [2], "a": [3]})) == [
        32
    ]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("area", "age"), (["area", "age"], ["age", "area"]), ("area", ["area", "age"])],
)
def test_statistics_are_not_applied_to_other_features(ours, theirs):
    with pytest.raises(ValueError, match="same names, in the same order"):
        cu.load("houses", ours).scaled().apply_to(cu.load("houses", theirs))


def test_other_rows_get_the_training_intercept():
    training = cu.Dataset([1, 2], [2, 4], intercept=False).scaled()
    other = training.apply_to(cu.Dataset([3], [6]))
    assert cu.cost(cu.normal_equation(training), other) == pytest.approx(0)


@pytest.mark.parametrize("shape", [(3,), (3, 1), (1, 3), (4, 3)])
def test_a_gradient_has_the_shape_of_its_theta(shape):
    slopes = cu.gradient(np.ones(shape), HOMES)
    assert slopes.shape == shape
    assert slopes.ravel()[:3] == pytest.approx(HOMES.X.T @ (HOMES.X.sum(axis=1) - HOMES.y) / 4)


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_a_column_of_ones_is_not_added_twice(order):
    X = np.c_[np.ones(4), TABLE.area][:, order]
    with pytest.raises(ValueError, match="column of ones.*intercept=False"):
        cu.Dataset(X, TABLE.price)
    assert cu.Dataset(X, TABLE.price, intercept=False).parameters == 2


def test_a_split_may_leave_only_ones_in_a_column():
    data = cu.Dataset(np.c_[np.arange(9), np.arange(9) > 0], np.arange(9))
    assert any(part.x[:, 1].all() for part in data.scaled().raw.split(4))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))]
)
def test_a_copy_is_read_only_too(clone):
    original = HOMES.scaled()
    J = cu.cost([1, 2, 3], original)
    data = clone(original)
    assert not any(a.flags.writeable for a in (data.x, data.y, data.X, data.columns, data.raw.x))
    assert cu.cost([1, 2, 3], data) == pytest.approx(J) and data.x_names == original.x_names


def test_editing_a_result_leaves_the_run_alone():
    run = cu.gradient_descent(HOMES.scaled())
    run.theta[0] = cu.normal_equation(run.data)[0] = 0
    assert run.converged and run.theta[0] == pytest.approx(TABLE.price.mean())


@pytest.mark.parametrize("degree", range(1, 13))
def test_original_theta_is_right_or_refused(degree):
    years = np.arange(1980, 2021)
    model = cu.Dataset(years, np.sin(years / 5)).scaled().polynomial(degree).scaled()
    theta = cu.normal_equation(model)
    if degree > 4:
        with pytest.raises(ValueError, match="digits.*predict"):
            model.original_theta(theta)
    else:
        curve = np.polyval(model.original_theta(theta)[::-1], years)
        assert curve == pytest.approx(model.predict(theta, years), abs=1e-4)


def test_redundant_features_are_named_among_many():
    x = np.random.default_rng(0).normal(size=(400, 150))
    x[:, 40], x[:, 149] = x[:, 3] - 2 * x[:, 7], x[:, 100] + 5
    with pytest.warns(UserWarning, match="leave out x₄₁, x₁₅₀.$"):
        cu.normal_equation(cu.Dataset(x, x[:, 0]))


def test_centring_is_not_offered_where_it_fails():
    x = np.linspace(1, 2, 200)
    with pytest.warns(UserWarning, match="leave out"):
        cu.normal_equation(cu.Dataset(x, np.sin(9 * x)).polynomial(60))
