"""A wrong solution drawn beside the right one."""

from typing import Any

import numpy as np

from ..dataset import Dataset
from ..descent import gradient_descent
from ..model import cost
from ..text import say
from .attempt import Drive, costs_at, walk
from .exercise import Part

X, Y = np.array([0.0, 1, 2, 3]), np.array([2.0, 2, 5, 5])
DATA, START, ALPHA, STEPS = Dataset(X, Y), np.array([-2.0, 0]), 0.25, 12


def cost_curves(function: Part) -> Any:
    from ..plots import curves  # matplotlib is slow to import

    thetas = np.column_stack([np.ones(41), np.linspace(-1, 3, 41)])
    yours = costs_at(function, thetas, X, Y).results
    if len(yours) < len(thetas):
        return None
    both = {say("right"): cost(thetas, DATA), say("yours"): yours}
    return curves(thetas[:, 1], both, say("slope θ₁ (with θ₀ = 1)"), say("cost J"))


def step_paths(step: Part) -> Any:
    return _paths(walk(step, START, X, Y, ALPHA, STEPS))


def descent_paths(descend: Part) -> Any:
    """Its path is where it ends when it is asked for 1 step, for 2, and so on."""
    return _paths(Drive(descend, lambda done: (START, X, Y, ALPHA, len(done) + 1), STEPS, (2,)))


def _paths(yours: Drive) -> Any:
    from ..plots import paths

    right = gradient_descent(DATA, ALPHA, STEPS, START).thetas
    both = {say("right"): right, say("yours"): np.array([START, *yours.results])}
    return paths(DATA, both) if yours.results else None
