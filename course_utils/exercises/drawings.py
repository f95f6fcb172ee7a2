"""A wrong solution drawn beside the right one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..dataset import Dataset
from ..descent import gradient_descent
from ..model import cost
from ..numerics.inputs import Array
from .attempt import Attempt
from .exercise import Part

X, Y = np.array([0.0, 1, 2, 3]), np.array([2.0, 2, 5, 5])
START, ALPHA, STEPS = np.array([-2.0, 0]), 0.25, 12


def _drawable(function: Part, shape: tuple[int, ...], theta: Array, *more: Any) -> Array | None:
    value = Attempt(function, [theta, X, Y, *more]).value
    return (
        value if value is not None and value.shape == shape and abs(value).max() < 1e100 else None
    )


def cost_curves(function: Part) -> Any:
    from ..plots import curves  # matplotlib is slow to import

    thetas = np.column_stack([np.ones(41), np.linspace(-1, 3, 41)])
    yours: Any = [_drawable(function, (), theta) for theta in thetas]
    if any(J is None for J in yours):
        return None
    both = {"right": cost(thetas, Dataset(X, Y)), "yours": yours}
    return curves(thetas[:, 1], both, "slope θ₁ (with θ₀ = 1)", "cost J")


def step_paths(step: Part) -> Any:
    return _paths(lambda path: _drawable(step, (2,), path[-1], ALPHA))


def descent_paths(descend: Part) -> Any:
    return _paths(lambda path: _drawable(descend, (2,), START, ALPHA, len(path)))


def _paths(next_theta: Callable[[list[Array]], Array | None]) -> Any:
    from ..plots import paths

    data, yours = Dataset(X, Y), [START]
    while len(yours) <= STEPS and (theta := next_theta(yours)) is not None:
        yours.append(theta)
    both = {"right": gradient_descent(data, ALPHA, STEPS, START).thetas, "yours": np.array(yours)}
    return paths(data, both) if len(yours) > 1 else None
