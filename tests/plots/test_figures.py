"""Still figures take their arguments as people write them."""

import numpy as np
import pytest

import course_utils as cu

HOUSES = cu.load("houses")
RUN = cu.gradient_descent(HOUSES, 0.1, 20)


@pytest.mark.parametrize(
    "plot",
    [
        lambda: cu.plots.cost_histories({0.25: RUN}),
        lambda: cu.plots.side_by_side({0.25: RUN}),
        lambda: cu.plots.paths(HOUSES, {0.25: RUN.thetas}),
        lambda: cu.plots.windows(HOUSES, {0.25: [[0, 9], [0, 9]]}),
        lambda: cu.plots.fit(HOUSES, {0.25: [1, 2]}),
        lambda: cu.plots.curves([1, 2], {0.25: [1, 2]}),
        lambda: cu.plots.cost_histories(cu.gradient_descent(HOUSES, a) for a in (0.1, 0.25)),
    ],
)
def test_a_number_serves_as_a_name(plot):
    assert plot().alt.endswith("0.25.")


def test_a_gap_in_a_curve_is_not_its_lowest_point():
    picture = cu.plots.curves([1, 2, 3], {"a": [3, np.nan, 1]}, mark_lowest=True)
    assert picture.figure.axes[0].lines[-1].get_xydata().tolist() == [[3, 1]]


def test_each_input_gets_its_prediction():
    picture = cu.plots.fit(HOUSES, [80, 65], predict_at=[1, 2])
    assert picture.alt.endswith("At 1 it predicts 145. At 2 it predicts 210.")


def test_bad_arguments_are_refused_in_words():
    with pytest.raises(ValueError, match="most must be a whole number"):
        cu.plots.features(HOUSES, 0)
    with pytest.raises(TypeError, match="Expected a Dataset"):
        cu.explore.selection(HOUSES, validation=(1, 2))
