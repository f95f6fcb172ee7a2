"""The course against scikit-learn, which shares no code with it."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

import course_utils as cu
from course_utils.exercises import EXERCISES
from tests.test_layers import SOURCES

FULL, CARS = cu.load("houses", x=["area", "bedrooms", "age"]), cu.load("cars")


def test_the_fit_and_its_cost():
    model, theta = LinearRegression().fit(FULL.x, FULL.y), cu.normal_equation(FULL)
    assert theta == pytest.approx([model.intercept_, *model.coef_])
    assert 2 * cu.cost(theta, FULL) == pytest.approx(
        mean_squared_error(FULL.y, model.predict(FULL.x))
    )


def test_a_recipe_predicts_as_a_pipeline_does():
    training, test = CARS.split(30)
    ours = training.scaled().polynomial(4).scaled()
    theirs = make_pipeline(StandardScaler(), PolynomialFeatures(4), LinearRegression())
    expected = theirs.fit(training.columns, training.y).predict(test.columns)
    assert ours.predict(cu.normal_equation(ours), test.x) == pytest.approx(expected)


PEERS = {
    "r_squared": r2_score,
    "matrix_cost": lambda theta, X, y: mean_squared_error(y, X @ theta) / 2,
    "standardize": StandardScaler().fit_transform,
    "one_hot": lambda labels, kinds: OneHotEncoder(
        categories=[kinds], drop="first", sparse_output=False
    ).fit_transform(labels[:, None].astype(object)),
}


@pytest.mark.parametrize("name", PEERS)
def test_the_checkers_right_answers(name):
    for arguments, right in EXERCISES[name].cases:
        assert np.squeeze(PEERS[name](*arguments)) == pytest.approx(right)


def test_a_real_pipeline_is_translated_to_the_original_units():
    scaler, line = make_pipeline(StandardScaler(), LinearRegression()).fit(FULL.x, FULL.y)
    fit = line.intercept_, line.coef_, scaler.mean_, scaler.scale_
    assert EXERCISES["theta_from_fit"].result(fit) == pytest.approx(cu.normal_equation(FULL))


def test_the_library_may_not_do_the_exercise():
    assert cu.check("r_squared", lambda y, h: r2_score(y, h)).mistake == "skips-the-task"


def test_the_package_does_not_import_it():
    assert not any("sklearn" in source for source in SOURCES.values())
