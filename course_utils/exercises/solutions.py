"""The right solutions. Each keyword argument is a part that a known mistake may swap.

Later solutions call earlier ones and pass the parts down, so one mistake serves many exercises.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs import Array

Part = Callable[..., Any]


def hypothesis(theta: Array, x: Array, *, line: Part = lambda t, x: t[0] + t[1] * x) -> Array:
    return line(theta, x)


def _errors(theta: Array, x: Array, y: Array, error: Part | None = None, **parts: Part) -> Array:
    return error(theta, x, y) if error else hypothesis(theta, x, **parts) - y


def _average(terms: Array, divisor: float) -> Array:
    return terms.sum(axis=-1) / divisor


def cost(
    theta: Array,
    x: Array,
    y: Array,
    *,
    penalty: Part = np.square,
    average: Part = _average,
    divisor: Part = lambda m: 2 * m,
    **parts: Part,
) -> Array:
    return average(penalty(_errors(theta, x, y, **parts)), divisor(len(x)))


def best_slope(
    slopes: Array,
    x: Array,
    y: Array,
    *,
    choose: Part = lambda slopes, costs: slopes[costs.argmin()],
    **parts: Part,
) -> Array:
    return choose(slopes, cost_grid(np.zeros(1), slopes, x, y, **parts)[0])


def cost_grid(theta0s: Array, theta1s: Array, x: Array, y: Array, **parts: Part) -> Array:
    return np.array([[cost(np.array([a, b]), x, y, **parts) for b in theta1s] for a in theta0s])


def gradient(
    theta: Array,
    x: Array,
    y: Array,
    *,
    penalty: Part = lambda e: e,
    terms: Part = lambda e, x, y: [e, e * x],
    average: Part = _average,
    divisor: Part = lambda m: m,
    arrange: Part = lambda g: g,
    **parts: Part,
) -> Array:
    errors = penalty(_errors(theta, x, y, **parts))
    return arrange(average(np.array(terms(errors, x, y)), divisor(len(x))))


def step(
    theta: Array,
    x: Array,
    y: Array,
    alpha: float,
    *,
    move: Part = lambda theta, alpha, g: theta - alpha * g,
    order: Part = lambda theta, update: update(theta),
    **parts: Part,
) -> Array:
    return order(theta, lambda t: move(t, alpha, gradient(t, x, y, **parts)))


def repeat(theta: Array, advance: Part, steps: int) -> Array:
    for _ in range(steps):
        theta = advance(theta)
    return theta


def gradient_descent(
    theta: Array,
    x: Array,
    y: Array,
    alpha: float,
    steps: int,
    *,
    loop: Part = repeat,
    **parts: Part,
) -> Array:
    return loop(theta, lambda t: step(t, x, y, alpha, **parts), steps)


def pick_alpha(
    alphas: Array,
    histories: Array,
    *,
    is_safe: Part = lambda J: (np.diff(J) <= 0).all(axis=1),
    score: Part = lambda alphas, J: J[:, -1],
    report: Part = lambda alphas, J, i: alphas[i],
) -> Array:
    scores = np.where(is_safe(histories), score(alphas, histories), np.inf)
    return report(alphas, histories, scores.argmin())


def descend_until(
    theta: Array,
    x: Array,
    y: Array,
    alpha: float,
    epsilon: float,
    max_steps: int,
    *,
    stop: Part = lambda old, new, first, epsilon: abs(new - old) < epsilon,
    cap: Part = lambda max_steps: max_steps,
    at_stop: Part = lambda before, after: after,
    **parts: Part,
) -> Array:
    first = cost(theta, x, y)
    for _ in range(cap(max_steps)):
        before, theta = theta, step(theta, x, y, alpha, **parts)
        if stop(cost(before, x, y), cost(theta, x, y), first, epsilon):
            return at_stop(before, theta)
    return theta


def standardize(
    X: Array,
    *,
    centre: Part = lambda X: X.mean(axis=0),
    spread: Part = lambda X: X.std(axis=0),
    combine: Part = lambda X, mean, s: (X - mean) / s,
) -> Array:
    return combine(X, centre(X), spread(X))


def polynomial_features(
    x: Array,
    degree: int,
    *,
    powers: Part = lambda degree: range(1, degree + 1),
    column: Part = np.power,
) -> Array:
    return np.transpose([column(x, k) for k in powers(degree)])


def normal_equation(X: Array, y: Array, *, invert: Part = np.linalg.inv) -> Array:
    return invert(X.T @ X) @ X.T @ y


def momentum_step(
    theta: Array,
    velocity: Array,
    grad: Array,
    alpha: float,
    beta: float,
    *,
    remember: Part = lambda v, g, alpha, beta: beta * v + g,
    move: Part = lambda theta, alpha, old, new, g: theta - alpha * new,
    report: Part = lambda theta, old, new: (theta, new),
) -> Array:
    new = remember(velocity, grad, alpha, beta)
    return report(move(theta, alpha, velocity, new, grad), velocity, new)


def predict(
    theta: Array,
    x_new: Array,
    x_train: Array,
    *,
    rows: Part = lambda new, train: train,
    centre: Part = np.mean,
    spread: Part = np.std,
    combine: Part = lambda x, mean, s: (x - mean) / s,
    **parts: Part,
) -> Array:
    source = rows(x_new, x_train)
    return hypothesis(theta, combine(x_new, centre(source), spread(source)), **parts)


def matvec(A: Array, v: Array, *, add_up: Part = lambda products: products.sum(axis=1)) -> Array:
    return add_up(A * v)
