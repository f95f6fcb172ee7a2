"""Making features, and judging the models made of them (lectures 8, 9, 12 and 13)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics.inputs import Array
from ..exercise import Exercise, Mistake as M, Part, numbers, shaped
from .lines import LINE, hypothesis


def standardize(
    X: Array,
    like: Array | None = None,
    centre: Part = lambda X: X.mean(axis=0),
    spread: Part = lambda X: X.std(axis=0),
    combine: Part = lambda X, mean, s: (X - mean) / s,
) -> Array:
    like = X if like is None else like
    return combine(X, centre(like), spread(like))


def polynomial_features(
    x: Array, degree: int, powers: Part = lambda d: range(1, d + 1), column: Part = np.power
) -> Array:
    return np.transpose([column(x, k) for k in powers(degree)])


def predict(
    theta: Array,
    x_new: Array,
    x_train: Array,
    rows: Part = lambda new, train: train,
    line: Part = hypothesis,
    **parts: Part,
) -> Array:
    return line(theta, standardize(x_new, rows(x_new, x_train), **parts))


def one_hot(
    labels: Any, categories: Any, kept: Part = lambda labels, c: c[1:], test: Part = np.equal
) -> Array:
    return test(labels[:, None], np.array(kept(labels, categories)))


def _random_labels(random: Generator, m: int) -> tuple[Any, ...]:
    """In any order, with names inside other names. A category may have no example."""
    names = random.permutation(["van", "suv", "minivan", "pickup", "coupe", "compact"])
    categories = names[: random.integers(2, 7)]
    return random.choice(categories, m), categories.tolist()


def r_squared(
    y: Array,
    h: Array,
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
    unscale: Part = np.divide,
    shift: Part = lambda coef, slopes, mean: slopes @ mean,
) -> Array:
    slopes = unscale(coef, scale)
    return np.append(intercept - shift(coef, slopes, mean), slopes)


# fmt: off
SCALING = [
    M("sample-deviation", "Your deviation divides by m − 1, as pandas and ddof=1 do. Here it divides by m.", spread=lambda X: X.std(axis=0, ddof=1)),
    M("variance", "You divide by the variance. The standard deviation is its square root.", spread=lambda X: X.var(axis=0)),
    M("range-for-deviation", "You divide by the range. That is a good scaling too, but this one uses the standard deviation.", spread=lambda X: np.ptp(X, axis=0)),
    M("deviation-not-averaged", "Your deviation is too large: the squares are added up but not averaged before the root.", spread=lambda X: X.std(axis=0) * len(X) ** 0.5),
    M("minimum-for-mean", "You subtract the smallest value, not the mean.", centre=lambda X: X.min(axis=0)),
    M("not-centred", "The mean is not subtracted, so the values are not centred on 0.", centre=lambda X: 0),
    M("not-divided", "The values are not divided by their standard deviation.", spread=lambda X: 1),
    M("missing-brackets", "Only the mean is divided: Python divides before it subtracts. The difference needs brackets.", combine=lambda X, mean, s: X - mean / s),
    M("divided-first", "You divide before subtracting the mean, which is still in the old units. Subtract first.", combine=lambda X, mean, s: X / s - mean),
    M("multiplied", "You multiply by the standard deviation, where you should divide.", combine=lambda X, mean, s: (X - mean) * s),
]

COLUMNS = [
    *SCALING,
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
    M("always-squared", "Every column after the first is x². Each must go one power further than the one before.", column=lambda x, k: x ** min(k, 2)),
    M("reshaped-not-transposed", "The right numbers are in the wrong places. reshape keeps their order; .T swaps rows and columns.", solution=lambda x, d: polynomial_features(x, d).T.reshape(len(x), d)),
    M("multiples-not-powers", "Your columns are x, 2x, 3x. One star multiplies; two make a power.", column=np.multiply),
]

NEW_INPUTS = [
    *SCALING, *LINE,
    M("new-statistics", "You scale with the mean and deviation of the new inputs. θ was learned on the training scale, so use that.", rows=lambda new, train: new),
    M("new-statistics", "One of the two statistics still comes from the new inputs. Both must be those of training.", solution=lambda t, new, train: hypothesis(t, (new - new.mean()) / train.std())),
    M("new-statistics", "One of the two statistics still comes from the new inputs. Both must be those of training.", solution=lambda t, new, train: hypothesis(t, (new - train.mean()) / new.std())),
    M("pooled-statistics", "The new inputs are mixed into your mean and deviation. Use the training rows alone.", rows=lambda new, train: np.r_[new, train]),
    M("inputs-not-scaled", "The new inputs go into the line unscaled, but θ was learned on scaled ones. If you do scale them, was x_train already standardised when you took its mean?", combine=lambda x, mean, s: x),
]

CATEGORIES = [
    M("none-dropped", "Every category has a column, so together they repeat the column of ones. Leave the first out.", kept=lambda labels, c: c),
    M("last-dropped", "You leave out the last category. That works too, but here it is the first.", kept=lambda labels, c: c[:-1]),
    M("categories-sorted", "Your columns are in alphabetical order. Keep the order of categories.", kept=lambda labels, c: sorted(c)[1:]),
    M("categories-from-labels", "You take the categories from the labels. A category with no example then loses its column, so use the list that is passed in.", kept=lambda labels, c: np.unique(labels)[1:]),
    M("ones-and-zeros-swapped", "You have a 0 where the label matches, and a 1 where it does not.", test=np.not_equal),
    M("part-of-name", "A label also matches a name that is part of it, as minivan does van. Compare with ==, not with in.", test=lambda label, name: np.char.find(label, name) >= 0),
    M("numbered-not-one-hot", "You number the categories in one column, which puts them in an order with equal gaps. Each needs a column of 0s and 1s.", solution=lambda labels, c: [c.index(label) for label in labels]),
]

R_SQUARED = [
    M("share-left", "That is the share of the variation that the model leaves. R² is the share that it removes.", report=lambda share: share),
    M("ratio-inverted", "Your fraction is upside down. The model's errors go on top, and those of guessing the mean below.", report=lambda share: 1 - 1 / share),
    M("never-negative", "Your R² never goes below 0. It should: a model can be worse than guessing the mean.", report=lambda share: max(1 - share, 0)),
    M("never-negative", "Your R² has lost its sign. Below 0 it says that the model is worse than guessing the mean.", report=lambda share: abs(1 - share)),
    M("roots-compared", "You compare the typical misses. R² compares their squares.", report=lambda share: 1 - share**0.5),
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
    M("validation-reported", "You report the score on the validation rows. The winner must still sit the test.", report=lambda valid, test, i: np.sqrt(valid[i])),
    M("missing-root", "You return the mean squared error. The RMSE is its square root.", report=lambda valid, test, i: test[i]),
    M("returns-cost", "You return J. The RMSE is the square root of 2J.", report=lambda valid, test, i: test[i] / 2),
    M("extra-half", "You take the root of J. The RMSE has no half in it.", report=lambda valid, test, i: np.sqrt(test[i] / 2)),
    M("missing-m", "The squared errors are added up, but not averaged, before the root.", solution=lambda *a: honest_rmse(*a) * len(a[-1]) ** 0.5),
    M("returns-theta", "You return the best θ. The question is how large its misses are on the test rows.", solution=lambda thetas, X, y, *_: thetas[((thetas @ X.T - y) ** 2).sum(axis=1).argmin()]),
    M("returns-position", "You return the place of the best θ. The question is how it does on the test rows.", report=lambda valid, test, i: i),
]

TRANSLATION = [
    M("slopes-not-divided", "The slopes are still those for the scaled features. Each must be divided by its scale.", unscale=lambda coef, scale: coef),
    M("slopes-multiplied", "You multiply the slopes by the scale. The scaler divided x by it, so the slope on x is divided too.", unscale=np.multiply),
    M("intercept-not-moved", "The intercept is still the prediction for an average example. θ₀ is the prediction at x = 0.", shift=lambda coef, slopes, mean: 0),
    M("shift-added", "The means' share is added to the intercept. The scaler subtracted the means, so subtract it.", shift=lambda coef, slopes, mean: -slopes @ mean),
    M("shift-not-scaled", "The means are multiplied by coef. They are in the original units, so they go with the new slopes.", shift=lambda coef, slopes, mean: coef @ mean),
    M("shift-not-summed", "You get an intercept for each feature. Their shares must be added into one number.", shift=lambda coef, slopes, mean: slopes * mean),
]
# fmt: on

TABLES = [([[1, 10], [2, 40], [6, 25]],), ([[2073], [1844], [1829]],)]
NEW, ANY_NEW = ([10, 3], [4, 9], [1, 1, 5, 5]), shaped("2", "n", "m")
GUESSES = [([1, 3, 5, 7], [2, 3, 4, 9]), ([2, 4, 9], [8, 5, 1])]
CONTEST = ([[0, 1], [1, 2], [3, 1]], [[1, 1], [1, 3]], [3, 8], [[1, 2], [1, 4]], [6, 7])
ANY_CONTEST = shaped("k1", "m1", "m", "t1", "t")
FIT = (20, [6, -2], [4, 1], [2, 0.5])

EXERCISES = {
    "standardize": Exercise(standardize, TABLES, COLUMNS, shaped("mn"), {"cu.scaled"}),
    "polynomial_features": Exercise(
        polynomial_features,
        [([2, 3], 3), ([-1.5, 0.5, 2.2, 1.1, 0], 4), ([1.5, 4, -2], 1)],
        POWERS,
        random_probe=lambda random, m: (numbers(random, m, -1, 1), int(random.integers(1, 13))),
        forbidden={"cu.polynomial"},
    ),
    "predict": Exercise(predict, [NEW], NEW_INPUTS, ANY_NEW, {"cu.predict", "cu.apply_to"}),
    "one_hot": Exercise(
        one_hot,
        [(np.array(["rear", "front", "four", "front"]), ["front", "rear", "four"])],
        CATEGORIES,
        random_probe=_random_labels,
        forbidden={"get_dummies", "OneHotEncoder"},
    ),
    "r_squared": Exercise(r_squared, GUESSES, R_SQUARED, shaped("m", "m"), {"r2_score"}),
    "honest_rmse": Exercise(honest_rmse, [CONTEST], CHOICE, ANY_CONTEST),
    "theta_from_fit": Exercise(theta_from_fit, [FIT], TRANSLATION, shaped("", "n", "n", "n")),
}
