"""A training set: x, y and their names, with its polynomial and scaled versions."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from .features import Powers, Scaling
from .inputs import LARGEST, Array, as_count, as_numbers, as_one_theta, as_rows
from .wording import count, number, subscript, table

BLOCK = 8192  # rows that are reduced at a time: few enough to stay in the processor's cache


class Dataset:
    """m examples: x is (m,) or (m, n), without a column of ones, and y is (m,).

    A Dataset never changes. It holds read-only copies, and each method returns a new one.
    """

    x: Array
    y: Array
    m: int
    n: int
    intercept: bool
    x_names: tuple[str, ...]
    y_name: str
    notes: tuple[str, ...]
    recipe: tuple[Powers | Scaling, ...] = ()
    _source: "Dataset | None" = None

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        intercept: bool = True,
        x_names: str | Sequence[str] | None = None,
        y_name: str = "y",
        notes: Sequence[str] = (),
    ) -> None:
        x, y = _examples(x, y)
        n = x.size // len(y)
        if x_names is None:
            x_names = "x" if n == 1 else [f"x{subscript(j + 1)}" for j in range(n)]
        names = (x_names,) if isinstance(x_names, str) else tuple(map(str, x_names))
        if len(names) != n:
            raise ValueError(f"x has {count(n, 'feature')}, so x_names needs {count(n, 'name')}.")
        vars(self).update(x=x, y=y, m=len(y), n=n, intercept=bool(intercept))
        vars(self).update(x_names=names, y_name=str(y_name), notes=tuple(notes))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(
            f"A Dataset cannot be changed. For another {name}, make a new one: cu.Dataset(x, y)."
        )

    def __deepcopy__(self, _: Any) -> "Dataset":
        return self  # copied arrays could be edited, which would leave `reduced` stale

    @property
    def parameters(self) -> int:
        """The length of θ."""
        return self.n + self.intercept

    @property
    def columns(self) -> Array:
        """x as an (m, n) table, even with one feature."""
        return self.x.reshape(self.m, self.n)

    @cached_property
    def X(self) -> Array:
        """The design matrix: a column of ones for the intercept, then the features."""
        return _read_only(design_matrix(self.columns, self.intercept))

    @cached_property
    def reduced(self) -> tuple[Array, Array]:
        """A few rows of X and y whose squared errors add up as those of all m rows do, for any θ.

        They are the R of a QR factorisation of [X | y]: Q only rotates the vector of errors,
        which leaves its length alone. This is why a million rows cost no more than a hundred.
        """
        blocks = []
        for first in range(0, self.m, BLOCK):
            x, y = self.columns[first : first + BLOCK], self.y[first : first + BLOCK]
            block = np.ones((len(y), self.parameters + 1), order="F")
            block[:, self.intercept : -1], block[:, -1] = x, y
            blocks.append(np.linalg.qr(block, mode="r"))
        R = np.asarray(np.linalg.qr(np.vstack(blocks), mode="r"))
        return _read_only(R[:, :-1].copy()), _read_only(R[:, -1].copy())

    @property
    def raw(self) -> "Dataset":
        """These examples before any scaling or powers."""
        return self._source or self

    def polynomial(self, degree: int) -> "Dataset":
        """Replace each feature x by x, x², … up to `degree`."""
        degree = as_count(degree, "degree")
        if degree > 100:
            raise ValueError(f"degree is {degree}, but the most is 100. Try one below 20.")
        return self._then(Powers(degree))

    def scaled(self, by: str = "std") -> "Dataset":
        """Centre each feature, and divide it by its standard deviation or by its "range".

        Without an intercept the features are not centred: that would change the model.
        """
        scaling = Scaling.learn(self.columns, by, self.intercept, self.blur)
        notes = [
            f"{name} is the same in every row, so it has no spread to scale by. It became zeros, "
            "and plays no part in the fit."
            for name, spread in zip(self.x_names, scaling.spread)
            if spread == np.inf
        ]
        return self._then(scaling, notes)

    @cached_property
    def blur(self) -> float:
        """How much centring has magnified round-off: 2020.1 − 2020 has fewer true digits."""
        losses = [(abs(s.mean) / s.spread).max() for s in self.recipe if isinstance(s, Scaling)]
        return min(float(np.maximum(losses, 1).prod()), 1e9)

    @property
    def has_uncentred_powers(self) -> bool:
        return bool(self.recipe) and isinstance(self.recipe[0], Powers)

    def _then(self, step: Powers | Scaling, notes: Sequence[str] = ()) -> "Dataset":
        x, names = step(self.columns), step.rename(self.x_names)
        new = Dataset(x, self.y, self.intercept, names, self.y_name, [*self.notes, *notes])
        vars(new).update(recipe=(*self.recipe, step), _source=self.raw)
        return new

    def apply_to(self, other: "Dataset") -> "Dataset":
        """Give other examples the same features, using the statistics of these training rows."""
        other = other.raw
        if other.n != self.raw.n:
            raise ValueError(
                f"The training rows began with {count(self.raw.n, 'feature')} and the other rows "
                f"with {other.n}. Choose the same columns for both."
            )
        ours, theirs = self.raw.x_names, other.x_names
        if ours != theirs and set(ours) == set(theirs):
            raise ValueError(
                f"The other rows need their features in this order: {', '.join(ours)}."
            )
        for step in self.recipe:
            other = other._then(step)
        return other

    def _features(self, rows: Array) -> Array:
        for step in self.recipe:
            rows = step(rows)
        return rows

    def predict(self, theta: ArrayLike, x: ArrayLike) -> Any:
        """h for new inputs in their original units, with a θ that was fitted to this Dataset."""
        X = design_matrix(self._features(as_rows(x, self.raw.n)), self.intercept)
        h = X @ as_one_theta(theta, self.parameters)
        return h[0] if np.ndim(x) == (0 if self.raw.n == 1 else 1) else h

    def original_theta(self, theta: ArrayLike) -> Array:
        """The same hypothesis, as weights on the unscaled features and their powers."""
        theta = as_one_theta(theta, self.parameters)
        # Sending the symbol x through the recipe writes each feature as a polynomial in x.
        symbols: Any = np.full((1, self.raw.n), None)
        symbols.fill(Polynomial([0, 1]))
        features = self._features(symbols).reshape(self.raw.n, -1)
        weights = theta[self.intercept :].reshape(features.shape)
        original = np.zeros((self.raw.n, features.shape[1] + 1))
        for row, total in zip(original, (features * weights).sum(axis=1)):
            row[: len(total.coef)] = total.coef
        constant = [theta[0] + original[:, 0].sum()] if self.intercept else []
        return np.r_[constant, original[:, 1:].ravel()]

    def split(self, train: float = 0.8, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Shuffle, and return training and test examples. `train` is a count or a fraction.

        Any scaling is learned afresh from the training rows, so the test rows stay unseen.
        """
        fraction = isinstance(train, float) and 0 < train <= 1
        size = round(train * self.m) if fraction else as_count(train, "train")
        if not 0 < size < self.m:
            raise ValueError(
                f"Training on {size} of {count(self.m, 'row')} leaves one part empty. "
                "Choose train so that both parts get a row."
            )
        raw, order = self.raw, np.random.default_rng(seed).permutation(self.m)
        training, test = (
            Dataset(raw.x[rows], raw.y[rows], raw.intercept, raw.x_names, raw.y_name)
            for rows in (order[:size], order[size:])
        )
        for step in self.recipe:
            training = (
                training.scaled(step.by) if isinstance(step, Scaling) else training._then(step)
            )
        return training, training.apply_to(test)

    def __repr__(self) -> str:
        head = np.column_stack([self.columns[:5], self.y[:5]])
        rows = [[*self.x_names, self.y_name], *([number(v, 7) for v in row] for row in head)]
        title = f"{count(self.m, 'example')}, {count(self.n, 'feature')}"
        more = [f"… and {self.m - 5:,} more"] if self.m > 5 else []
        return "\n".join(
            [title + ("" if self.intercept else ", no intercept"), table(rows), *more, *self.notes]
        )


