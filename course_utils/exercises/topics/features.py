"""Making features: scaled ones, powers and categories (lectures 8, 9, 12 and 13)."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics.inputs import Array
from ..exercise import Exercise, Part, numbers, shaped
from ..exercise import Mistake as M
from .lines import LINE, hypothesis


def standardize(
    X: Array,
    like: Array | None = None,
    *,
    centre: Part = lambda X: X.mean(axis=0),
    spread: Part = lambda X: X.std(axis=0),
    combine: Part = lambda X, mean, s: (X - mean) / s,
) -> Array:
    like = X if like is None else like
    return combine(X, centre(like), spread(like))


def polynomial_features(
    x: Array,
    degree: int,
    *,
    powers: Part = lambda degree: range(1, degree + 1),
    column: Part = np.power,
) -> Array:
    return np.transpose([column(x, k) for k in powers(degree)])


def predict(
    theta: Array,
    x_new: Array,
    x_train: Array,
    *,
    rows: Part = lambda new, train: train,
    line: Part = hypothesis,
    **parts: Part,
) -> Array:
    return line(theta, standardize(x_new, rows(x_new, x_train), **parts))


def one_hot(
    labels: Any, categories: Any, *, kept: Part = lambda labels, c: c[1:], test: Part = np.equal
) -> Array:
    return test(labels[:, None], np.array(kept(labels, categories)))


def _random_labels(random: Generator, m: int) -> tuple[Any, ...]:
    """In any order, with names inside other names. A category may have no example."""
    names = random.permutation(["van", "suv", "minivan", "pickup", "coupe", "compact"])
    categories = names[: random.integers(2, 7)]
    return random.choice(categories, m), categories.tolist()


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
    M("base-and-power-swapped", "x is in the exponent. It should be the number that is raised.", column=lambda x, k: float(k) ** x),
]

NEW_INPUTS = [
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
# fmt: on

TABLES = [([[1, 10], [2, 40], [6, 25]],), ([[2073], [1844], [1829]],)]

EXERCISES = {
    "standardize": Exercise(standardize, TABLES, COLUMNS, None, shaped("mn"), {"cu.scaled"}),
    "polynomial_features": Exercise(
        polynomial_features,
        [([2, 3], 3), ([-1.5, 0.5, 2.2, 1.1, 0], 4), ([1.5, 4, -2], 1)],
        POWERS,
        random_probe=lambda random, m: (numbers(random, m, -1, 1), int(random.integers(1, 13))),
        forbidden={"cu.polynomial"},
    ),
    "predict": Exercise(
        predict,
        [([10, 3], [4, 9], [1, 1, 5, 5])],
        NEW_INPUTS + SCALING + LINE,
        random_probe=lambda random, m: [numbers(random, n, -1, 3) for n in (2, 2 + m % 5, m + 1)],
        forbidden={"cu.predict", "cu.apply_to"},
    ),
    "one_hot": Exercise(
        one_hot,
        [(np.array(["rear", "front", "four", "front"]), ["front", "rear", "four"])],
        CATEGORIES,
        random_probe=_random_labels,
        forbidden={"get_dummies", "OneHotEncoder"},
    ),
}
