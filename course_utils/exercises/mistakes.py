"""Known mistakes, grouped by the part of a solution that they spoil."""

from functools import reduce
from typing import Any

import numpy as np

from ..dataset import design_matrix
from ..inputs import Array
from .exercise import Mistake as M
from .solutions import Part, cost_grid, gradient, hypothesis, repeat, step


def _in_turn(first: int) -> Part:
    """Update one parameter, then the other from the half-updated θ."""

    def order(theta: Array, update: Part) -> Array:
        for j in (first, 1 - first):
            theta = np.where(np.arange(2) == j, update(theta), theta)
        return theta

    return order


def _piling_up(theta: Array, advance: Part, steps: int, kept: float = 1) -> Array:
    """A loop whose running totals carry over from one step to the next."""
    move = np.zeros(2)
    for _ in range(steps):
        move = kept * move + advance(theta) - theta
        theta = theta + move
    return theta


def _one_example_at_a_time(theta: Array, x: Array, y: Array, alpha: float, steps: int = 1) -> Any:
    examples = list(zip(x[:, None], y[:, None])) * steps
    return reduce(lambda t, pair: t - alpha / len(x) * gradient(t, *pair), examples, theta)


# fmt: off
LINE = [
    M("swapped-parameters", "θ₀ and θ₁ have changed places. theta[0] is the intercept, and theta[1] is the slope.", line=lambda t, x: t[1] + t[0] * x),
    M("missing-intercept", "Your line always passes through the origin. Where is θ₀ added?", line=lambda t, x: t[1] * x),
    M("intercept-times-x", "θ₀ is multiplied by x too. Only the slope should be: check your brackets.", line=lambda t, x: (t[0] + t[1]) * x),
    M("slope-subtracted", "The slope's term is subtracted from θ₀, so your line tilts the wrong way.", line=lambda t, x: t[0] - t[1] * x),
    M("intercept-subtracted", "θ₀ is subtracted, so it lowers your line where it should lift it.", line=lambda t, x: t[1] * x - t[0]),
    M("slope-added", "The slope is added to x, where it should multiply it.", line=lambda t, x: t[0] + t[1] + x),
    M("missing-slope", "x is not multiplied by θ₁, so your line's slope is always 1.", line=lambda t, x: t[0] + x),
    M("intercept-multiplied", "θ₀ multiplies the rest, where it should be added to it.", line=lambda t, x: t[0] * t[1] * x),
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
    M("elementwise-not-matrix", "Each row holds the two terms of h side by side, not yet added. * pairs entries up; @ also adds them.", solution=lambda t, x: design_matrix(x, intercept=True) * t),
]

ERROR = [
    M("brackets-in-error", "Only θ₀ is subtracted from y; the slope's term is added. The whole prediction needs brackets around it.", error=lambda t, x, y: y - t[0] + t[1] * x),
    M("y-added", "y is added to the prediction. An error is the difference between them.", error=lambda t, x, y: hypothesis(t, x) + y),
    M("y-not-subtracted", "You use the predictions themselves. Each must first be compared with its y.", error=lambda t, x, y: hypothesis(t, x)),
    M("x-and-y-swapped", "x and y have changed places: you predict from y and compare with x.", error=lambda t, x, y: hypothesis(t, y) - x),
    M("compared-with-x", "You compare each prediction with x. It should be compared with the true answer, y.", error=lambda t, x, y: hypothesis(t, x) - x),
    M("predicted-twice", "The line is applied twice: predictions were passed on to code that expects x.", error=lambda t, x, y: hypothesis(t, hypothesis(t, x)) - y),
    M("y-inside-product", "The slope multiplies x − y. Finish the prediction first, and only then subtract y.", error=lambda t, x, y: t[0] + t[1] * (x - y)),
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
    M("total-starts-at-one", "Your total starts at 1. An empty sum is 0.", average=lambda terms, d: (1 + terms.sum(-1)) / d),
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
    M("times-2m", "You multiply by 2m, where the formula divides by it.", divisor=lambda m: 1 / (2 * m)),
    M("times-two", "Your cost is four times too large: the 2 multiplies, where it should divide. Check your brackets.", divisor=lambda m: m / 2),
    M("m-is-parameter-count", "You divide by 4 however many examples there are. m is the length of x, not that of theta.", divisor=lambda m: 4),
    *(M("m-is-fixed", f"You divide by {d} however many examples there are. Work m out from x.", divisor=lambda m, d=d: d) for d in (6, 8, 226)),
    M("m-minus-one", "You divide by one example too few. m is the number of examples.", divisor=lambda m: 2 * (m - 1)),
    M("m-plus-one", "You divide by one example too many. m is the number of examples.", divisor=lambda m: 2 * (m + 1)),
    M("doubled-not-squared", "The errors are doubled, not squared. One star multiplies; two make a power.", penalty=lambda e: 2 * e),
    M("root-of-squares", "You take the square root of the sum, as np.linalg.norm does. J has no root.", average=lambda terms, d: np.sqrt(terms.sum()) / d),
    M("root-of-cost", "You take a square root at the end. J has no root.", average=lambda terms, d: np.sqrt(terms.sum() / d)),
    M("only-y-squared", "Only y is squared. The whole error needs brackets around it.", error=lambda t, x, y: hypothesis(t, x) - y**2, penalty=lambda e: e),
    M("difference-of-squares", "You square h and y separately. Subtract first, then square.", error=lambda t, x, y: hypothesis(t, x) ** 2 - y**2, penalty=lambda e: e),
    M("outer-product", "Every error is multiplied by every other. A column times a row makes a table; a row times a column makes one number.", penalty=lambda e: np.outer(e, e).ravel()),
    M("column-minus-row", "Every prediction is compared with every y. A column of shape (m, 1) minus an array of shape (m,) makes an m × m table, and so do two nested loops.", error=lambda t, x, y: np.subtract.outer(hypothesis(t, x), y).ravel()),
    M("elementwise-not-matrix", "y is subtracted from the two terms of h separately. * pairs entries up; @ also adds them.", error=lambda t, x, y: (design_matrix(x, intercept=True) * t - y[:, None]).ravel()),
]

