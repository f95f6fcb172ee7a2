import copy
import subprocess
import sys

import numpy as np
import pytest

import course_utils as cu
from course_utils.text.sentences import TRANSLATIONS

HOUSES, CARS = cu.load("houses"), cu.load("cars")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: cu.Dataset([1, 2, 3], [1, 2]), "3 rows but y has 2"),
        (lambda: cu.Dataset([[1, 2, 3], [4, 5, 6]], [1, 2, 3]), r"x\.T"),
        (lambda: cu.Dataset([1, np.nan], [1, 2]), r"x\[1\] is missing"),
        (lambda: cu.Dataset([1, 2], [None, 2]), r"y\[0\] is missing"),
        (lambda: cu.Dataset(np.ma.array([1, 2], mask=[0, 1]), [1, 2]), "missing"),
        (lambda: cu.Dataset([1, 2], [1, np.inf]), "infinite"),
        (lambda: cu.Dataset([1, 1e200], [1, 2]), "too large"),
        (lambda: cu.Dataset([1, "two"], [1, 2]), "text .*two"),
        (lambda: cu.Dataset([1j, 2], [1, 2]), "plain numbers"),
        (lambda: cu.Dataset(np.arange(2).astype("M8[D]"), [1, 2]), "plain numbers"),
        (lambda: cu.Dataset([[1, 2], [3]], [1, 2]), "different lengths"),
        (lambda: cu.Dataset([], []), "no rows"),
        (lambda: cu.cost([1, 2, 3], HOUSES), "needs 2 values"),
        (lambda: cu.cost([1, 2], [1, 2]), r"cu\.Dataset\(x, y\)"),
        (lambda: cu.hypothesis([1, 2, 3], [1, 2, 3, 4]), "needs 2 values"),
        (lambda: cu.gradient_descent(HOUSES, alpha=0), "greater than 0"),
        (lambda: cu.sweep(HOUSES, [0.1, -1]), "greater than 0"),
        (lambda: cu.gradient_descent(HOUSES, steps=10**10), "too much memory"),
        (lambda: cu.gradient_descent(HOUSES, steps=2.5), "whole number"),
        (lambda: cu.gradient_descent(HOUSES, start=[1]), "start needs 2"),
        (lambda: cu.gradient_descent(HOUSES, method="sgd"), "batch_size"),
        (lambda: cu.load("boats"), "houses, cars"),
        (lambda: cu.load("houses", x="colour"), "area, bedrooms, age"),
        (lambda: HOUSES.scaled("max"), "range"),
        (lambda: HOUSES.split(113), "empty"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_columns_and_lists_are_flattened_to_floats():
    data = cu.Dataset([[1], [2]], np.array([[3], [4]]))
    assert (data.x.shape, data.y.shape, data.x.dtype) == ((2,), (2,), np.float64)


def test_a_dataset_cannot_go_stale():
    y = np.array([1.0, 2.0])
    data = cu.Dataset([1, 2], y)
    y[0] = 9
    assert data.y[0] == 1
    with pytest.raises(ValueError, match="read-only"):
        copy.deepcopy(data).x[0] = 9
    with pytest.raises(AttributeError, match="make a new one"):
        data.y = y


def test_scaling():
    data = cu.load("houses", x=["area", "age"])
    assert data.scaled().x.mean(axis=0) == pytest.approx([0, 0])
    assert data.scaled().x.std(axis=0) == pytest.approx([1, 1])
    assert np.ptp(data.scaled("range").x, axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize(
    "model",
    [
        CARS.polynomial(3),
        CARS.polynomial(3).scaled("range"),
        CARS.scaled().polynomial(3),
        CARS.scaled("range").polynomial(3).scaled(),
    ],
)
def test_every_recipe_gives_numpys_cubic(model):
    theta, cubic = cu.normal_equation(model), np.polyfit(CARS.x, CARS.y, 3)
    assert model.original_theta(theta) == pytest.approx(cubic[::-1])
    assert model.predict(theta, [1, 4.5]) == pytest.approx(np.polyval(cubic, [1, 4.5]))


@pytest.mark.parametrize("intercept", [True, False])
def test_original_theta_with_several_features(intercept):
    houses = cu.load("houses", x=["area", "age"])
    data = cu.Dataset(houses.x, houses.y, intercept)
    model = data.scaled().polynomial(2).scaled()
    exact = np.linalg.lstsq(data.polynomial(2).X, data.y)[0]
    assert model.original_theta(cu.normal_equation(model)) == pytest.approx(exact)


def test_without_an_intercept_features_are_divided_but_not_centred():
    data = cu.Dataset([3000, -4000], [1, 2], intercept=False)
    assert data.scaled().x == pytest.approx(np.array([3, -4]) / np.sqrt(12.5))
    assert data.scaled("range").x == pytest.approx([0.75, -1])


@pytest.mark.parametrize("wording", ["scaled {name}", "{name}, scaled"])
def test_a_name_says_scaled_once_in_any_word_order(wording, monkeypatch):
    monkeypatch.setitem(TRANSLATIONS, "scaled {name}", wording)
    twice = cu.Dataset([1, 2, 4], [1, 2, 3]).scaled().scaled("range")
    assert twice.x_names == (wording.format(name="x"),)


def test_constant_column_is_zeroed_and_explained():
    scaled = cu.Dataset([[1, 0.3], [2, 0.1 + 0.2], [4, 0.3]], [1, 2, 3]).scaled()
    assert not scaled.x[:, 1].any()
    assert "x₂ is the same in every row" in repr(scaled)
    assert scaled.original_theta([1, 1, 1])[2] == 0


def test_split_is_seeded_complete_and_does_not_leak():
    data = cu.Dataset(np.arange(50) ** 2, np.arange(50))
    training, test = data.scaled().split(20, seed=4)
    assert sorted([*training.y, *test.y]) == list(range(50))
    assert training.y.tolist() == data.split(0.4, seed=4)[0].y.tolist()
    assert training.y.tolist() != data.split(20, seed=5)[0].y.tolist()
    assert np.ptp(data.scaled("range").split(20)[0].x) == pytest.approx(1)
    seen = training.y**2
    assert test.x == pytest.approx((test.y**2 - seen.mean()) / seen.std())


def test_the_mathematics_imports_numpy_alone():
    code = (
        "import sys, course_utils; print({'matplotlib', 'pandas', 'ipywidgets'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
