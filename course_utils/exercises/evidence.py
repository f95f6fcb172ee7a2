"""What a function did on an exercise's inputs, and which known mistakes would do the same."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from ..text import say
from .attempt import Attempt
from .exercise import Exercise, Mistake, Part, agree

Explanation = tuple[Mistake, ...]  # mistakes that were made together


@dataclass
class Evidence:
    exercise: Exercise
    function: Part
    cases: list[tuple[Attempt, Array]] = field(default_factory=list)  # with the right results

    def always(self, test: Callable[[Array, Array], Any]) -> bool:
        """Does test(actual, expected) hold on every input?"""
        return all(made.value is not None and test(made.value, right) for made, right in self.cases)

    def explained_by(self, mistakes: Explanation) -> bool:
        def matches(made: Any) -> bool:
            predicted = self.exercise.result(made.arguments, mistakes)
            # A mistake may run away on the longer inputs, but the first must match in numbers.
            both_huge = not any((abs(v) < 1e30).all() for v in (predicted, made.value))
            return agree(made.value, predicted) or (both_huge and made is not self.cases[0][0])

        try:
            return all(matches(made) for made, _ in self.cases)
        except (ValueError, TypeError, IndexError):  # two mistakes that cannot be made together
            return False

    def known(self, together: int) -> list[Explanation]:
        """Every set of that many known mistakes that gives the same numbers on all inputs."""
        # An exercise's own mistakes end its list, and are likelier than those that it inherits.
        sets = combinations(self.exercise.mistakes[::-1], together)
        return [found for found in sets if _separate_parts(found) and self.explained_by(found)]

    def fixed_m(self) -> list[Explanation]:
        """Solve for the number that was typed in place of m, and see if it explains every input."""
        made, right = self.cases[0]
        divides = any("divisor" in mistake.parts for mistake in self.exercise.mistakes)
        if not divides or made.value is None or made.value.shape != right.shape:
            return []
        share = 1e-3  # 1/m, in which the results are nearly linear
        for _ in range(8):  # Gauss and Newton's method
            here = self.exercise.result(made.arguments, [_fixed_m(1 / share)])
            change = self.exercise.result(made.arguments, [_fixed_m(1 / (1.001 * share))]) - here
            share *= 1 + 0.001 * np.vdot(change, made.value - here) / np.vdot(change, change)
        found = (_fixed_m(round(1 / share)),) if 1e-9 < share < 0.5 else ()
        return [found] if found and self.explained_by(found) else []


def _fixed_m(m: float) -> Mistake:
    sentence = "You divide by {m} however many examples there are. Work m out from the data."
    return Mistake("m-is-fixed", say(sentence, m=m), divisor=lambda _: m)


def _separate_parts(mistakes: Explanation) -> bool:
    parts = [part for mistake in mistakes for part in mistake.parts]
    return len(set(parts)) == len(parts) and (len(mistakes) == 1 or "solution" not in parts)
