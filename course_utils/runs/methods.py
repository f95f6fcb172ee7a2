"""Which way to step: the gradient of all rows or of a few, as it is or with a memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import unwrap
from itertools import repeat
from numbers import Real

import numpy as np

from ..dataset import Dataset
from ..model import gradient
from ..numerics.bowl import Rows
from ..numerics.inputs import Array, as_count
from ..text import refusal, say

Direction = Callable[[Array], Array]
bare_gradient = unwrap(gradient)  # the formula without its checks, which a loop has no time for


@dataclass(frozen=True)
class Method:
    """The settings that tell one kind of descent from another."""

    name: str = "plain"
    beta: float = 0.9
    batch_size: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.name not in ("plain", "momentum", "adam"):
            raise refusal('method is "plain", "momentum" or "adam". For batches, set batch_size.')
        if not (isinstance(self.beta, Real) and 0 <= self.beta < 1):
            raise refusal("beta must be at least 0 and below 1, such as 0.9.")
        if self.batch_size is not None:
            as_count(self.batch_size, "batch_size")

    def uses_all_rows(self, data: Dataset) -> bool:
        return self.batch_size is None or self.batch_size >= data.m

    def direction(self, data: Dataset) -> Direction:
        """The function of θ that descent multiplies by α and subtracts."""
        rows = repeat(data.bowl.rows) if self.uses_all_rows(data) else self._batches(data)

        def uphill(theta: Array) -> Array:
            return bare_gradient(theta, next(rows))

        if self.name == "plain":
            return uphill
        return (momentum if self.name == "momentum" else adam)(uphill, self.beta)

    def _batches(self, data: Dataset) -> Iterator[Rows]:
        """A few rows at a time. Every pass through the data is shuffled anew."""
        generator, deck = np.random.default_rng(self.seed), np.arange(0)
        size = int(self.batch_size or data.m)
        while True:
            if len(deck) < size:  # left-over rows join the next pass: a tiny batch would jolt θ
                deck = np.r_[deck, generator.permutation(data.m)]
            rows, deck = deck[:size], deck[size:]
            yield Rows(data.X[rows], data.y[rows, None], size)

    def __str__(self) -> str:
        name, size = say("Adam") if self.name == "adam" else say("Momentum"), self.batch_size
        if self.name == "plain":
            return say("Mini-batches of {size}", size=size) if size else say("Batch descent")
        return say("{name} on mini-batches of {size}", name=name, size=size) if size else name


def momentum(gradient: Direction, beta: float) -> Direction:
    """Keep a share β of the last direction, and add the new gradient."""
    velocity = np.zeros(1)

    def direction(theta: Array) -> Array:
        nonlocal velocity
        velocity = beta * velocity + gradient(theta)
        return velocity

    return direction


def adam(gradient: Direction, beta: float, beta2: float = 0.999) -> Direction:
    """The average gradient, divided by its typical size (Kingma and Ba, 2015)."""
    mean, square, step = np.zeros(1), np.zeros(1), 0

    def direction(theta: Array) -> Array:
        nonlocal mean, square, step
        g, step = gradient(theta), step + 1
        mean = beta * mean + (1 - beta) * g
        square = beta2 * square + (1 - beta2) * g**2
        # Both averages start at 0, so early on they are too small by these factors.
        return mean / (1 - beta**step) / (np.sqrt(square / (1 - beta2**step)) + 1e-8)

    return direction