GRADIENT = [
    M("error-reversed", "Your gradient points the opposite way. The error is the prediction minus y, in that order.", penalty=lambda e: -e),
    M("squared-error", "The errors are still squared in your gradient. The square belongs to J, not to its slope.", penalty=np.square),
    M("absolute-error", "The errors have lost their signs, and the sign is what says which way is down.", penalty=abs),
    M("missing-m", "Your gradient is m times too large. It is an average over the examples, not a total.", divisor=lambda m: 1),
    M("extra-half", "Your gradient is half the right size. The 2 from the square has already cancelled the 2 in 2m.", divisor=lambda m: 2 * m),
    M("extra-two", "Your gradient is twice the right size. The 2 from the square cancels against the 2 in 2m.", divisor=lambda m: m / 2),
    M("times-m", "You multiply the sum by m, where the formula divides by it.", divisor=lambda m: 1 / m),
    M("m-is-parameter-count", "You divide by 2 however many examples there are. m is the length of x, not that of theta.", divisor=lambda m: 2),
    M("m-minus-one", "You divide by one example too few. m is the number of examples.", divisor=lambda m: m - 1),
    *(M("m-is-fixed", f"You divide by {d} however many examples there are. Work m out from x.", divisor=lambda m, d=d: d) for d in (3, 4, 113)),
    M("intercept-not-averaged", "The derivative for θ₀ is m times too large. Both sums need dividing.", divisor=lambda m: np.array([1, m])),
    M("slope-not-averaged", "The derivative for θ₁ is m times too large. Both sums need dividing.", divisor=lambda m: np.array([m, 1])),
    M("missing-x-factor", "Both derivatives come out the same. The one for θ₁ weighs each error by its x.", terms=lambda e, x, y: [e, e]),
    M("x-factor-on-both", "Both derivatives are weighed by x. θ₀ lifts every prediction alike, so its derivative is not.", terms=lambda e, x, y: [e * x, e * x]),
    M("y-factor", "The errors are weighed by y. What θ₁ multiplies in the hypothesis is x.", terms=lambda e, x, y: [e, e * y]),
    M("x-outside-sum", "You add the errors up before multiplying by x. Each error goes with its own x, inside the sum.", terms=lambda e, x, y: [e, e * x.mean()]),
    M("x-outside-sum", "You multiply the sum of the errors by the sum of x. Each error goes with its own x, inside one sum.", terms=lambda e, x, y: [e, e * x.sum()]),
    M("only-y-times-x", "In the derivative for θ₁, only y is multiplied by x. The whole error needs brackets around it.", terms=lambda e, x, y: [e, e + y - y * x]),
    M("derivatives-swapped", "The two derivatives have changed places. The one for θ₀ comes first, as in theta.", arrange=lambda g: g[::-1]),
    M("derivatives-added", "The two derivatives are added into one number. Each parameter needs its own.", arrange=np.sum),
    M("intercept-derivative-only", "You keep only the derivative for θ₀. There is one for θ₁ too; np.array needs both inside one pair of square brackets.", arrange=lambda g: g[0]),
    M("slope-derivative-only", "You keep only the derivative for θ₁. There is one for θ₀ too.", arrange=lambda g: g[1]),
]

