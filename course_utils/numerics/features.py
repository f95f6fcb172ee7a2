"""Ways to make new features from old ones. Each maps a table of rows to a table of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from ..text import refusal, superscript, translated
from .inputs import EPS, Array


def design_matrix(rows: Array, intercept: bool) -> Array:
    return np.column_stack([np.ones(len(rows)), rows]) if intercept else rows


@dataclass(frozen=True)
class Powers:
    """x becomes x, x², … up to `degree`, feature by feature."""

    degree: int

    @np.errstate(over="ignore")  # Dataset reports values that grew too large
    def __call__(self, x: Array) -> Array:
        powers = [accumulate([feature] * self.degree, np.multiply) for feature in x.T]  # ** is slow
        return np.array(list(chain(*powers))).T

    def rename(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(
            name if k == 1 else (name if name.isidentifier() else f"({name})") + superscript(k)
            for name in names
            for k in range(1, self.degree + 1)
        )


@dataclass(frozen=True, eq=False)
class Scaling:
    """x becomes (x − mean) / spread, with the statistics of the training rows."""

    by: str
    mean: Array
    spread: Array

    @classmethod
    def learn(cls, x: Array, by: str, centre: bool, blur: float) -> "Scaling":
        if by not in ("std", "range"):
            raise refusal('Scale by="std" (standard deviation) or by="range", not {by!r}.', by=by)
        if not centre:  # measure the spread from 0, or years would stay in the thousands
            spread = np.sqrt(np.mean(x**2, axis=0)) if by == "std" else abs(x).max(axis=0)
            return cls(by, np.zeros(x.shape[1]), np.where(spread > 0, spread, np.inf))
        spread = x.std(axis=0) if by == "std" else np.ptp(x, axis=0)
        low, high = x.min(axis=0), x.max(axis=0)
        constant = high - low <= 4 * EPS * blur * np.maximum(abs(low), abs(high))
        # A constant has no spread to divide by, and adds nothing: infinity turns it into zeros.
        return cls(by, x.mean(axis=0), np.where(constant, np.inf, spread))

    def __call__(self, x: Array) -> Array:
        return (x - self.mean) / self.spread

    def rename(self, names: Sequence[str]) -> tuple[str, ...]:
        """A name that says so already stays as it is."""
        before, after = translated("scaled {name}").split("{name}")
        return tuple(before + n.removeprefix(before).removesuffix(after) + after for n in names)


class Recipe(tuple[Powers | Scaling, ...]):
    """The steps that lead from the original features to the present ones."""

    def __call__(self, x: Array) -> Array:
        for step in self:
            x = step(x)
        return x

    @property
    def blur(self) -> float:
        """How much centring has magnified round-off: 2020.1 − 2020 has fewer true digits."""
        losses = [(abs(s.mean) / s.spread).max() for s in self if isinstance(s, Scaling)]
        return min(float(np.maximum(losses, 1).prod()), 1e9)

    def multiply_out(self, weights: Array, n: int) -> Array:
        """From weights on the present features to those on 1, x, x², …: a row for each of n x."""
        symbols: Any = np.full((1, n), None)
        symbols.fill(Polynomial([0, 1]))  # through the steps, x turns into a polynomial in x
        terms = (self(symbols) * weights).reshape(n, -1)
        original = np.zeros((n, terms.shape[1] + 1))
        for row, total in zip(original, terms.sum(axis=1)):
            row[: len(total.coef)] = total.coef
        return original
