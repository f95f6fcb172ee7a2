"""A training set: x, y and their names, with its polynomial and scaled versions."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .numerics import inputs, labels
from .numerics.bowl import Bowl
from .numerics.features import Powers, Recipe, Scaling, design_matrix
from .numerics.inputs import EPS, Array, ArrayLike, as_count, as_one_theta
from .text import number, refusal, say, table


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
    recipe = Recipe()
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
        self.__setstate__({"x": x, "y": y, "intercept": bool(intercept), "notes": tuple(notes)})
        labels.require_same_rows(x, y)
        if x_names is None:
            x_names = labels.column_names(x) or labels.default_names(self.n)
        names = (x_names,) if isinstance(x_names, str) else tuple(map(str, x_names))
        if len(names) != self.n:
            raise refusal("x has {n:# feature|# features}. Give a name for each.", n=self.n)
        vars(self).update(x_names=names, y_name=str(y_name))
        ones = [name for name, c in zip(names, self.columns.T) if c[0] == 1 and (c == 1).all()]
        if ones and intercept and min(self.m, self.n) > 1:
            twice = "{name} is a second column of ones. Leave it out, or pass intercept=False."
            raise refusal(twice, name=ones[0])

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Every Dataset starts here, copied and unpickled ones too, so that none can go stale."""
        x, y = inputs.as_examples(fields["x"], fields["y"])
        x.flags.writeable = y.flags.writeable = False
        kept = {name: value for name, value in fields.items() if name not in ("X", "bowl")}
        vars(self).update(kept, x=x, y=y, m=len(y), n=x.size // len(y))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(say("A Dataset cannot be changed: make a new one, cu.Dataset(x, y)."))

    def _with(self, **changes: Any) -> "Dataset":
        new = object.__new__(Dataset)
        new.__setstate__(vars(self) | changes)
        return new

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
        X = design_matrix(self.columns, self.intercept)
        X.flags.writeable = False
        return X

    @cached_property
    def bowl(self) -> Bowl:
        """The shape of the cost on these examples, worked out once."""
        return Bowl(self.columns, self.y, self.intercept, self.recipe.blur)

    @property
    def raw(self) -> "Dataset":
        """These examples before any scaling or powers."""
        return self._source or self

    def polynomial(self, degree: int) -> "Dataset":
        """Replace each feature x by x, x², … up to `degree`."""
        if as_count(degree, "degree") > 100:
            raise refusal("degree is {degree}, but the most is 100. Try 20 or less.", degree=degree)
        return self._then(Powers(int(degree)))

    def scaled(self, by: str = "std") -> "Dataset":
        """Centre each feature, and divide it by its standard deviation or by its "range".

        Without an intercept the features are not centred: that would change the model.
        """
        scaling = Scaling.learn(self.columns, by, self.intercept, self.recipe.blur)
        note = "{name} is the same in every row, so it became zeros, and plays no part in the fit."
        constants = [name for name, s in zip(self.x_names, scaling.spread) if s == np.inf]
        return self._then(scaling, *(say(note, name=name) for name in constants))

    def _then(self, step: Powers | Scaling, *notes: str) -> "Dataset":
        x, names = step(self.columns), step.rename(self.x_names)
        recipe, notes = Recipe([*self.recipe, step]), self.notes + notes
        return self._with(x=x, x_names=names, notes=notes, recipe=recipe, _source=self.raw)

    def centred_first(self) -> "Dataset | None":
        """If these are powers of an x that was not centred, the same powers of a centred one."""
        if self.recipe and isinstance(self.recipe[0], Powers):
            return self.raw.scaled().polynomial(self.n // self.raw.n).scaled()
        return None

    def apply_to(self, other: "Dataset") -> "Dataset":
        """Give other examples the same features, using the statistics of these training rows."""
        inputs.require_dataset(other)
        labels.require_same_features(self.raw.x_names, other.raw.x_names)
        x = self.recipe(other.raw.columns)
        return self._with(x=x, y=other.y, notes=other.raw.notes, _source=other.raw)

    def predict(self, theta: ArrayLike, x: ArrayLike) -> Any:
        """h for new inputs in their original units, with a θ that was fitted to this Dataset."""
        rows = self.recipe(inputs.as_rows(labels.in_order(x, self.raw.x_names), self.raw.n))
        h = design_matrix(rows, self.intercept) @ as_one_theta(theta, self.parameters)
        return h[0] if np.ndim(x) == (0 if self.raw.n == 1 else 1) else h

    def original_theta(self, theta: ArrayLike) -> Array:
        """The same hypothesis, as weights on the unscaled features and their powers."""
        theta = as_one_theta(theta, self.parameters)
        weights = self.recipe.multiply_out(theta[self.intercept :], self.raw.n)
        largest = Powers(self.n // self.raw.n)(abs(self.raw.columns).max(axis=0, keepdims=True))
        round_off = EPS * largest[0] @ abs(weights[:, 1:].ravel())  # in adding up the terms
        h = self.X @ theta
        if not round_off <= 1e-4 * h.std() + 1e-12 * abs(h).max():
            raise refusal(
                "In the original units these terms are so large, and cancel so nearly, that the "
                "computer's digits cannot hold the curve. Use data.predict(theta, x), or move x "
                "near 0 before you make the Dataset, as in year - 2000."
            )
        constant = [theta[0] + weights[:, 0].sum()] if self.intercept else []
        return np.r_[constant, weights[:, 1:].ravel()]

    def split(self, train: float = 0.8, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Shuffle, and return training and test examples. `train` is a count or a fraction.

        Any scaling is learned afresh from the training rows, so the test rows stay unseen.
        """
        fraction = isinstance(train, float | np.floating) and 0 < train <= 1
        size = round(train * self.m) if fraction else as_count(train, "train")
        if not 0 < size < self.m:
            empty = "Training on {size} of {m:# row|# rows} leaves one part empty. Change train."
            raise refusal(empty, size=size, m=self.m)
        raw, order = self.raw, np.random.default_rng(seed).permutation(self.m)
        parts = order[:size], order[size:]
        training, test = (raw._with(x=raw.x[rows], y=raw.y[rows], notes=()) for rows in parts)
        for step in self.recipe:
            training = (
                training.scaled(step.by) if isinstance(step, Scaling) else training._then(step)
            )
        return training, training.apply_to(test)

    def __repr__(self) -> str:
        size = say("{m:# example|# examples}, {n:# feature|# features}", m=self.m, n=self.n)
        title = size if self.intercept else say("{size}, no intercept", size=size)
        head = np.column_stack([self.columns[:5], self.y[:5]])
        rows = [[*self.x_names, self.y_name], *([number(v, 7) for v in row] for row in head)]
        more = [say("… and {others} more", others=self.m - 5)] if self.m > 5 else []
        return "\n".join([title, table(rows), *more, *self.notes])
