"""Gradient descent, and sweeps over the learning rate."""

import numpy as np

from .dataset import Dataset
from .numerics.inputs import ArrayLike, as_numbers
from .runs.methods import Method
from .runs.recorder import Recorder
from .runs.run import Run, Sweep
from .text import refusal


@np.errstate(all="ignore")  # blowing up is a lesson, not an error
def gradient_descent(
    data: Dataset,
    alpha: float = 0.1,
    steps: int = 1500,
    start: ArrayLike | None = None,
    tolerance: float | None = None,
    *,
    method: str = "plain",
    beta: float = 0.9,
    batch_size: int | None = None,
    seed: int = 0,
) -> Run:
    """Repeat θ := θ − α·gradient, from `start` (zeros by default).

    With a `tolerance`, stop as soon as a step changes J by less than that. `method` may also be
    "momentum" or "adam", which remember past gradients with weight `beta`. With a `batch_size`,
    each step looks at that many rows only, shuffled by `seed`.
    """
    log = Recorder(data, [alpha], steps, start, Method(method, beta, batch_size, seed), tolerance)
    theta, gradient = log.start, log.gradient

    while log.record(theta):  # notes θ down, and says whether to go on
        theta = theta - log.alpha * gradient(theta)

    return log.finish(Run)[0]


def sweep(
    data: Dataset, alphas: ArrayLike, steps: int = 1500, start: ArrayLike | None = None
) -> Sweep:
    """One run of batch descent for each learning rate."""
    rates = as_numbers(alphas, "alphas").ravel().tolist()
    if not rates:
        raise refusal("alphas is empty. Give the rates to try, such as [0.01, 0.03, 0.1].")
    return Sweep(Recorder(data, rates, steps, start, Method()).descend(Run))
