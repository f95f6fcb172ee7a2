"""Decorators that check a formula's arguments, so that the formula itself can stay bare."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from ..text import refusal
from .bowl import Rows
from .features import design_matrix
from .inputs import EPS, Array, ArrayLike, as_numbers, as_rows, as_theta, require_dataset


def checked(formula: Callable[[Array, Rows], Array]) -> Callable[..., Any]:
    """Hand the formula each θ as a column, and the Dataset's reduced rows."""

    @wraps(formula)
    def call(theta: ArrayLike, data: Any) -> Any:
        require_dataset(data)
        stack, rows = as_theta(theta, data.parameters), data.bowl.rows
        columns = stack.reshape(-1, data.parameters).T
        with np.errstate(over="ignore", invalid="ignore"):
            result = formula(columns, rows)
            if result.ndim == 2:  # a gradient has the shape of its θ, so that θ − α·gradient works
                return result.T.reshape(np.shape(theta) or 1)
            _zero_perfect_fits(result, columns, rows)
        return result.item() if stack.ndim == 1 else result.reshape(stack.shape[:-1])

    return call


def _zero_perfect_fits(costs: Array, thetas: Array, rows: Rows) -> None:
    """A perfect fit costs 0, not the 1e-31 that round-off leaves."""
    tiny = np.flatnonzero(costs < 1e-20 * np.vdot(rows.y, rows.y) / rows.m)
    if tiny.size:
        round_off = 10 * EPS * (abs(rows.X) @ abs(thetas[:, tiny]) + abs(rows.y))
        costs[tiny[2 * rows.m * costs[tiny] < (round_off**2).sum(axis=0)]] = 0


def with_ones(formula: Callable[[Array, Array], Array]) -> Callable[..., Any]:
    """Hand the formula each θ as a column, and x with a 1 in front for θ₀ to multiply."""

    @wraps(formula)
    def call(theta: ArrayLike, x: Any) -> Any:
        X = x.X if hasattr(type(x), "bowl") else _new_inputs(as_numbers(theta, "theta"), x)
        stack = as_theta(theta, X.shape[-1])
        h = formula(stack.reshape(-1, X.shape[-1]).T, X)
        return h.T.reshape(stack.shape[:-1] + X.shape[:-1])[()]

    return call


def _new_inputs(theta: Array, inputs: ArrayLike) -> Array:
    """The design matrix that suits this θ, or its single row."""
    x, is_column = as_numbers(inputs, "x"), theta.shape[1:] == (1,)
    parameters = theta.size if theta.ndim == 0 or is_column else theta.shape[-1]
    one_example = x.ndim == 0 or (x.ndim == 1 and parameters > 2 and len(x) == parameters - 1)
    features = x.size if one_example else x.shape[1] if x.ndim > 1 else 1
    if parameters not in (features, features + 1):
        raise refusal(
            "theta needs {needed} values for this x (the intercept θ₀ comes first), but it has "
            "{given}. Give x one row for each example. If θ was fitted to scaled features or "
            "powers, use data.predict(theta, x).",
            needed=features + 1,
            given=parameters,
        )
    X = design_matrix(as_rows(x, features), intercept=parameters != features)
    return X[0] if one_example else X
