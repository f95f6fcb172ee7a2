"""Each change that a lecture invites the reader to make works."""

import nbformat
import pytest

from course_utils.launcher.copies import lectures


def run(number, changes, skipped="cu.explore."):
    """Run a lecture's code with some text replaced, and return its variables."""
    cells = nbformat.read(lectures()[number - 1], as_version=4).cells
    code = "\n".join(
        c.source for c in cells if c.cell_type == "code" and not c.source.startswith(skipped)
    )
    for old, new in changes.items():
        assert code.count(old) == 1
        code = code.replace(old, new)
    variables = {}
    exec(code, variables)
    return variables


def test_a_line_of_your_own():
    assert run(1, {"my_theta = [80, 65]": "my_theta = [-12.5, 120]"})["my_theta"] == [-12.5, 120]


@pytest.mark.parametrize("seed", [1, 2, 3, 42])
def test_other_seeds_raise_no_warning(seed, capsys):
    run(9, {"seed = 0": f"seed = {seed}"}, skipped="cu.plots.")
    assert ("too few different engine sizes" in capsys.readouterr().out) == (seed == 2)


@pytest.mark.parametrize("rate", [0.6, 100])
def test_a_racer_may_blow_up(rate, capsys):
    run(11, {"(houses, 0.1, 200, start),": f"(houses, {rate}, 200, start),"}, skipped="cu.plots.")
    assert "Batch       blew up at step" in capsys.readouterr().out


@pytest.mark.parametrize("degree", [2, 5])
@pytest.mark.parametrize("x", ['"area_sqft"', '["area_sqft", "age_years"]'])
def test_the_project_with_powers_and_unscaled_descent(x, degree):
    changes = {
        '["area_sqft", "age_years"]': x,
        "degree = 1": f"degree = {degree}",
        "one.scaled()": "one",
    }
    variables = run(12, changes, skipped="cu.plots.")
    assert variables["misses"].std() < 0.7 * variables["data"].y.std()
