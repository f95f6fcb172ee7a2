"""What an exercise is: a right solution, inputs to try, and the known ways to get it wrong."""

import inspect
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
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
    random_probe: Callable[[Generator, int], Sequence[Any]] | None = None  # given its size
    forbidden: Collection[str] = ()  # such as "cu.cost", "dot" or "@"
    draw: Callable[[Part], Any] | None = None  # a picture of a wrong function beside the right one
    planted: Mistake | None = None  # the bug in the function that the learner is given
    is_by_hand: bool = False  # the answer is the result of the one probe, and not a function

    def to_mend(self, planted: str) -> "Exercise":
        """The same task, begun from a function with this mistake in it."""
        return replace(self, planted=only(self.mistakes, planted)[0])

    def by_hand(self, probe: Sequence[Any], slips: str, *more: Mistake) -> "Exercise":
        """One case to work out on paper, with those mistakes that can be made without code."""
        mistakes = [*only(self.mistakes, slips), *more]
        return Exercise(self.solution, [probe], mistakes, is_by_hand=True)

    @property
    def arguments(self) -> list[str]:
        """Their names. One solution may serve both a list x and a design matrix X."""
        given = zip(inspect.signature(self.solution).parameters, self.probes[0])
        return ["X" if name == "x" and np.ndim(value) == 2 else name for name, value in given]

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


def only(mistakes: Sequence[Mistake], names: str) -> list[Mistake]:
    """The mistakes of these names, which are parted by spaces."""
    return [mistake for mistake in mistakes if mistake.name in names.split()]


def is_text(value: Any) -> bool:
    return np.asarray(value).dtype.kind == "U"


def fresh(probe: Sequence[Any]) -> list[Any]:
    """New arrays for each call, so that one call cannot spoil the next."""
    return [np.array(v, dtype=float) if np.ndim(v) and not is_text(v) else v for v in probe]


def agree(actual: Array | None, expected: Array) -> bool:
    """The same, to a ten-thousandth of the largest value: finite differences pass."""
    if actual is None or actual.shape != expected.shape or not np.isfinite(expected).all():
        return False
    return bool((abs(actual - expected) <= 1e-4 * abs(expected).max(initial=0)).all())


def numbers(random: Generator, shape: Any, low: float = 0, high: float = 0) -> Array:
    """Short numbers of either sign, whose common size lies between 10 ** low and 10 ** high."""
    digits = random.normal(random.normal(0, 200), 200, shape).round()
    return np.where(digits, digits, 1) * 10.0 ** (round(random.uniform(low, high)) - 2)


def shaped(*shapes: str) -> Callable[[Generator, int], list[Any]]:
    """A random_probe from the shape of each argument, such as "mn", or "" for a rate below 1.

    m is the size that is asked for, and any other letter is a few. "m1" is a design matrix.
    """

    def probe(random: Generator, m: int) -> list[Any]:
        sizes = {letter: random.integers(2, 6) for letter in "".join(shapes)} | {"m": m, "2": 2}
        arrays = [numbers(random, [sizes[letter] for letter in shape], -1, 2) for shape in shapes]
        for array, shape in zip(arrays, shapes):
            if shape[1:] == "1":
                array[:, 0] = 1
        return [array if array.ndim else random.integers(1, 100) / 100 for array in arrays]

    return probe
