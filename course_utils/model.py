"""The hypothesis, its cost, the gradient of the cost, and the exact minimum.

`@` between two arrays is the matrix product (see the appendix). The `@checked` above a function
is something else: it checks the arguments, and lets the formula serve a whole stack of θ at once.
In place of a Dataset it passes `Rows`: a few rows that have the same cost as all of its examples.
"""

import warnings

import numpy as np

from .dataset import Dataset
from .numerics.bowl import Rows
from .numerics.checked import checked, with_ones
from .numerics.inputs import Array, require_dataset
from .text import say


@with_ones
def hypothesis(theta: Array, x: Array) -> Array:
    """h = θ₀·1 + θ₁x₁ + … for new inputs x, or for the examples of a Dataset.

    A θ with just one value for each feature has no intercept.
    """
    return x @ theta


@checked
def cost(theta: Array, data: Rows) -> Array:
    """J(θ) = Σ(h − y)² / 2m"""
    h = data.X @ theta  # θ₀ + θ₁x, for every example at once
    errors = h - data.y
    return (errors**2).sum(axis=0) / (2 * data.m)


@checked
def gradient(theta: Array, data: Rows) -> Array:
    """∂J/∂θⱼ = Σ(h − y)·xⱼ / m, for each j"""
    h = data.X @ theta  # θ₀ + θ₁x, for every example at once
    errors = h - data.y
    return data.X.T @ errors / data.m  # the average error, and the average of error times x


def normal_equation(data: Dataset) -> Array:
    """The θ with the lowest cost. Warns if there are many, and returns one of them."""
    require_dataset(data)
    if data.bowl.is_trough:
        warnings.warn(_why_many(data), stacklevel=2)
    return data.bowl.minimum.copy()


def max_learning_rate(data: Dataset) -> float:
    """2/λmax: batch descent converges for every α below this, and diverges above it."""
    require_dataset(data)
    sharpest = float(data.bowl.curvatures[0])
    return 2 / sharpest if sharpest else np.inf


def condition_number(data: Dataset) -> float:
    """λmax/λmin of XᵀX: 1 for a round bowl, large for a narrow valley, infinite for a trough."""
    require_dataset(data)
    sharpest, gentlest = data.bowl.curvatures[[0, -1]]
    return float(sharpest / gentlest) if gentlest and not data.bowl.is_trough else np.inf


def _why_many(data: Dataset) -> str:
    if (centred := data.centred_first()) and not centred.bowl.is_trough:
        alike = "These powers are too alike for this θ to be trusted. Centre x first: {recipe}."
        return say(alike, recipe="data.scaled().polynomial(degree)")
    if data.parameters > data.m:
        cause = "The features are redundant: there are more parameters than examples."
    else:
        cause = "The features are redundant: {names} can be worked out from the other columns of X."
    cure = "Many θ share the lowest cost, and this is one. For a single answer, leave out {names}."
    names = [data.x_names[j - data.intercept] for j in data.bowl.redundant_columns()]
    return f"{say(cause, names=names)} {say(cure, names=names)}"
