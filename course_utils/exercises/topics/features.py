"""Features and matrices (lectures 8 to 10 and 12, and the appendix)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics.features import design_matrix
from ...numerics.inputs import Array
from ..exercise import Exercise, Part, numbers
from ..exercise import Mistake as M
from .lines import LINE, hypothesis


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


def _random_table(random: Generator, m: int, spare_rows: int = 1) -> Array:
    """Up to five columns, of different sizes."""
    n = random.integers(1, 6)
    return np.column_stack([numbers(random, m + n * spare_rows, -1, 2) for _ in range(n)])


def _random_equations(random: Generator, m: int) -> tuple[Any, ...]:
    X = design_matrix(_random_table(random, m), intercept=True)
    return X, numbers(random, len(X), -2, 4)


def _random_product(random: Generator, m: int) -> tuple[Any, ...]:
    A = _random_table(random, m, spare_rows=0)
    return A, numbers(random, A.shape[1], -2, 2)


# fmt: off
SCALING = [
    M("sample-deviation", "Your deviation divides by m − 1, as pandas and ddof=1 do. Here it divides by m.", spread=lambda X: X.std(axis=0, ddof=1)),
    M("variance", "You divide by the variance. The standard deviation is its square root.", spread=lambda X: X.var(axis=0)),
    M("range-for-deviation", "You divide by the range. That is a good scaling too, but this one uses the standard deviation.", spread=lambda X: np.ptp(X, axis=0)),
    M("maximum-for-deviation", "You divide by the largest value, not by the standard deviation.", spread=lambda X: X.max(axis=0)),
    M("deviation-not-averaged", "Your deviation is too large: the squares are added up but not averaged before the root.", spread=lambda X: X.std(axis=0) * len(X) ** 0.5),
    M("minimum-for-mean", "You subtract the smallest value, not the mean.", centre=lambda X: X.min(axis=0)),
    M("median-for-mean", "You subtract the median, not the mean.", centre=lambda X: np.median(X, axis=0)),
    M("not-centred", "The mean is not subtracted, so the values are not centred on 0.", centre=lambda X: 0),
    M("not-divided", "The values are not divided by their standard deviation.", spread=lambda X: 1),
    M("missing-brackets", "Only the mean is divided: Python divides before it subtracts. The difference needs brackets.", combine=lambda X, mean, s: X - mean / s),
    M("divided-first", "You divide before subtracting the mean, which is still in the old units. Subtract first.", combine=lambda X, mean, s: X / s - mean),
    M("multiplied", "You multiply by the standard deviation, where you should divide.", combine=lambda X, mean, s: (X - mean) * s),
]

COLUMNS = [
    M("no-axis", "You use one mean and one deviation for the whole table. Each column needs its own: look at the axis argument.", centre=np.mean, spread=np.std),
    M("no-axis-for-mean", "You subtract the mean of the whole table. Each column needs its own: look at the axis argument.", centre=np.mean),
    M("no-axis-for-deviation", "You divide by the deviation of the whole table. Each column needs its own: look at the axis argument.", spread=np.std),
    M("wrong-axis", "You scale each row, which mixes the features of one example. A feature is a column.", centre=lambda X: X.mean(1)[:, None], spread=lambda X: X.std(1)[:, None]),
    M("return-inside-loop", "Only the first column is scaled. A return inside the loop ends it at once.", combine=lambda X, mean, s: np.c_[((X - mean) / s)[:, 0], X[:, 1:]]),
    M("return-inside-loop", "Only the first column is filled in. A return inside the loop ends it at once.", combine=lambda X, mean, s: np.c_[((X - mean) / s)[:, 0], 0 * X[:, 1:]]),
    M("skips-first-column", "The first column is left as it was. There is no column of ones here: every column is a feature.", combine=lambda X, mean, s: np.c_[X[:, 0], ((X - mean) / s)[:, 1:]]),
]

POWERS = [
    M("powers-from-zero", "Your powers begin at 0 and stop one short. They should run from 1 up to the degree itself.", powers=range),
    M("ones-included", "Your first column is x⁰, all ones. The intercept brings that column, so begin with x itself.", powers=lambda d: range(d + 1)),
    M("last-power-missing", "The highest power is missing. A range stops one short of its end.", powers=lambda d: range(1, d)),
    M("powers-reversed", "Your columns run from the highest power down. Begin with x itself.", powers=lambda d: range(d, 0, -1)),
    M("last-power-only", "Only the highest power is left. Each power needs a column of its own.", powers=lambda d: [d]),
    M("same-power", "Every column has the same power. Use the loop's variable, not the degree.", powers=lambda d: [d] * d),
    M("squared-again", "Each column is the square of the one before: x, x², x⁴. Multiply by x itself each time.", column=lambda x, k: x ** 2 ** (k - 1)),
    M("reshaped-not-transposed", "The right numbers are in the wrong places. reshape keeps their order; .T swaps rows and columns.", solution=lambda x, d: polynomial_features(x, d).T.reshape(len(x), d)),
    M("multiples-not-powers", "Your columns are x, 2x, 3x. One star multiplies; two make a power.", column=np.multiply),
    M("base-and-power-swapped", "x is in the exponent. It should be the number that is raised.", column=lambda x, k: float(k) ** x),
]

NORMAL_EQUATION = [
    M("missing-inverse", "You multiply by XᵀX itself. Either its inverse is missing, or it is inverted twice: solve needs no inv.", invert=lambda A: A),
    M("elementwise-inverse", "You take 1 over each entry, as ** -1 and / do on an array. A matrix inverse is another thing: see np.linalg.", invert=lambda A: 1 / A),
    M("ones-added-again", "You add a column of ones, but X already has one, so θ comes out one entry too long.", solution=lambda X, y: np.linalg.pinv(design_matrix(X, intercept=True)) @ y),
    M("ones-dropped", "You leave out the column of ones, so there is no intercept and θ is one entry short.", solution=lambda X, y: np.linalg.pinv(X[:, 1:]) @ y),
    M("y-left-out", "You stop before y comes in, so the result is a matrix and not yet θ.", solution=lambda X, y: np.linalg.pinv(X)),
    M("elementwise-not-matrix", "The last product pairs entries up without adding them. * does that; the matrix product is @.", solution=lambda X, y: np.linalg.pinv(X) * y),
    M("elementwise-not-matrix", "The inverse is multiplied entry by entry. * does that; the matrix product is @.", solution=lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y)),
    M("divided-by-matrix", "You divide by XᵀX, which works entry by entry. That is not multiplying by its inverse.", solution=lambda X, y: X.T @ y / (X.T @ X)),
    M("right-side-only", "You return Xᵀy, the right side of the equations. They still have to be solved for θ.", invert=lambda A: np.eye(len(A))),
    M("divided-by-m", "θ is m times too small. The m on the two sides of the equations cancels.", solution=lambda X, y: np.linalg.pinv(X) @ y / len(y)),
]

NEW_INPUTS = [
    M("new-statistics", "You scale with the mean and deviation of the new inputs. θ was learned on the training scale, so use that.", rows=lambda new, train: new),
    M("pooled-statistics", "The new inputs are mixed into your mean and deviation. Use the training rows alone.", rows=lambda new, train: np.r_[new, train]),
    M("inputs-not-scaled", "The new inputs go into the line unscaled, but θ was learned on scaled ones. If you do scale them, was x_train already standardised when you took its mean?", combine=lambda x, mean, s: x),
]

PRODUCT = [
    M("not-added", "You multiply the entries, but do not add up each row's products.", add_up=lambda P: P),
    M("added-not-multiplied", "You add v to each row. The matching entries should be multiplied.", solution=lambda A, v: (A + v).sum(axis=1)),
    M("columns-added", "You add down the columns. Each entry of the result comes from one row.", add_up=lambda P: P.sum(axis=0)),
    M("all-added", "You add all the products into one number. Each row has its own total.", add_up=np.sum),
    M("total-not-reset", "Each row's total carries on from the row before. Set it back to 0 for every row.", add_up=lambda P: P.sum(axis=1).cumsum()),
    M("last-product-only", "Only each row's last product is kept. Add to the total; do not overwrite it.", add_up=lambda P: P[:, -1]),
    M("return-inside-loop", "Only the first row is worked out. A return inside the loop ends it at once.", add_up=lambda P: P[0].sum()),
]
# fmt: on

EXERCISES = {
    "standardize": Exercise(
        standardize,
        [([[1, 10], [2, 40], [6, 25]],)],
        SCALING + COLUMNS,
        random_probe=lambda random, m: (_random_table(random, m + 1, spare_rows=0),),
        forbidden={"cu.scaled"},
    ),
    "polynomial_features": Exercise(
        polynomial_features,
        [([2, 3], 3), ([-1.5, 0.5, 2.2, 1.1, 0], 4), ([1.5, 4, -2], 1)],
        POWERS,
        random_probe=lambda random, m: (numbers(random, m, -1, 1), int(random.integers(1, 13))),
        forbidden={"cu.polynomial"},
    ),
    "normal_equation": Exercise(
        normal_equation,
        [([[1, 1], [1, 2], [1, 4]], [4, 2, 9])],
        NORMAL_EQUATION,
        random_probe=_random_equations,
        forbidden={"cu.normal_equation", "cu.gradient_descent"},
    ),
    "predict": Exercise(
        predict,
        [([10, 3], [4, 9], [1, 1, 5, 5])],
        NEW_INPUTS + SCALING + LINE,
        random_probe=lambda random, m: [numbers(random, n, -1, 3) for n in (2, 2 + m % 5, m + 1)],
        forbidden={"cu.predict", "cu.apply_to"},
    ),
    "matvec": Exercise(
        matvec,
        [([[1, 2], [3, 4], [5, 6]], [2, -0.5]), ([[0.5, -1, 2], [3, 1.5, -2]], [1.2, 4, -3])],
        PRODUCT,
        random_probe=_random_product,
        forbidden={
            "@",
            "dot",
            "matmul",
            "matvec",
            "inner",
            "vecdot",
            "vdot",
            "einsum",
            "tensordot",
            "matrix",
        },
    ),
}
