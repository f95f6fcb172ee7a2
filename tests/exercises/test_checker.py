"""The checker, on solutions written as learners write them."""

import re
import sys
import time

import numpy as np
import pytest

import course_utils as cu
from course_utils.exercises import EXERCISES
from course_utils.exercises.drawings import ALPHA, START, STEPS, X, Y
from course_utils.exercises.exercise import agree

AREAS = np.array([1.0, 2, 3, 4])


def errors(theta, x, y):
    return theta[0] + theta[1] * x - y


def slopes(theta, x, y):
    return np.array([np.mean(errors(theta, x, y)), np.mean(errors(theta, x, y) * x)])


def sequential(theta, x, y, alpha):
    first = theta[0] - alpha * slopes(theta, x, y)[0]
    return first, theta[1] - alpha * slopes([first, theta[1]], x, y)[1]


def in_place(theta, x, y, alpha):
    theta -= alpha * slopes(theta, x, y)
    return theta


def like_x(theta, x):
    h = np.zeros_like(x)
    h[:] = theta[0] + theta[1] * x
    return h


def capped(theta, x, y, alpha, steps):
    for _ in range(min(steps, 100)):
        theta = theta - alpha * slopes(theta, x, y)
    return theta


def forward_difference(theta, x, y):
    here, *nudged = (np.mean(errors(t, x, y) ** 2) / 2 for t in theta + 1e-7 * np.eye(3, 2, -1))
    return (nudged - here) / 1e-7


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("hypothesis", lambda t, x: (t[0] + t[1] * value for value in x)),
        ("hypothesis", lambda t, x: np.c_[np.ones(len(x)), x] @ t.reshape(2, 1)),
        ("cost", lambda t, x, y: np.array([[np.linalg.norm(errors(t, x, y)) ** 2 / 2 / len(y)]])),
        ("gradient", forward_difference),
        ("gradient", lambda t, x, y: (slopes(t, x, y)[:1], slopes(t, x, y)[1])),
        ("standardize", lambda X: (X - X.mean(0)) / (X.std(0) + 1e-8)),
        ("normal_equation", lambda X, y: np.linalg.lstsq(X, y)[0]),
    ],
)
def test_right_however_it_is_spelled(name, function):
    feedback = cu.check(name, function)
    assert feedback.passed and feedback.mistake is None, feedback


@pytest.mark.parametrize(
    ("name", "function", "mistake"),
    [
        ("cost", lambda t, x, y: np.mean(errors(t, x, y) ** 2), "missing-half"),
        (
            "cost",
            lambda t, x, y: np.mean(errors(t[::-1], x, y) ** 2),
            "missing-half+swapped-parameters",
        ),
        ("cost", lambda t, x, y: 3.5 * np.mean(errors(t, x, y) ** 2), "constant-factor"),
        ("cost", lambda t, x, y: round(np.mean(errors(t, x, y) ** 2) / 2, 2), "rounded"),
        ("cost", lambda t, x, y: print(1), "prints-instead-of-returning"),
        ("cost", lambda t, x, y: None, "returns-nothing"),
        ("cost", lambda t, x, y: "2.08", "not-numbers"),
        ("cost", lambda t, x, y: np.outer(t[0] * x, y), "wrong-shape"),
        ("cost", lambda t, x: 0, "wrong-arguments"),
        ("cost", lambda t, x, y: np.cos(t @ t + x @ y), None),
        ("hypothesis", like_x, "fails-on-integers"),
        ("hypothesis", lambda t, x: [t[0] + t[1] * x[i] for i in x], "not-an-index"),
        ("hypothesis", lambda t, x: t[0] + t[1] * AREAS, "uses-notebook-data"),
        ("normal_equation", lambda X, y: [1, 1.4], "ignores-X-y"),
        ("step", sequential, "not-simultaneous"),
        ("step", in_place, "changes-its-input"),
        ("step", lambda t, x, y, a: t + a * slopes(t, x, y), "uphill or error-reversed"),
        ("step", lambda t, x, y, a: t - 0.1 * slopes(t, x, y), "ignores-alpha"),
        ("gradient_descent", capped, None),
        ("cost", lambda t, x, y: np.mean(errors(t, x, y)[:1000] ** 2) / 2, None),
        ("cost", lambda t, x, y: 0.5005 * np.mean(errors(t, x, y) ** 2), "constant-factor"),
        ("cost", lambda t, x, y: (np.matrix(errors(t, x, y)) ** 2).mean() / 2, "matrix-power"),
        ("gradient", lambda t, x, y: 2 * len(x) * slopes(t, x, y), "plain-sum-of-squares"),
        ("gradient", lambda t, x, y: slopes(t, x, 0 * y + y.mean()), "column-minus-row"),
        ("pick_alpha", lambda alphas, histories: alphas[-1], "last-alpha"),
        ("normal_equation", lambda X, y: np.linalg.lstsq(X, y), "returns-extra"),
        ("polynomial_features", lambda x, d: [x**k for k in range(1, d + 1)], "transposed"),
    ],
)
def test_wrong_solutions_get_the_right_name(name, function, mistake):
    feedback = cu.check(name, function)
    assert not feedback.passed and feedback.mistake == mistake, feedback
    assert "expected" in feedback.message
    assert ("does not recognise" in feedback.message) == (mistake is None)