GRADIENT_ALONE = [
    M("theta-factor", "The errors are weighed by θ₁. The derivative for a parameter uses what that parameter multiplies.", solution=lambda t, x, y: gradient(t, x, y)[0] * np.array([1, t[1]])),
    M("column-minus-row", "Every prediction is compared with every y. A column of shape (m, 1) and an array of shape (m,) make an m × m table.", solution=lambda t, x, y: design_matrix(x, intercept=True).T @ (hypothesis(t, x) - y[:, None]) / len(x)),
]

UPDATE = [
    M("not-simultaneous", "θ₀ changes first, and the derivative for θ₁ then sees the new θ₀. Work out both derivatives before you change either parameter.", order=_in_turn(0)),
    M("not-simultaneous", "θ₁ changes first, and the derivative for θ₀ then sees the new θ₁. Work out both derivatives before you change either parameter.", order=_in_turn(1)),
    M("uphill", "You add the gradient to θ. It points uphill, so descent has to go against it.", move=lambda t, a, g: t + a * g),
    M("missing-alpha", "You step by the whole gradient. The learning rate α has to shrink it.", move=lambda t, a, g: t - g),
    M("alpha-twice", "α is applied twice. Has the gradient already been multiplied by it?", move=lambda t, a, g: t - a * a * g),
    M("divided-by-alpha", "You divide by α, so a small rate makes a huge step. It should multiply.", move=lambda t, a, g: t - g / a),
    M("alpha-on-theta", "α multiplies θ as well as the gradient. Check your brackets.", move=lambda t, a, g: a * (t - g)),
    M("alpha-on-one", "α shrinks the step for only one of the two parameters.", move=lambda t, a, g: t - [a, 1] * g),
    M("alpha-on-one", "α shrinks the step for only one of the two parameters.", move=lambda t, a, g: t - [1, a] * g),
    M("move-without-theta", "θ is replaced by the move alone. Either the old θ is left out, or it cancels: step already returns the new θ, so its result is not to be subtracted.", move=lambda t, a, g: a * g),
    M("move-without-theta", "You keep the move alone, and the old θ is lost. Is =- written for -=?", move=lambda t, a, g: -a * g),
    M("subtraction-reversed", "θ is subtracted from the move. It should be the other way round.", move=lambda t, a, g: a * g - t),
    M("update-discarded", "θ comes back unchanged. Is the new value stored, and is that the variable that you return?", move=lambda t, a, g: t),
    M("intercept-not-updated", "θ₀ never moves. Both parameters need an update.", move=lambda t, a, g: t - a * g * [0, 1]),
    M("slope-not-updated", "θ₁ never moves. Both parameters need an update.", move=lambda t, a, g: t - a * g * [1, 0]),
    M("updated-twice", "θ₀ moves twice as far as it should. Is it updated once with the whole array, and again by itself?", move=lambda t, a, g: t - a * g * [2, 1]),
    M("parameters-returned-swapped", "The new θ₀ and θ₁ have changed places. The intercept comes first.", order=lambda t, update: update(t)[::-1]),
    M("decimals-cut-off", "The new θ loses its decimals. An array that was made from whole numbers cuts them off; make it from floats.", order=lambda t, update: np.trunc(update(t))),
    M("updates-per-example", "θ changes after every example. Batch descent first adds up over all of them, and then moves once.", solution=_one_example_at_a_time),
]

LOOP = [
    M("one-step-short", "You take one step too few. Count how many times your loop runs when steps is 1.", loop=lambda t, f, n: repeat(t, f, n - 1)),
    M("one-step-extra", "You take one step too many. Count how many times your loop runs when steps is 1.", loop=lambda t, f, n: repeat(t, f, n + 1)),
    M("one-step-only", "Only one step takes effect. Is the return inside the loop, or does every pass begin again from the first θ?", loop=lambda t, f, n: f(t)),
    M("stale-gradient", "Every step uses the gradient of the starting θ. It has to be worked out afresh wherever θ has got to.", loop=lambda t, f, n: t + n * (f(t) - t)),
    M("ignores-start", "You always start from zeros, not from the theta that was passed in.", loop=lambda t, f, n: repeat(0 * t, f, n)),
    M("two-steps-a-pass", "Each pass of your loop takes two steps. Is there a second update, or a loop over the parameters around the whole update?", loop=lambda t, f, n: repeat(t, f, 2 * n)),
    M("step-used-as-gradient", "You multiply the result of step by α and subtract it. It is not a gradient: it is already the new θ.", solution=lambda t, x, y, a, n: repeat(t, lambda now: now - a * step(now, x, y, a), n)),
    M("total-not-reset", "Old gradients pile up from step to step. The running totals must go back to 0 inside the loop.", loop=_piling_up),
    M("total-not-reset", "Each gradient starts from the last one. The running totals must go back to 0 inside the loop.", solution=lambda t, x, y, a, n: _piling_up(t, lambda now: step(now, x, y, a), n, 1 / len(x))),
]

