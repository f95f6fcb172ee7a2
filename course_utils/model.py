"""The hypothesis, its cost, the gradient of the cost, and the exact minimum."""

import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from .dataset import BLOCK, Dataset, design_matrix, require_dataset
from .inputs import EPS, Array, as_numbers, as_rows, as_theta
from .wording import count

T = TypeVar("T")


def hypothesis(theta: ArrayLike, x: ArrayLike | Dataset) -> Any:
    """h = θ₀ + θ₁x₁ + … for new inputs x, or for the examples of a Dataset.

    A θ with just one value for each feature has no intercept.
    """
    if isinstance(x, Dataset):
        return as_theta(theta, x.parameters) @ x.X.T
    theta, x = np.atleast_1d(as_numbers(theta, "theta")), as_numbers(x, "x")
    if theta.ndim == 2 and theta.shape[1] == 1:
        theta = theta[:, 0]
    parameters = theta.shape[-1]
    one_example = x.ndim == 0 or (x.ndim == 1 and parameters > 2 and len(x) == parameters - 1)
    features = x.size if one_example else x.shape[1] if x.ndim > 1 else 1
    if parameters not in (features, features + 1):
        raise ValueError(
            f"theta needs {features + 1} values for x with {count(features, 'feature')} (the "
            f"intercept θ₀ comes first), but it has {parameters}. Give x one row for each example. "
            "If θ was fitted to scaled features or powers, use data.predict(theta, x)."
        )
    X = design_matrix(as_rows(x, features), intercept=parameters != features)
    return as_theta(theta, X.shape[1]) @ (X[0] if one_example else X.T)


def cost(theta: ArrayLike, data: Dataset) -> Any:
    """J(θ) = Σ(h − y)² / 2m, for one θ or for a whole stack of them."""
    require_dataset(data)
    return unchecked_cost(as_theta(theta, data.parameters), data)


def unchecked_cost(theta: Array, data: Dataset) -> Any:
    """`cost` for a θ that may have overflowed, as the θ of a diverging run does."""
    X, y = data.reduced
    columns = theta.reshape(-1, data.parameters).T
    with np.errstate(over="ignore", invalid="ignore"):
        squares = np.square(X @ columns - y[:, None]).sum(axis=0)
        round_off = np.square(10 * EPS * (abs(X) @ abs(columns) + abs(y)[:, None])).sum(axis=0)
    squares[squares < np.minimum(round_off, 1e-20 * (y @ y))] = 0  # a perfect fit is 0, not 1e-31
    J = squares / (2 * data.m)
    return J.item() if theta.ndim == 1 else J.reshape(theta.shape[:-1])


def gradient(theta: ArrayLike, data: Dataset) -> Array:
    """∂J/∂θⱼ = Σ(h − y)·xⱼ / m for each j, for one θ or for a whole stack of them."""
    require_dataset(data)
    stack = as_theta(theta, data.parameters)
    slopes = gradient_on(*data.reduced, data.m)(stack)
    return slopes[:, 0] if stack.ndim == 2 and np.ndim(theta) == 1 else slopes


def gradient_on(X: Array, y: Array, m: int) -> Callable[[Array], Array]:
    """The gradient as a function of θ alone, for a loop that calls it thousands of times."""
    X_transposed, X_over_m = X.T, X / m
    return lambda theta: (theta.dot(X_transposed) - y).dot(X_over_m)


def normal_equation(data: Dataset) -> Array:
    """The θ with the lowest cost. Warns if there are many, and returns one of them."""
    require_dataset(data)
    theta, rank = _least_squares(data)
    if rank < data.parameters:
        warnings.warn(_redundancy(data), stacklevel=2)
    return theta.copy()


def minimum(data: Dataset) -> Array:
    """`normal_equation` without the warning, for figures and diagnoses."""
    return _least_squares(data)[0].copy()


def has_one_minimum(data: Dataset) -> bool:
    return _least_squares(data)[1] == data.parameters


