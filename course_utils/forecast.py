"""How many steps batch descent will need, worked out without taking them.

Along each axis of the bowl, a step multiplies the distance to the minimum by 1 − αλ, where λ is
the curvature along that axis. After k steps that makes (1 − αλ)ᵏ, and we solve for k.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from .dataset import Dataset
from .inputs import Array
from .model import close_enough, curvatures, max_learning_rate, minimum


def distance_left(theta: Array, data: Dataset) -> float:
    """‖X(θ − θ*)‖: how far the predictions are from the best ones."""
    return float(norm(data.reduced[0] @ (theta - minimum(data))))


def target_distance(start: Array, data: Dataset) -> float:
    """The distance that counts as arrived. If y is all zeros, only the start gives it a scale."""
    return close_enough(data) or 1e-3 * distance_left(start, data)


def steps_needed(data: Dataset, alphas: ArrayLike, start: Array) -> Array:
    """For each α, the steps from `start` to the minimum: infinite if it is never reached."""
    lambdas, axes = curvatures(data)
    target = target_distance(start, data)
    with np.errstate(over="ignore"):
        rates = np.reshape(alphas, (-1, 1)) * lambdas
    if distance_left(start, data) <= target:
        return np.zeros(len(rates))
    gaps = np.square(data.reduced[0] @ (start - minimum(data)) @ axes / target)
    with np.errstate(all="ignore"):
        # Each squared gap shrinks like exp(−decay·k). log1p keeps a tiny αλ from rounding away.
        decay = np.clip(-2 * np.log1p(-np.minimum(rates, 2 - rates)), 1e-300, 100)
        steps = np.maximum(np.log(gaps) / decay, 0).max(axis=1)  # the slowest axis on its own
        for _ in range(20):  # Newton's method climbs from there to the k where the gaps sum to 1
            left = gaps * np.exp(-decay * steps[:, None])
            total = left.sum(axis=1)
            if not (total > 1 + 1e-9).any():
                break
            steps += np.maximum(np.log(total) * total / (left * decay).sum(axis=1), 0)
    return np.where((rates[:, 0] < 2) & (steps < 1e100), np.ceil(steps), np.inf)


def best_alpha(data: Dataset, start: Array) -> tuple[float, float]:
    """A round α that arrives about as soon as any can, and the steps that it takes."""
    limit = min(max_learning_rate(data), 1e300)
    alphas = [rounded(share * limit, math.floor) for share in (0.5, 0.6, 0.7, 0.8, 0.9, 0.96)]
    steps = steps_needed(data, alphas, start)
    return alphas[steps.argmin()], float(steps.min())


def rounded(value: float, direction: Callable[[float], int]) -> float:
    """Two significant digits, rounded by math.floor or math.ceil to stay on the safe side."""
    if not 0 < value < np.inf:
        return value
    exponent = math.floor(math.log10(value)) - 1
    return float(f"{direction(round(value / 10.0**exponent, 9))}e{exponent}")
