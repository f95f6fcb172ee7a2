"""The shape of the cost: its lowest point, its curvatures, and distances within it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.linalg import norm

from .inputs import EPS, Array

BLOCK = 8192  # rows that are reduced at a time: few enough to stay in the processor's cache


class Rows(NamedTuple):
    """What a formula is given: a design matrix, y as a column, and the number of examples."""

    X: Array
    y: Array
    m: int


class Bowl:
    """`rows` are a few rows whose squared errors add up as those of all m rows do, for any θ.

    They are the R of a QR factorisation of [X | y]: Q only rotates the vector of errors, which
    leaves its length alone. This is why a million rows cost no more than a hundred. With an
    intercept, the first of them holds the means, and the others the variation about the means.
    """

    def __init__(self, x: Array, y: Array, intercept: bool, blur: float) -> None:
        blocks = []
        for first in range(0, len(y), BLOCK):
            part = slice(first, first + BLOCK)
            block = np.ones((len(y[part]), intercept + x.shape[1] + 1), order="F")
            block[:, intercept:-1], block[:, -1] = x[part], y[part]
            blocks.append(np.linalg.qr(block, mode="r"))
        self._R = np.asarray(np.linalg.qr(np.vstack(blocks), mode="r"))
        self.rows = Rows(self._R[:, :-1].copy(), self._R[:, -1:].copy(), len(y))
        self._noise = EPS * max(min(len(y), BLOCK), 50 * blur)  # the share that is round-off

        # One entry for each column of X, and a last one for y.
        self.sizes: Array = norm(self._R, axis=0) / np.sqrt(len(y))  # root mean squares
        spreads = norm(self._R[intercept:], axis=0) / np.sqrt(len(y))
        self.spreads: Array = np.where(spreads > self._noise * self.sizes, spreads, 0)

        # X's columns are divided by their lengths, so that units cannot matter. Constants become 0.
        useful = self.spreads[:-1] > 0
        useful[0] |= intercept
        lengths = np.where(useful, norm(self.rows.X, axis=0), np.inf)
        self._unit_X = self.rows.X / lengths

        # This solves XᵀXθ = Xᵀy without forming XᵀX, which would lose twice as many digits.
        theta, _, self._rank, _ = np.linalg.lstsq(self._unit_X, self._R[:, -1], rcond=self._noise)
        self.minimum: Array = theta / lengths + 0.0  # or one of them. Adding 0 turns -0 into 0.
        self.minimum.flags.writeable = False
        self.is_trough = bool(self._rank < len(theta))  # many θ share the lowest cost

        self._directions, stretches, _ = np.linalg.svd(self.rows.X, full_matrices=False)
        self.curvatures: Array = stretches**2 / len(y)  # the eigenvalues λ of XᵀX/m, largest first

    def redundant_columns(self) -> list[int]:
        """The columns of X that add least to those before them, as many as the rank lacks."""
        columns = self._unit_X.T.copy()
        novelty = np.zeros(len(columns))
        for j, column in enumerate(columns):  # Gram and Schmidt: take each out of the later ones
            novelty[j] = norm(column)
            if novelty[j] > 10 * self._noise * np.sqrt(len(columns)):
                columns[j + 1 :] -= np.outer(columns[j + 1 :] @ column, column / novelty[j] ** 2)
        return sorted(novelty.argsort()[: len(columns) - self._rank])

    def gaps(self, theta: Array) -> Array:
        """X(θ − θ*), the way from the best predictions to those of θ, split up by curvature."""
        return (theta - self.minimum) @ self.rows.X.T @ self._directions

    @cached_property
    def close_enough(self) -> float:
        """How small ‖X(θ − θ*)‖ must become: a thousandth of y's variation, plus round-off."""
        variation = (self.spreads[-1] or self.sizes[-1]) * np.sqrt(self.rows.m)
        return float(1e-3 * variation + 1000 * EPS * norm(abs(self.rows.X) @ abs(self.minimum)))

    def axes(self, frame: Array) -> tuple[Array, Array]:
        """Its two axes as rows, each as long as the frame of θ, and how far J rises along each."""
        size = np.ptp(frame, axis=1) / 2
        X = np.vstack([self.rows.X, np.zeros(2)])  # the extra row serves a single example
        _, steepness, directions = np.linalg.svd(X * size)
        return directions * size, steepness**2 / (2 * self.rows.m)

    def stand_in(self) -> tuple[Array, Array]:
        """x and y for a handful of examples with exactly this cost, which are quick to change."""
        k = len(self._R)
        # Any rotation of the reduced rows keeps the cost. This one brings the column of ones back.
        rows = np.linalg.qr(np.column_stack([np.ones(k), np.eye(k)]))[0] @ self._R
        return rows[:, 1:-1] / rows[0, 0], rows[:, -1] / rows[0, 0]