def max_learning_rate(data: Dataset) -> float:
    """2/λmax: batch descent converges for every α below this, and diverges above it."""
    require_dataset(data)
    steepest = float(curvatures(data)[0][0])
    return 2 / steepest if steepest else np.inf


def condition_number(data: Dataset) -> float:
    """λmax/λmin of XᵀX: 1 for a round bowl, large for a narrow valley, infinite for a trough."""
    require_dataset(data)
    lambdas = curvatures(data)[0]
    return float(lambdas[0] / lambdas[-1]) if has_one_minimum(data) and lambdas[-1] else np.inf


def once_per_dataset(function: Callable[[Dataset], T]) -> Callable[[Dataset], T]:
    """Remember a result for as long as its Dataset lives."""
    results: WeakKeyDictionary[Dataset, T] = WeakKeyDictionary()

    @wraps(function)
    def remembered(data: Dataset) -> T:
        if data not in results:
            results[data] = function(data)
        return results[data]

    return remembered


@once_per_dataset
def curvatures(data: Dataset) -> tuple[Array, Array]:
    """The eigenvalues λ of XᵀX/m, largest first, and the directions of the errors they govern."""
    directions, singular_values, _ = np.linalg.svd(data.reduced[0], full_matrices=False)
    return singular_values**2 / data.m, directions


@once_per_dataset
def close_enough(data: Dataset) -> float:
    """How near ‖X(θ − θ*)‖ must come to 0: a thousandth of y's variation, plus round-off."""
    X, y = data.reduced
    varies = data.intercept and not is_round_off(norm(y[1:]), norm(y), data)
    variation = norm(y[1:]) if varies else norm(y)  # the first reduced row holds the means
    return float(1e-3 * variation + 1000 * EPS * norm(abs(X) @ abs(minimum(data))))


def is_round_off(part: Any, whole: Any, data: Dataset) -> Any:
    """Could `part` be nothing but the round-off left by reducing a column of length `whole`?"""
    return part <= _noise(data) * whole


def _noise(data: Dataset) -> float:
    return EPS * max(min(data.m, BLOCK), 50 * data.blur)


def _unit_columns(data: Dataset) -> tuple[Array, Array]:
    """X with columns of length 1, so that units cannot matter, and the old lengths."""
    X = data.reduced[0]
    lengths = norm(X, axis=0)
    useless = lengths == 0
    if data.intercept:
        useless[1:] |= is_round_off(norm(X[1:, 1:], axis=0), lengths[1:], data)  # constants
    lengths[useless] = np.inf
    return X / lengths, lengths


@once_per_dataset
def _least_squares(data: Dataset) -> tuple[Array, int]:
    """Solves XᵀXθ = Xᵀy without forming XᵀX, which would lose twice as many digits."""
    X, lengths = _unit_columns(data)
    theta, _, rank, _ = np.linalg.lstsq(X, data.reduced[1], rcond=_noise(data))
    return theta / lengths + 0.0, int(rank)


def _redundancy(data: Dataset) -> str:
    X, _ = _unit_columns(data)
    ranks = [np.linalg.matrix_rank(X[:, : j + 1], rtol=_noise(data)) for j in range(X.shape[1])]
    gains = np.diff(ranks, prepend=0)[data.intercept :]
    redundant = ", ".join(name for name, gain in zip(data.x_names, gains) if not gain)
    if data.has_uncentred_powers and len(np.unique(data.raw.x)) > data.n:
        return (
            "These powers are too much alike for the computer's digits, so this θ may not be the "
            "best. Centre x first: data.scaled().polynomial(degree)."
        )
    cause = (
        f"there are more parameters ({data.parameters}) than examples ({data.m})"
        if data.parameters > data.m
        else f"{redundant} can be worked out from the other columns of X"
    )
    return (
        f"The features are redundant: {cause}. Many θ share the lowest cost, and this is one of "
        f"them. To get a single answer, leave out {redundant}."
    )
