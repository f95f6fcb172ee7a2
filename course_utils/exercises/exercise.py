"""What an exercise is: a right solution, inputs to try, and the known ways to get it wrong."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs import Array

Probe = tuple[Any, ...]


class Mistake:
    """A name, a sentence for the learner, and the parts of the right solution to swap.

    Each part is a keyword argument of the solution; `solution=` swaps the whole of it.
    """

    def __init__(self, name: str, sentence: str, **parts: Any) -> None:
        self.name, self.sentence, self.parts = name, sentence, parts


@dataclass
class Exercise:
    """`probes` are tuples of arguments. Put one that can be checked by hand first."""

    solution: Callable[..., Any]
    probes: Sequence[Probe]
    mistakes: list[Mistake] = field(default_factory=list)
    draw: Callable[[Callable[..., Any]], Any] | None = None

    @property
    def arguments(self) -> list[str]:
        parameters = inspect.signature(self.solution).parameters.values()
        return [p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD]

    def result(self, probe: Probe, mistakes: Sequence[Mistake] = ()) -> Array:
        """What comes out with these mistakes made, or with none."""
        parts = {name: part for mistake in mistakes for name, part in mistake.parts.items()}
        solution = parts.pop("solution", self.solution)
        with np.errstate(all="ignore"):
            return np.squeeze(np.asarray(solution(*fresh(probe), **parts), dtype=float))


def fresh(probe: Probe) -> list[Any]:
    """New arrays for each call, so that one call cannot spoil the next."""
    return [np.array(value, dtype=float) if np.ndim(value) else value for value in probe]


def agree(actual: Array | None, expected: Array) -> bool:
    """The same, to a ten-thousandth of the largest value: finite differences pass."""
    if actual is None or actual.shape != expected.shape or not np.isfinite(expected).all():
        return False
    return bool((abs(actual - expected) <= 1e-4 * abs(expected).max(initial=0)).all())