def design_matrix(rows: Array, intercept: bool) -> Array:
    return np.column_stack([np.ones(len(rows)), rows]) if intercept else rows


def require_dataset(data: Any) -> None:
    if not isinstance(data, Dataset):
        raise TypeError(
            f"Expected a Dataset, but got {type(data).__name__}. "
            "Wrap your numbers first: data = cu.Dataset(x, y)."
        )


def _examples(inputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    x, y = as_numbers(inputs, "x", LARGEST), as_numbers(targets, "y", LARGEST)
    if not x.size or not y.size:
        empty = "y" if x.size else "x"
        raise ValueError(f"{empty} is empty: there are no rows to learn from. Give at least one.")
    x, y = (array[:, 0] if array.shape[1:] == (1,) else array for array in (x, y))
    if y.ndim != 1 or x.ndim not in (1, 2):
        raise ValueError(
            f"x has the shape {x.shape} and y has {y.shape}. Give y as a list with one value for "
            "each example, and x as such a list, or as a table with one row for each example."
        )
    if len(x) != len(y):
        cure = "Use x.T: examples go in rows." if x.shape[-1] == len(y) else "Each x needs its y."
        raise ValueError(f"x has {count(len(x), 'row')} but y has {len(y):,}. {cure}")
    return _read_only(x), _read_only(y)


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array