def test_a_constant_factor_is_told_with_both_results():
    message = cu.check("hypothesis", lambda t, x: 8 * (t[0] + t[1] * x)).message
    right, yours = (float(n) for n in re.findall(r"(?:expected|yours): +\[([^,]+)", message))
    assert "always 8 times the right one" in message and yours == 8 * right != 0


def test_the_whole_path_in_place_of_its_end_is_named():
    def descend(theta, x, y, alpha, steps):
        path = [theta]
        for _ in range(steps):
            path.append(path[-1] - alpha * slopes(path[-1], x, y))
        return path

    assert cu.check("gradient_descent", descend).mistake == "returns-extra"


def test_only_a_column_gets_the_tip_about_its_shape():
    assert "tip" not in cu.check("gradient", slopes).message
    column = cu.check("gradient", lambda t, x, y: slopes(t, x, y)[:, None])
    assert column.passed and "shape (2, 1)" in column.message


def test_a_function_that_says_it_is_not_written_is_no_attempt():
    def cost(theta, x, y):
        raise NotImplementedError

    assert repr(cu.check("cost", cost)).startswith("✎ Not attempted yet")


@pytest.mark.parametrize(
    ("name", "words"), [("cost_by_hand", "one number"), ("product_by_hand", "a list of 3 numbers")]
)
def test_work_by_hand_is_told_how_many_numbers_it_needs(name, words):
    assert f"The answer is {words}," in cu.check(name, [5, 6]).message


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if e.is_by_hand])
def test_work_by_hand_names_each_slip_and_keeps_the_answer_secret(name):
    exercise = EXERCISES[name]
    [(probe, right)] = exercise.cases
    assert cu.check(name, right.round(2).tolist()).passed  # so no calculator is needed
    assert not cu.check(name, ...).attempted
    assert cu.check(name, "12 metres").mistake == "wrong-count"
    unknown = cu.check(name, right + 0.123)
    assert not unknown.passed and unknown.mistake is None and "expected" not in unknown.message
    for mistake in exercise.mistakes:
        assert mistake.name in cu.check(name, exercise.result(probe, [mistake])).mistake


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if e.planted])
def test_a_planted_bug_is_shown_but_not_given_away(name):
    exercise = EXERCISES[name]
    feedback = cu.check(name, lambda *probe: exercise.result(probe, [exercise.planted]))
    assert not feedback.passed and not feedback.attempted
    assert "expected" in feedback.message and exercise.planted.sentence not in feedback.message
    assert cu.check(name, exercise.solution).passed


