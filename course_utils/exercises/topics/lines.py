"""A line and its cost (lectures 1 to 4)."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics.features import design_matrix
from ...numerics.inputs import Array
from ..drawings import cost_curves
from ..exercise import Exercise, Mistake as M, Part, numbers, shaped


def design(x: Array) -> Array:
    """A table is a design matrix already, so the same solutions serve the matrix exercises."""
    return design_matrix(x, intercept=x.ndim == 1)


def hypothesis(theta: Array, x: Array, line: Part = lambda t, x: design(x) @ t) -> Array:
    return line(theta, x)


def cost(
    theta: Array,
    x: Array,
    y: Array,
    error: Part | None = None,
    penalty: Part = np.square,
    terms: Part = lambda e, x, y: e,
    average: Part = lambda terms, divisor: terms.sum(axis=-1) / divisor,
    divisor: Part = lambda m: 2 * m,
    count: Part = len,
    arrange: Part = np.asarray,
    **parts: Part,
) -> Array:
    """Σ error² / 2m, with each of its steps as a part."""
    errors = error(theta, x, y) if error else hypothesis(theta, x, **parts) - y
    return arrange(average(np.array(terms(penalty(errors), x, y)), divisor(count(x))))


def best_slope(
    slopes: Array, x: Array, y: Array, choose: Part = lambda s, J: s[J.argmin()], **parts: Part
) -> Array:
    return choose(slopes, cost_grid(np.zeros(1), slopes, x, y, **parts)[0])


def cost_grid(theta0s: Array, theta1s: Array, x: Array, y: Array, **parts: Part) -> Array:
    return np.array([[cost(np.array([a, b]), x, y, **parts) for b in theta1s] for a in theta0s])


def random_line(random: Generator, m: int, largest: int = 3) -> tuple[Array, Array, Array]:
    """θ, x and y, where θ and y share a size of up to 10 ** largest."""
    size = int(random.integers(-1, largest + 1))
    x = numbers(random, m, -1, 1) * (10 if m > 8 else 1)
    return numbers(random, 2, size, size), x, numbers(random, m, size, size + 1)


def _random_slopes(random: Generator, m: int) -> tuple[Any, ...]:
    _, x, y = random_line(random, m, largest=8)
    slopes = numbers(random, random.integers(2, 12)) * np.abs(y).max() / np.abs(x).max() / 5
    return [float(f"{slope:.2g}") for slope in slopes], x, y


ALL_PAIRS = "Every prediction is compared with every y. A column of shape (m, 1) minus an array of shape (m,) makes an m × m table, and so do two nested loops. Keep theta and y flat."

# fmt: off
LINE = [
    M("swapped-parameters", "θ₀ and θ₁ have changed places. theta[0] is the intercept, and theta[1] is the slope.", line=lambda t, x: t[1] + t[0] * x),
    M("missing-intercept", "Your line always passes through the origin. Where is θ₀ added?", line=lambda t, x: t[1] * x),
    M("intercept-times-x", "θ₀ is multiplied by x too. Only the slope should be: check your brackets.", line=lambda t, x: (t[0] + t[1]) * x),
    M("slope-subtracted", "The slope's term is subtracted from θ₀, so your line tilts the wrong way.", line=lambda t, x: t[0] - t[1] * x),
    M("slope-added", "The slope is added to x, where it should multiply it.", line=lambda t, x: t[0] + t[1] + x),
    M("missing-slope", "x is not multiplied by θ₁, so your line's slope is always 1.", line=lambda t, x: t[0] + x),
    M("same-parameter-twice", "One entry of theta serves as both intercept and slope. Check both indices.", line=lambda t, x: t[0] + t[0] * x),
    M("same-parameter-twice", "One entry of theta serves as both intercept and slope. Check both indices.", line=lambda t, x: t[1] + t[1] * x),
    M("position-for-value", "The slope multiplies each example's position (0, 1, 2, …) in place of its x.", line=lambda t, x: t[0] + t[1] * np.arange(len(x))),
]

PREDICTIONS = [
    M("last-example-only", "You return the prediction for the last x alone. Each pass of a loop overwrites the one before, unless you keep it.", solution=lambda t, x: hypothesis(t, x)[-1]),
    M("return-inside-loop", "You return the prediction for the first x alone. A return inside a loop ends it at once.", solution=lambda t, x: hypothesis(t, x)[0]),
    M("skips-first-example", "The first x gets no prediction. Python counts from 0, although the formula counts from 1.", solution=lambda t, x: hypothesis(t, x)[1:]),
    M("skips-first-example", "The first prediction stays 0. Python counts from 0, although the formula counts from 1.", solution=lambda t, x: np.r_[0, hypothesis(t, x)[1:]]),
    M("skips-last-example", "The last x gets no prediction. A range already stops one short of its end.", solution=lambda t, x: hypothesis(t, x)[:-1]),
    M("predictions-summed", "You add all the predictions up. Each x should keep its own.", solution=lambda t, x: hypothesis(t, x).sum()),
    M("elementwise-not-matrix", "Each row holds the two terms of h side by side, not yet added. * pairs entries up; @ also adds them.", solution=lambda t, x: design(x) * t),
]

ERROR = [
    M("brackets-in-error", "Only θ₀ is subtracted from y; the slope's term is added. The whole prediction needs brackets around it.", error=lambda t, x, y: y - t[0] + t[1] * x),
    M("y-added", "y is added to the prediction. An error is the difference between them.", error=lambda t, x, y: hypothesis(t, x) + y),
    M("y-not-subtracted", "You use the predictions themselves. Each must first be compared with its y.", error=lambda t, x, y: hypothesis(t, x)),
    M("x-and-y-swapped", "x and y have changed places: you predict from y and compare with x.", error=lambda t, x, y: hypothesis(t, y) - x),
    M("compared-with-x", "You compare each prediction with x. It should be compared with the true answer, y.", error=lambda t, x, y: hypothesis(t, x) - x),
    M("predicted-twice", "The line is applied twice: predictions were passed on to code that expects x.", error=lambda t, x, y: hypothesis(t, hypothesis(t, x)) - y),
]

NOT_SUMMED = [
    M("missing-sum", "You return a term for each example. They still have to be added up.", average=lambda terms, d: terms / d),
]

SUM = [
    M("last-example-only", "Only the last example counts. Does the loop overwrite the total, or is the adding done after it?", average=lambda terms, d: terms[..., -1] / d),
    M("return-inside-loop", "Only the first example counts. A return inside the loop over examples ends it at once: check its indentation.", average=lambda terms, d: terms[..., 0] / d),
    M("skips-first-example", "The first example is left out. Python counts from 0, although the formula counts from 1.", average=lambda terms, d: terms[..., 1:].sum(-1) / d),
    M("skips-last-example", "The last example is left out. A range already stops one short of its end.", average=lambda terms, d: terms[..., :-1].sum(-1) / d),
    M("divides-inside-loop", "The running total is divided on every pass, so early examples fade away. Divide once, after the loop.", average=lambda terms, d: reduce(lambda total, term: (total + term) / d, terms.T, 0)),
    M("divided-twice", "You divide by m twice. A mean has already divided by it.", average=lambda terms, d: terms.mean(-1) / d),
    M("floor-division", "The decimals are lost: // rounds down, while / divides exactly.", average=lambda terms, d: terms.sum(-1) // d),
    M("integer-division", "The sum is multiplied by 0. Is there a // in your fraction? It rounds 1 // m down to 0.", divisor=lambda m: np.inf),
    M("total-stays-zero", "The total stays at 0. Is each term really added to the variable that you use afterwards?", average=lambda terms, d: 0 * terms.sum(-1)),
]

PENALTY = [
    M("not-squared", "The errors are not squared, so misses above and below the line cancel out.", penalty=lambda e: e),
    M("not-squared", "The errors (taken as y − h) are not squared, so misses above and below the line cancel out.", penalty=lambda e: -e),
    M("absolute-error", "You add up the sizes of the errors. That is a fair score too, but J uses their squares.", penalty=abs),
    M("square-of-sum", "You square the sum of the errors, so they cancel first. Square each one, then add.", penalty=lambda e: e * e.sum()),
]

COST = [
    M("missing-half", "Your cost is twice what it should be. The formula divides by 2m; did you divide by m?", divisor=lambda m: m),
    M("missing-m", "Your cost is m times too large. It should be an average over the examples, not a total.", divisor=lambda m: 2),
    M("not-divided", "You return the plain sum. The formula goes on to divide it by 2m.", divisor=lambda m: 1),
    M("times-m", "You multiply by m. Python reads / 2 * m from left to right, so a divisor of two factors needs brackets.", divisor=lambda m: 2 / m),
    M("times-two", "Your cost is four times too large: the 2 multiplies, where it should divide. Check your brackets.", divisor=lambda m: m / 2),
    M("m-is-parameter-count", "You divide by 4 however many examples there are. m is the length of x: not that of theta, and not a fixed number.", divisor=lambda m: 4),
    M("m-minus-one", "You divide by one example too few. m is the number of examples.", divisor=lambda m: 2 * (m - 1)),
    M("doubled-not-squared", "The errors are doubled, not squared. One star multiplies; two make a power.", penalty=lambda e: 2 * e),
    M("root-of-squares", "You take the square root of the sum, as np.linalg.norm does. J has no root.", average=lambda terms, d: np.sqrt(terms.sum()) / d),
    M("root-of-cost", "You take a square root at the end. J has no root.", average=lambda terms, d: np.sqrt(terms.sum() / d)),
    M("squared-twice", "The sum is squared as well as each error. Only the errors are squared.", average=lambda terms, d: terms.sum() ** 2 / d),
    *(M("column-minus-row", ALL_PAIRS, error=lambda t, x, y, s=s: np.subtract.outer(hypothesis(t, x), y).ravel() / len(y) ** s) for s in (0, 0.5)),
    M("only-y-squared", "Only y is squared. The whole error needs brackets around it.", error=lambda t, x, y: hypothesis(t, x) - y**2, penalty=lambda e: e),
    M("difference-of-squares", "You square h and y separately. Subtract first, then square.", error=lambda t, x, y: hypothesis(t, x) ** 2 - y**2, penalty=lambda e: e),
    M("outer-product", "Every error is multiplied by every other. A column times a row makes a table; a row times a column makes one number.", penalty=lambda e: np.outer(e, e).ravel()),
    M("elementwise-not-matrix", "y is subtracted from the two terms of h separately. * pairs entries up; @ also adds them.", error=lambda t, x, y: (design(x) * t - y[:, None]).ravel()),
]

BEST_SLOPE = [
    M("returns-position", "You return the place of the best slope in the list, not the slope that stands there.", choose=lambda s, J: J.argmin()),
    M("returns-cost", "You return the lowest cost. The question is which slope has it.", choose=lambda s, J: J.min()),
    M("highest-cost", "You pick the slope with the highest cost. Lower is better.", choose=lambda s, J: s[J.argmax()]),
    M("first-slope", "You always return the first slope. Is the return inside the loop, is only one cost kept, or does the best cost so far start too low to be beaten?", choose=lambda s, J: s[0]),
    M("last-slope", "You always return the last slope. Keep the best one so far, and return that.", choose=lambda s, J: s[-1]),
    M("skips-last-slope", "The last slope is never tried. A range already stops one short of its end.", choose=lambda s, J: s[J[:-1].argmin()]),
    M("skips-first-slope", "The first slope is never tried. Python counts from 0.", choose=lambda s, J: s[1 + J[1:].argmin()]),
    M("best-cost-not-updated", "You return the last slope that beats the first one. When you find a better slope, remember its cost too.", choose=lambda s, J: s[J[0] >= J][-1]),
    M("off-the-grid", "That is the best of all slopes, but the answer must be one of those that were passed in.", solution=lambda s, x, y: x @ y / (x @ x)),
]

GRID = [
    M("return-inside-loop", "Only the first row is filled in. A return inside a loop ends it at once.", solution=lambda a, b, x, y: cost_grid(a, b, x, y) * (a == a[0])[:, None]),
    M("last-column-only", "Only the last column is filled in. The line that stores J belongs inside both loops.", solution=lambda a, b, x, y: cost_grid(a, b, x, y) * (b == b[-1])),
    M("total-not-reset", "Each entry carries on from the one before. Set the total back to 0 for every pair of θ.", solution=lambda a, b, x, y: cost_grid(a, b, x, y).cumsum().reshape(len(a), -1)),
    M("rows-shared", "Every row holds the costs of the last θ₀. Multiplying a list of lists repeats one and the same row; make each row anew.", solution=lambda a, b, x, y: cost_grid(0 * a + a[-1], b, x, y)),
]
# fmt: on

LINES = [
    ([0.5, 1.5], [1, 2, 4], [4, 2, 9]),
    ([-2.3, 0.7], [-1.2, 0.4, 1.9, 2.6, 3.1], [5.2, -4.1, 3.3, 8.9, 6.4]),
    ([41.7, -13.2], [0.3, 2.2, 1.1, 0, 1.1, 2.9, -0.8], [140, -95, 31, 77, 12, -210, 260]),
    ([0.0031, 0.0172], [2.4, 0.9, 1.3, 3.2], [0.011, 0.052, -0.007, 0.003]),
]
TINY = ([2.31e-6, -1.17e-6], [1, 3], [4.4e-6, 0])

INPUTS, OURS = [line[:2] for line in [*LINES, TINY]], {"cu.hypothesis", "cu.predict"}
SCORING = LINE + ERROR + NOT_SUMMED + SUM + PENALTY + COST

EXERCISES = {
    "hypothesis": Exercise(hypothesis, INPUTS, LINE + PREDICTIONS, shaped("2", "m"), OURS),
    "cost": Exercise(cost, [*LINES, TINY], SCORING, random_line, {"cu.cost"}, cost_curves),
    "best_slope": Exercise(
        best_slope,
        [
            ([0.5, 1.5, 2.5, 3.5], [1, 2, 4], [4, 2, 10]),
            ([1, 2, 3, 5, 8, 6], [1, 2, 3], [1, 2, 27]),
            ([-1, 0, 2, 3], [1, 2], [0, 0]),  # a slope of 0, with a cost of 0
        ],
        BEST_SLOPE + PENALTY,
        random_probe=_random_slopes,
    ),
    "cost_grid": Exercise(
        cost_grid,
        [([0.5, 2], [1, 1.5, 3], *LINES[0][1:]), ([10, 45, 70], [-20, 5, 31], *LINES[2][1:])],
        LINE + ERROR + PENALTY + COST + GRID,
        random_probe=shaped("i", "j", "m", "m"),
        forbidden={"cu.cost"},
    ),
}
