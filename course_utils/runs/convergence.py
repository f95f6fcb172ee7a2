"""Whether a run has arrived, and how many steps batch descent will need, without taking them.

Along each axis of the bowl, a step multiplies the distance to the minimum by 1 − αλ, where λ is
the curvature along that axis. After k steps that makes (1 − αλ)ᵏ, and we solve for k.
"""

from decimal import ROUND_DOWN, ROUND_UP, Context

import numpy as np
from numpy.linalg import norm

from ..dataset import Dataset
from ..model import max_learning_rate
from ..numerics.inputs import Array, ArrayLike


def _target(start: Array, data: Dataset) -> float:
    """The distance that counts as arrived. If y is all zeros, only the start gives it a scale."""
    return data.bowl.close_enough or 1e-3 * float(norm(data.bowl.gaps(start)))


def has_arrived(thetas: Array, start: Array, data: Dataset) -> np.ndarray:
    """For one θ or a stack of them: are its predictions as good as the best?"""
    return norm(data.bowl.gaps(thetas), axis=-1) <= _target(start, data)


@np.errstate(all="ignore")
def steps_needed(data: Dataset, alphas: ArrayLike, start: Array) -> Array:
    """For each α, the steps from `start` to the minimum: infinite if it is never reached."""
    rates = np.reshape(alphas, (-1, 1)) * data.bowl.curvatures
    gaps = np.square(data.bowl.gaps(start) / _target(start, data))
    if not gaps.sum() > 1:
        return np.zeros(len(rates))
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
    alphas = [two_digits(share * limit) for share in (0.5, 0.6, 0.7, 0.8, 0.9, 0.96)]
    steps = steps_needed(data, alphas, start)
    return alphas[steps.argmin()], float(steps.min())


def two_digits(value: float, up: bool = False) -> float:
    """Two significant digits, on the safe side: down for a rate, and `up` for a count of steps."""
    return float(Context(2, ROUND_UP if up else ROUND_DOWN).create_decimal(f"{value:.11g}"))