BEST_SLOPE = [
    M("returns-position", "You return the place of the best slope in the list, not the slope that stands there.", choose=lambda s, J: J.argmin()),
    M("returns-cost", "You return the lowest cost. The question is which slope has it.", choose=lambda s, J: J.min()),
    M("highest-cost", "You pick the slope with the highest cost. Lower is better.", choose=lambda s, J: s[J.argmax()]),
    M("first-slope", "You always return the first slope. Is the return inside the loop, is only one cost kept, or does the best cost so far start too low to be beaten?", choose=lambda s, J: s[0]),
    M("last-slope", "You always return the last slope. Keep the best one so far, and return that.", choose=lambda s, J: s[-1]),
    M("smallest-slope", "You pick the smallest slope, not the one with the smallest cost.", choose=lambda s, J: s.min()),
    M("best-cost-not-updated", "You return the last slope that beats the first one. When you find a better slope, remember its cost too.", choose=lambda s, J: s[J[0] >= J][-1]),
    M("off-the-grid", "That is the best of all slopes, but the answer must be one of those that were passed in.", solution=lambda s, x, y: x @ y / (x @ x)),
]

GRID = [
    M("return-inside-loop", "Only the first row is filled in. A return inside a loop ends it at once.", solution=lambda a, b, x, y: cost_grid(a, b, x, y) * (a == a[0])[:, None]),
    M("last-column-only", "Only the last column is filled in. The line that stores J belongs inside both loops.", solution=lambda a, b, x, y: cost_grid(a, b, x, y) * (b == b[-1])),
    M("rows-shared", "Every row holds the costs of the last θ₀. Multiplying a list of lists repeats one and the same row; make each row anew.", solution=lambda a, b, x, y: cost_grid(0 * a + a[-1], b, x, y)),
]

PICK_ALPHA = [
    M("positions-shifted", "After the unsafe runs are dropped, positions no longer match those in alphas. Drop the same ones from both.", report=lambda a, J, i: a[(np.diff(J[:i]) <= 0).all(axis=1).sum()]),
    M("rise-overlooked", "You pick a run whose cost rose on the way. Such a run is out, however low it ends.", is_safe=lambda J: True),
    M("ends-compared", "You compare only the first and last costs of a run, so a rise in between is missed. Compare each cost with the one before.", is_safe=lambda J: J[:, -1] <= J[:, 0]),
    M("flat-rejected", "You reject a run whose cost stays level for a step. That is not a rise: it has arrived.", is_safe=lambda J: (np.diff(J) < 0).all(axis=1)),
    M("largest-alpha", "You pick the largest safe α. Near the limit descent slows down again, so compare the final costs.", score=lambda a, J: -a),
    M("first-safe-alpha", "You return the first safe α that you meet. A later one may end lower.", score=lambda a, J: np.arange(len(a))),
    M("lowest-not-updated", "You return the last safe α. When you find a better run, remember its cost too.", score=lambda a, J: -np.arange(len(a))),
    M("highest-cost", "You pick the run that ends highest. Lower is better.", score=lambda a, J: -J[:, -1]),
    M("returns-position", "You return the place of the best run, not its α.", report=lambda a, J, i: i),
    M("returns-cost", "You return the best final cost, not the α that reached it.", report=lambda a, J, i: J[i, -1]),
]