@pytest.mark.parametrize(
    "name", [name for name, e in EXERCISES.items() if not (e.is_by_hand or e.planted)]
)
def test_the_probes_expose_every_known_mistake(name):
    exercise = EXERCISES[name]
    assert cu.check(name, lambda *probe: exercise.solution(*probe)).passed
    for mistake in exercise.mistakes:
        results = ((exercise.result(p, [mistake]), right) for p, right in exercise.cases)
        assert not all(agree(*pair) for pair in results), mistake.name
        feedback = cu.check(name, lambda *probe, m=mistake: exercise.result(probe, [m]))
        assert mistake.name in feedback.mistake, feedback


@pytest.mark.parametrize(
    ("name", "function", "mistake"),
    [
        ("cost", lambda t, x, y: cu.cost(t, cu.Dataset(x, y)), "skips-the-task"),
        (
            "step",
            lambda t, x, y, a: cu.gradient_descent(cu.Dataset(x, y), a, 1, t).theta,
            "skips-the-task",
        ),
        ("matvec", lambda A, v: [row @ v for row in A], "skips-the-task"),
        ("matvec", lambda A, v: A.dot(v), "skips-the-task"),
        ("matvec", np.matmul, "not-your-function"),
        ("gradient", np.gradient, "not-your-function"),
        ("hypothesis", cu.hypothesis, "not-your-function"),
    ],
)
def test_the_work_must_be_the_learners_own(name, function, mistake):
    feedback = cu.check(name, function)
    assert not feedback.passed and feedback.mistake == mistake


def test_a_forbidden_operator_is_seen_in_an_assignment_too():
    def matvec(A, v):
        product = np.array([v])
        product @= A.T
        return product[0]

    assert cu.check("matvec", matvec).mistake == "skips-the-task"


def test_an_exception_is_shown_with_the_learners_own_line():
    def normal_equation(X, y):
        return np.linalg.inv(X) @ y

    assert "return np.linalg.inv(X) @ y" in cu.check("normal_equation", normal_equation).message


def test_an_exception_in_a_helper_is_shown_with_the_helpers_line():
    def invert(A):
        return np.linalg.inv(A)

    message = cu.check("normal_equation", lambda X, y: invert(X) @ y).message
    line = invert.__code__.co_firstlineno + 1
    assert f"line {line}, in invert:\n    return np.linalg.inv(A)" in message


def swallows_everything(theta, x, y):
    caught = []
    while True:
        try:
            while True:
                errors(theta, x, y)
        except BaseException as error:
            caught.append(error)


def prints_for_ever(theta, x, y):
    while True:
        print("again")


def yields_for_ever(theta, x, y):
    while True:
        if cu.Dataset(x, y).m < 0:
            yield 1


ONE_LINE = {}
exec("def cost(theta, x, y):\n    while True: pass", ONE_LINE)


@pytest.mark.parametrize(
    "function", [swallows_everything, prints_for_ever, yields_for_ever, ONE_LINE["cost"]]
)
def test_an_endless_loop_is_stopped_and_a_debugger_is_put_back(function):
    def debugger(*_):
        return None

    earlier = sys.gettrace()
    sys.settrace(debugger)
    try:
        assert cu.check("cost", function).mistake == "never-finishes"
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(earlier)


def test_a_slow_start_is_no_endless_loop():
    naps = [1.6]

    def cost(theta, x, y):
        time.sleep(naps.pop() if naps else 0)
        return np.mean(errors(theta, x, y) ** 2) / 2

    assert cu.check("cost", cost).passed


def test_the_learner_can_interrupt():
    def cost(theta, x, y):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cu.check("cost", cost)


@pytest.mark.parametrize("m", [3, 47, 97, 20_640])
def test_a_fixed_m_is_recognised_whatever_its_value(m):
    def fixed(theta, x, y):
        return slopes(theta, x, y) * len(x) / m

    def descend(theta, x, y, alpha, steps=1):
        for _ in range(steps):
            theta = theta - alpha * fixed(theta, x, y)
        return theta

    for name, function in [("gradient", fixed), ("step", descend), ("gradient_descent", descend)]:
        assert f"You divide by {m:,} however" in cu.check(name, function).message
    cost = cu.check("cost", lambda t, x, y: np.sum(errors(t, x, y) ** 2) / (2 * m))
    assert cost.mistake == "m-is-fixed" and f"{2 * m:,}" in cost.message


