"""A wrong solution drawn beside the right one."""

from collections.abc import Callable
from typing import Any

import numpy as np

import course_utils as cu

from ..inputs import Array
from .attempt import as_array, attempt

Function = Callable[..., Any]

X, Y = np.array([0.0, 1, 2, 3]), np.array([2.0, 2, 5, 5])
START, ALPHA, STEPS = np.array([-2.0, 0]), 0.25, 12


def _collect(compute: Callable[[], list[Any]], shape: tuple[int, ...]) -> Array | None:
    """The learner's values, if they arrive in time and can be drawn."""
    values = attempt(compute, []).value
    return values if values is not None and values.shape == shape else None


def cost_curves(cost: Function) -> Any:
    slopes = np.linspace(-1, 3, 41)
    thetas = np.column_stack([np.ones_like(slopes), slopes])
    yours = _collect(lambda: [cost(t.copy(), X.copy(), Y.copy()) for t in thetas], slopes.shape)
    if yours is None:
        return None
    both = {"right": cu.cost(thetas, cu.Dataset(X, Y)), "yours": yours}
    return cu.plots.curves(slopes, both, "slope θ₁ (with θ₀ = 1)", "cost J")


def step_paths(step: Function) -> Any:
    def walk() -> list[Any]:
        thetas = [START]
        for _ in range(STEPS):
            thetas.append(np.array(as_array(step(thetas[-1].copy(), X.copy(), Y.copy(), ALPHA))))
        return thetas

    return _paths(walk)


def descent_paths(descend: Function) -> Any:
    counts = range(1, STEPS + 1)
    return _paths(
        lambda: [START, *(descend(START.copy(), X.copy(), Y.copy(), ALPHA, k) for k in counts)]
    )


def _paths(walk: Callable[[], list[Any]]) -> Any:
    yours = _collect(walk, (STEPS + 1, 2))
    if yours is None:
        return None
    data = cu.Dataset(X, Y)
    right = cu.gradient_descent(data, ALPHA, STEPS, START).thetas
    return cu.plots.paths(data, {"right": right, "yours": yours[(abs(yours) < 1e100).all(axis=1)]})
