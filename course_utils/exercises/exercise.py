"""What an exercise is: a right solution, inputs to try, and the known ways to get it wrong."""

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from ..numerics.inputs import Array

Part = Callable[..., Any]
SIZES = [2, 3, 4, 5, 6, 8] * 7 + [13, 21, 60, 150, 1100]  # of the random inputs


class Mistake:
    """A name, a sentence for the learner, and the parts of the right solution to swap.

    Each part is a keyword argument of the solution; `solution=` swaps the whole of it.
    """

    def __init__(self, name: str, sentence: str, **parts: Any) -> None:
        self.name, self.sentence, self.parts = name, sentence, parts


@dataclass
class Exercise:
    """`probes` are tuples of arguments. Put one that can be checked by hand first."""

    solution: Part
    probes: Sequence[Sequence[Any]]
    mistakes: list[Mistake] = field(default_factory=list)
    draw: Callable[[Part], Any] | None = None
    random_probe: Callable[[Generator, int], Sequence[Any]] | None = None  # given its size
    forbidden: Collection[str] = ()  # such as "cu.cost", "dot" or "@"
    fixed_m: Callable[[float], Mistake] | None = None  # given the number that was typed in

    @property
    def arguments(self) -> list[str]:
        parameters = inspect.signature(self.solution).parameters.values()
        return [p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD]

    @cached_property
    def cases(self) -> list[tuple[list[Any], Array]]:
        """All the inputs, with their right results. The seed keeps a verdict from changing."""
        random = np.random.default_rng(7)
        more = [self.random_probe(random, size) for size in SIZES] if self.random_probe else []
        return [(fresh(probe), self.result(probe)) for probe in [*self.probes, *more]]

    @np.errstate(all="ignore")
    def result(self, probe: Sequence[Any], mistakes: Sequence[Mistake] = ()) -> Array:
        """What comes out with these mistakes made, or with none."""
        parts = {name: part for mistake in mistakes for name, part in mistake.parts.items()}
        solution = parts.pop("solution", self.solution)
        return np.squeeze(np.asarray(solution(*fresh(probe), **parts), dtype=float))


def fresh(probe: Sequence[Any]) -> list[Any]:
    """New arrays for each call, so that one call cannot spoil the next."""
    return [np.array(value, dtype=float) if np.ndim(value) else value for value in probe]


def agree(actual: Array | None, expected: Array) -> bool:
    """The same, to a ten-thousandth of the largest value: finite differences pass."""
    if actual is None or actual.shape != expected.shape or not np.isfinite(expected).all():
        return False
    return bool((abs(actual - expected) <= 1e-4 * abs(expected).max(initial=0)).all())


def numbers(random: Generator, shape: Any, low: float = 0, high: float = 0) -> Array:
    """Short numbers of either sign, whose common size lies between 10 ** low and 10 ** high."""
    digits = random.normal(random.normal(0, 200), 200, shape).round()
    return np.where(digits, digits, 1) * 10.0 ** (round(random.uniform(low, high)) - 2)
