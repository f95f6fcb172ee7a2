"""Ways to make new features from old ones. Each maps a table of rows to a table of rows."""

from dataclasses import dataclass

import numpy as np

from .inputs import EPS, Array
from .wording import superscript


@dataclass(frozen=True)
class Powers:
    """x becomes x, x², … up to `degree`, feature by feature."""

    degree: int

    def __call__(self, x: Array) -> Array:
        with np.errstate(over="ignore"):  # Dataset reports values that grew too large
            return np.column_stack([column**k for column in x.T for k in self._powers])

    def rename(self, names: tuple[str, ...]) -> list[str]:
        return [
            name if k == 1 else (name if name.isidentifier() else f"({name})") + superscript(k)
            for name in names
            for k in self._powers
        ]

    @property
    def _powers(self) -> range:
        return range(1, self.degree + 1)


@dataclass(frozen=True, eq=False)
class Scaling:
    """x becomes (x − mean) / spread, with the statistics of the training rows."""

    by: str
    mean: Array
    spread: Array

    @classmethod
    def learn(cls, x: Array, by: str, centre: bool, blur: float) -> "Scaling":
        if by not in ("std", "range"):
            raise ValueError(f'Scale by="std" (standard deviation) or by="range", not {by!r}.')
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

    def rename(self, names: tuple[str, ...]) -> list[str]:
        return [f"scaled {name.removeprefix('scaled ')}" for name in names]