class Hostile:
    def __array__(self, *args, **kwargs):
        raise RuntimeError("detach it first")

    def __repr__(self):
        raise SystemExit


class Symbol:
    def __float__(self):
        raise TypeError("Cannot convert expression to float")


@pytest.mark.parametrize(
    "returned",
    [
        Hostile(),
        Symbol(),
        {"J": 1},
        np.matrix([[1, 2], [3, 4]]),
        [],
        [[1], 2],
        10**400,
        1j,
        np.nan,
        int,
    ],
    ids=lambda value: type(value).__name__,
)
@pytest.mark.parametrize("name", ["cost", "step"])
def test_the_checker_survives_whatever_is_returned(name, returned):
    feedback = cu.check(name, lambda *_: returned)
    assert not feedback.passed and "<div" in feedback._repr_html_()


def test_the_smallest_failing_input_is_shown():
    def cost(theta, x, y):
        return np.mean(errors(theta, x, y)[:7] ** 2) / 2

    shown = cu.check("cost", cost).message.partition("x = [")[2].partition("]")[0]
    assert shown.count(",") == 7


def test_a_change_that_only_some_inputs_suffer_is_found():
    def cost(theta, x, y):
        order = x.argsort()  # the first input is in order already
        x[:], y[:] = x[order], y[order]
        return np.mean(errors(theta, x, y) ** 2) / 2

    feedback = cu.check("cost", cost)
    assert not feedback.passed and feedback.mistake == "changes-its-input"


@pytest.mark.parametrize("slip", [-1000, 1000])
def test_a_fault_beyond_the_entries_shown_is_pointed_out(slip):
    def hypothesis(theta, x):
        return theta[0] + theta[1] * x + slip * (np.arange(len(x)) == 10)

    message = cu.check("hypothesis", hypothesis).message.replace(",", "")
    at, right, yours = re.search(r"at \[(\d+)] expected (\S+) and yours is (\S+)", message).groups()
    assert at == "10" and float(yours) - float(right) == pytest.approx(slip, rel=0.01)


def test_a_changed_input_is_shown_as_it_was_and_as_it_became():
    def hypothesis(theta, x):
        h = theta[0] + theta[1] * x
        theta[:] = 99
        return h

    theta = list(EXERCISES["hypothesis"].probes[0][0])
    shown = f"theta afterwards\n  expected: {theta}\n  yours:    [99, 99]"
    assert cu.check("hypothesis", hypothesis).message.endswith(shown)


def test_the_bug_is_drawn_beside_the_right_answer():
    lines = cu.check("step", sequential).picture.figure.axes[0].lines
    paths = {line.get_label(): line.get_xydata() for line in lines}
    assert paths["yours"][1, 0] == pytest.approx(paths["right"][1, 0])
    assert paths["yours"][1, 1] < paths["right"][1, 1]

    feedback = cu.check("cost", lambda t, x, y: np.mean(errors(t, x, y) ** 2))
    right, yours = feedback.picture.figure.axes[0].lines
    assert yours.get_ydata() == pytest.approx(2 * right.get_ydata())
    assert "<img alt=" in feedback._repr_html_()


def test_a_wrong_descent_is_drawn_step_by_step():
    def timid(theta, x, y, alpha, steps):
        return capped(theta, x, y, alpha / 2, steps)

    lines = cu.check("gradient_descent", timid).picture.figure.axes[0].lines
    paths = {line.get_label(): line.get_xydata() for line in lines}
    for label, descend in [("right", capped), ("yours", timid)]:
        path = np.array([descend(START, X, Y, ALPHA, k) for k in (0, 1, 2, STEPS)])
        assert paths[label][[0, 1, 2, -1]] == pytest.approx(path)


def test_the_learners_text_stays_text():
    assert "<script>" not in cu.check("cost", lambda t, x, y: "<script>")._repr_html_()


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="hypothesis, cost"):
        cu.check("costs", errors)
    assert "without brackets" in cu.check("cost", np.ones(2)).message