STOPPING = [
    M("never-stops-early", "Your loop always runs to max_steps. Is the change in J tested, and does the loop end when it is small?", stop=lambda old, new, first, eps: False),
    M("old-cost-not-updated", "Each cost is compared with the very first one. Remember the latest cost at the end of each pass.", stop=lambda old, new, first, eps: abs(new - first) < eps),
    M("stops-at-once", "You stop after one step. Either the old and new cost are measured at the same θ, or every pass begins again from the first θ.", stop=lambda old, new, first, eps: True),
    M("rise-counts-as-small", "Your loop stops when J rises, however much. Compare the size of the change with epsilon, whatever its sign.", stop=lambda old, new, first, eps: old - new < eps),
    M("missing-abs", "Any fall in J stops your loop, because a negative change is below epsilon. Compare the size of the change.", stop=lambda old, new, first, eps: new - old < eps),
    M("test-reversed", "You stop when the change is large. The loop should go on until it is small.", stop=lambda old, new, first, eps: abs(new - old) > eps),
    M("tests-cost-itself", "You wait for J itself to fall below epsilon, which it may never do. Test how much it changed.", stop=lambda old, new, first, eps: new < eps),
    M("no-cap", "Your loop runs past max_steps. It has to end there even if J is still changing.", cap=lambda n: 5000),
    M("one-step-short", "At the cap you have taken one step too few.", cap=lambda n: n - 1),
    M("one-step-extra", "At the cap you have taken one step too many.", cap=lambda n: n + 1),
    M("last-step-dropped", "You return the θ from before the last step. Keep that step, although it was small.", at_stop=lambda before, after: before),
]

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

MOMENTUM = [
    M("no-memory", "The new velocity is just the gradient. A share of the old velocity should carry over.", remember=lambda v, g, a, b: g),
    M("missing-beta", "All of the old velocity is kept, so nothing slows the ball. Where is β?", remember=lambda v, g, a, b: v + g),
    M("beta-on-gradient", "β multiplies the gradient. It should say how much of the old velocity is kept.", remember=lambda v, g, a, b: v + b * g),
    M("beta-on-both", "β multiplies the gradient too. Check your brackets.", remember=lambda v, g, a, b: b * (v + g)),
    M("averaged-form", "You weigh the gradient by 1 − β. Some books do, but this lecture adds the whole gradient.", remember=lambda v, g, a, b: b * v + (1 - b) * g),
    M("alpha-in-velocity", "α is inside your velocity. Some books do that, but here it comes in only when θ moves.", remember=lambda v, g, a, b: b * v + a * g),
    M("other-convention", "You subtract α times the gradient inside the velocity, and add that to θ. Some books do, but follow this lecture's two formulas.", remember=lambda v, g, a, b: b * v - a * g, move=lambda t, a, old, new, g: t + new),
    M("gradient-subtracted", "The gradient is subtracted from the velocity. Here it is added, and θ moves against the sum.", remember=lambda v, g, a, b: b * v - g),
    M("old-velocity", "θ moves with the old velocity. Update the velocity first.", move=lambda t, a, old, new, g: t - a * old),
    M("velocity-unused", "θ moves with the gradient, so the velocity has no effect.", move=lambda t, a, old, new, g: t - a * g),
    M("uphill", "You add the velocity to θ. It is made of gradients, which point uphill.", move=lambda t, a, old, new, g: t + a * new),
    M("missing-alpha", "θ moves by the whole velocity. The learning rate α has to shrink it.", move=lambda t, a, old, new, g: t - new),
    M("returned-swapped", "You return the velocity first. θ comes first.", report=lambda t, old, new: (new, t)),
    M("velocity-not-returned", "You return θ alone. The next step needs the new velocity too.", report=lambda t, old, new: t),
    M("old-velocity-returned", "You return the old velocity, so it never builds up.", report=lambda t, old, new: (t, old)),
]

NEW_INPUTS = [
    M("new-statistics", "You scale with the mean and deviation of the new inputs. θ was learned on the training scale, so use that.", rows=lambda new, train: new),
    M("inputs-not-scaled", "The new inputs go into the line unscaled, but θ was learned on scaled ones. If you do scale them, was x_train already standardised when you took its mean?", combine=lambda x, mean, s: x),
]

PRODUCT = [
    M("not-added", "You multiply the entries, but do not add up each row's products.", add_up=lambda P: P),
    M("columns-added", "You add down the columns. Each entry of the result comes from one row.", add_up=lambda P: P.sum(axis=0)),
    M("all-added", "You add all the products into one number. Each row has its own total.", add_up=np.sum),
    M("total-not-reset", "Each row's total carries on from the row before. Set it back to 0 for every row.", add_up=lambda P: P.sum(axis=1).cumsum()),
    M("last-product-only", "Only each row's last product is kept. Add to the total; do not overwrite it.", add_up=lambda P: P[:, -1]),
    M("return-inside-loop", "Only the first row is worked out. A return inside the loop ends it at once.", add_up=lambda P: P[0].sum()),
]
# fmt: on
