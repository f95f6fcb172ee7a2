"""Cost, gradient and descent with a design matrix; its equations and products."""

from functools import partial

import numpy as np

from ...numerics.features import design_matrix
from ...numerics.inputs import Array
from ..exercise import Exercise, Mistake as M, Part, only, shaped
from . import descent
from .descent import GRADIENT, GRADIENT_ALONE, LOOP, UNAIDED, UPDATE, gradient
from .lines import COST, ERROR, NOT_SUMMED, PENALTY, SUM, cost


def normal_equation(X: Array, y: Array, invert: Part = np.linalg.inv) -> Array:
    return invert(X.T @ X) @ X.T @ y


def matvec(A: Array, v: Array, add_up: Part = lambda products: products.sum(axis=1)) -> Array:
    return add_up(A * v)


# fmt: off
PREDICTIONS = [
    M("one-feature-only", "Only θ₀ and θ₁ are used. X may have any number of columns, and a matrix product uses them all.", line=lambda t, X: X[:, :2] @ t[:2]),
    M("intercept-twice", "θ₀ is added twice. X has its column of ones, so the product includes θ₀ already.", line=lambda t, X: X @ t + t[0]),
    M("missing-intercept", "The column of ones is left out, and θ₀ with it. Use all of X and all of theta.", line=lambda t, X: X[:, 1:] @ t[1:]),
    M("predictions-summed", "All the predictions are added into one number. Each row of X has its own: use @, or give sum an axis.", line=lambda t, X: np.full(len(X), np.sum(X @ t))),
    *only(ERROR, "y-added y-not-subtracted"),
    *SUM,
]

WRONG_M = [
    M("m-is-column-count", "You take m to be the number of parameters. It is the number of examples: the rows of X, or the length of y.", count=lambda X: X.shape[1]),
    M("m-is-size", "You take m to be the number of entries in X. It is the number of rows.", count=np.size),
]

MATRIX_SLOPES = [
    *PREDICTIONS, *WRONG_M,
    *only(GRADIENT, "error-reversed squared-error absolute-error missing-m extra-half extra-two times-m m-minus-one plain-sum-of-squares column-minus-row"),
    M("missing-x-factor", "Every derivative is the plain average of the errors. Each weighs them by its own column of X.", terms=lambda e, X, y: np.ones(X.T.shape) * e),
    M("x-outside-sum", "You average the errors before multiplying by X. Each error goes with its own row, inside the sum.", terms=lambda e, X, y: X.T * e.mean()),
    M("x-outside-sum", "You multiply the sum of the errors by the columns. Each error goes with its own row, inside one sum.", terms=lambda e, X, y: X.T * e.sum()),
    M("intercept-derivative-only", "You keep only the average error, which is the derivative for θ₀. Every column of X has one.", arrange=lambda g: g[0]),
    M("derivatives-added", "The derivatives are added into one number. The matrix product has already done all the adding that is needed.", arrange=np.sum),
    M("derivatives-averaged", "np.mean averages the derivatives into one number. Divide the product by m instead.", arrange=np.mean, divisor=lambda m: 1),
]

MATRIX_GRADIENT = [
    *MATRIX_SLOPES, *only(GRADIENT_ALONE, "column-minus-row"),
    M("errors-alone", "You return the errors, one for each example. They must still meet the columns of X, in a matrix product.", terms=lambda e, X, y: e[:, None]),
    M("returns-a-step", "You subtract the gradient from θ. This function returns the gradient alone.", solution=lambda t, X, y: t - gradient(t, X, y)),
    *(M("elementwise-not-matrix", "The errors multiply the entries of X, but are not added up. * pairs entries up; @ also adds them.", average=lambda terms, d, turn=turn: turn(terms) / d) for turn in (np.asarray, np.transpose)),
    M("wrong-axis", "You get a number for each example. Add down the columns, to get one for each parameter.", average=lambda terms, d: terms.sum(axis=0) / d),
    M("wrong-axis", "You get a number for each example. Average down the columns, to get one for each parameter.", average=lambda terms, d: terms.mean(axis=0)),
    M("intercept-derivative-missing", "The derivative for θ₀ is missing. Its column of ones counts like any other.", arrange=lambda g: g[1:]),
]

MATRIX_COST = PREDICTIONS + WRONG_M + NOT_SUMMED + PENALTY + [m for m in COST if m.name != "m-is-parameter-count"]
MATRIX_DESCENT = MATRIX_SLOPES + LOOP + only(UPDATE, "not-simultaneous uphill missing-alpha alpha-twice divided-by-alpha move-without-theta subtraction-reversed update-discarded updates-per-example column-minus-row")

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

MODEL = ([1, 2, -0.5], [[1, 1, 2], [1, 2, 0], [1, 4, 3], [1, 0, 1]], [4, 2, 9, 3])
ANY_MODEL = shaped("1", "m1", "m")
RUNS = [(*MODEL, 0.1, 2), (*MODEL, 1e-6, 2100)]
ANY_RUN = partial(descent.random_descent, examples=ANY_MODEL)
PRODUCTS = [([[1, 2], [3, 4], [5, 6]], [2, -0.5]), ([[0.5, -1, 2]], [1.2, 4, -3])]
READY_MADE = "@ dot matmul matvec inner vecdot vdot einsum tensordot matrix".split()  # noqa: SIM905

EXERCISES = {
    "matrix_cost": UNAIDED(cost, [MODEL], MATRIX_COST, ANY_MODEL),
    "matrix_gradient": UNAIDED(gradient, [MODEL], MATRIX_GRADIENT, ANY_MODEL),
    "matrix_descent": UNAIDED(descent.descend, RUNS, MATRIX_DESCENT, ANY_RUN),
    "normal_equation": Exercise(
        normal_equation,
        [([[1, 1], [1, 2], [1, 4]], [4, 2, 9])],
        NORMAL_EQUATION,
        random_probe=lambda random, m: ANY_MODEL(random, m + 5)[1:],
        forbidden={"cu.normal_equation", "cu.gradient_descent"},
    ),
    "matvec": Exercise(matvec, PRODUCTS, PRODUCT, shaped("mn", "n"), READY_MADE),
}
