"""Scoring a model, choosing one, and reading scikit-learn's (lecture 13, and its appendix)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics.inputs import Array
from ..exercise import Exercise, Part, numbers, shaped
from ..exercise import Mistake as M


def r_squared(
    y: Array,
    h: Array,
    *,
    left: Part = lambda y, h: np.mean((y - h) ** 2),
    at_first: Part = lambda y, h: np.var(y),
    report: Part = lambda share: 1 - share,
) -> Array:
    return report(left(y, h) / at_first(y, h))


def honest_rmse(
    thetas: Array,
    X_valid: Array,
    y_valid: Array,
    X_test: Array,
    y_test: Array,
    *,
    choose: Part = lambda valid, test: valid.argmin(),
    report: Part = lambda valid, test, i: np.sqrt(test[i]),
) -> Array:
    valid = np.mean((thetas @ X_valid.T - y_valid) ** 2, axis=1)
    test = np.mean((thetas @ X_test.T - y_test) ** 2, axis=1)
    return report(valid, test, choose(valid, test))


def theta_from_fit(
    intercept: float,
    coef: Array,
    mean: Array,
    scale: Array,
    *,
    unscale: Part = np.divide,
    shift: Part = lambda coef, slopes, mean: slopes @ mean,
    join: Part = np.append,
) -> Array:
    slopes = unscale(coef, scale)
    return join(intercept - shift(coef, slopes, mean), slopes)


def _random_predictions(random: Generator, m: int) -> tuple[Any, ...]:
    """From nearly perfect to far worse than the mean, and seldom right on average."""
    y = numbers(random, m + 1, -3, 4)
    return y, y + numbers(random, m + 1, -1, 0) * 10 ** np.floor(np.log10(y.std()))


# fmt: off
R_SQUARED = [
    M("share-left", "That is the share of the variation that the model leaves. R² is the share that it removes.", report=lambda share: share),
    M("ratio-inverted", "Your fraction is upside down. The model's errors go on top, and those of guessing the mean below.", report=lambda share: 1 - 1 / share),
    M("never-negative", "Your R² never goes below 0. It should: a model can be worse than guessing the mean.", report=lambda share: max(1 - share, 0)),
    M("never-negative", "Your R² has lost its sign. Below 0 it says that the model is worse than guessing the mean.", report=lambda share: abs(1 - share)),
    M("roots-compared", "You compare the typical misses. R² compares their squares.", report=lambda share: 1 - share**0.5),
    M("squared-again", "You square the result. The ² is only part of the name.", report=lambda share: (1 - share) ** 2),
    M("brackets", "The 1 is inside your fraction. Divide first, and then subtract the result from 1.", solution=lambda y, h: (1 - np.sum((y - h) ** 2)) / (np.var(y) * len(y))),
    M("sum-over-mean", "The model's squared errors are added up, but those of the mean are averaged. Treat both alike.", left=lambda y, h: np.sum((y - h) ** 2)),
    M("mean-over-sum", "The model's squared errors are averaged, but those of the mean are added up. Treat both alike.", at_first=lambda y, h: np.var(y) * len(y)),
    M("extra-half", "The model's errors are halved, as in J, but those of the mean are not. Treat both alike.", left=lambda y, h: np.mean((y - h) ** 2) / 2),
    M("sample-variance", "Your variance of y divides by m − 1, but the model's errors by m. Treat both alike.", at_first=lambda y, h: np.var(y, ddof=1)),
    M("deviation-for-variance", "You divide by the standard deviation of y. Its square is needed.", at_first=lambda y, h: np.std(y)),
    *(M("not-squared", "The model's errors are not squared, so they cancel out.", left=lambda y, h, sign=sign: sign * np.mean(y - h)) for sign in (1, -1)),
    M("square-of-sum", "You square the sum of the errors, so they cancel first. Square each one, then add.", left=lambda y, h: np.sum(y - h) ** 2 / len(y)),
    M("errors-centred", "You take the variance of the errors, which forgives a model that is too high everywhere. Square the errors as they are.", left=lambda y, h: np.var(y - h)),
    M("y-and-h-swapped", "Below the line you measure how the predictions vary. It should be how y varies.", at_first=lambda y, h: np.var(h)),
    M("mean-of-predictions", "The simple guess is the mean of y, not the mean of the predictions.", at_first=lambda y, h: np.mean((y - h.mean()) ** 2)),
    M("predictions-for-y", "Below the line you compare the predictions with the mean of y. Compare y itself with it.", at_first=lambda y, h: np.mean((h - y.mean()) ** 2)),
    M("mean-not-subtracted", "You compare the model with guessing 0. Compare it with guessing the mean of y.", at_first=lambda y, h: np.mean(y**2)),
    M("absolute-error", "You compare the sizes of the errors. R² compares their squares.", left=lambda y, h: np.mean(abs(y - h)), at_first=lambda y, h: np.mean(abs(y - y.mean()))),
    M("column-minus-row", "Every prediction is compared with every y. Keep both y and h flat.", left=lambda y, h: np.sum(np.subtract.outer(y, h) ** 2) / len(y)),
    *(M("correlation", "That comes from the correlation of y and h. Its square is R² only for a best fit on its own training rows. Work from the errors.", solution=lambda y, h, p=p: np.corrcoef(y, h)[0, 1] ** p) for p in (1, 2)),
    *(M("explained-over-total", "You measure how much the predictions vary. That gives R² only for a best fit on its own training rows. Work from the errors.", left=lambda y, h, of=of: np.mean((h - (y, h)[of].mean()) ** 2), report=lambda share: share) for of in (0, 1)),
]

CHOICE = [
    M("chosen-on-test", "You choose the θ that does best on the test rows, which flatters its score. Choose on the validation rows.", choose=lambda valid, test: test.argmin()),
    M("worst-chosen", "You choose the θ with the largest misses. Lower is better.", choose=lambda valid, test: valid.argmax()),
    M("first-model", "You always score the first θ. Is the return inside the loop?", choose=lambda valid, test: 0),
    M("last-model", "You always score the last θ. Is that the loop's variable, where you meant the best so far?", choose=lambda valid, test: -1),
    M("best-not-updated", "You take the last θ that beats the first one. When you find a better θ, remember its score too.", choose=lambda valid, test: np.flatnonzero(valid <= valid[0])[-1]),
    M("validation-reported", "You report the score on the validation rows. The winner must still sit the test.", report=lambda valid, test, i: np.sqrt(valid[i])),
    M("missing-root", "You return the mean squared error. The RMSE is its square root.", report=lambda valid, test, i: test[i]),
    M("returns-cost", "You return J. The RMSE is the square root of 2J.", report=lambda valid, test, i: test[i] / 2),
    M("extra-half", "You take the root of J. The RMSE has no half in it.", report=lambda valid, test, i: np.sqrt(test[i] / 2)),
    M("missing-m", "The squared errors are added up, but not averaged, before the root.", solution=lambda *a: honest_rmse(*a) * len(a[-1]) ** 0.5),
    M("returns-theta", "You return the best θ. The question is how large its misses are on the test rows.", solution=lambda *a: a[0][honest_rmse(*a, report=lambda valid, test, i: i)]),
    M("returns-position", "You return the place of the best θ. The question is how it does on the test rows.", report=lambda valid, test, i: i),
]

TRANSLATION = [
    M("slopes-not-divided", "The slopes are still those for the scaled features. Each must be divided by its scale.", unscale=lambda coef, scale: coef),
    M("slopes-multiplied", "You multiply the slopes by the scale. The scaler divided x by it, so the slope on x is divided too.", unscale=np.multiply),
    M("intercept-not-moved", "The intercept is still the prediction for an average example. θ₀ is the prediction at x = 0.", shift=lambda coef, slopes, mean: 0),
    M("shift-added", "The means' share is added to the intercept. The scaler subtracted the means, so subtract it.", shift=lambda coef, slopes, mean: -slopes @ mean),
    M("shift-not-scaled", "The means are multiplied by coef. They are in the original units, so they go with the new slopes.", shift=lambda coef, slopes, mean: coef @ mean),
    M("shift-not-summed", "You get an intercept for each feature. Their shares must be added into one number.", shift=lambda coef, slopes, mean: slopes * mean),
    M("intercept-last", "The intercept comes last. In θ it comes first.", join=lambda first, slopes: np.append(slopes, first)),
    M("intercept-missing", "You return the slopes alone. θ begins with the intercept.", join=lambda first, slopes: slopes),
]
# fmt: on

GUESSES = [([1, 3, 5, 7], [2, 3, 4, 9]), ([2, 4, 9], [8, 5, 1])]
CONTEST = ([[0, 1], [1, 2], [3, 1]], [[1, 1], [1, 3]], [3, 8], [[1, 2], [1, 4]], [6, 7])
ANY_CONTEST = shaped("k1", "m1", "m", "t1", "t")
FIT = (20, [6, -2], [4, 1], [2, 0.5])

EXERCISES = {
    "r_squared": Exercise(r_squared, GUESSES, R_SQUARED, None, _random_predictions, {"r2_score"}),
    "honest_rmse": Exercise(honest_rmse, [CONTEST], CHOICE, random_probe=ANY_CONTEST),
    "theta_from_fit": Exercise(theta_from_fit, [FIT], TRANSLATION, None, shaped("", "n", "n", "n")),
}
