"""What a function did on an exercise's inputs, and which known mistakes would do the same."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from ..text import say, translated
from .attempt import Attempt
from .exercise import Exercise, Mistake, agree

Explanation = Sequence[Mistake]  # mistakes that were made together


@dataclass
class Evidence:
    exercise: Exercise
    attempts: list[Attempt]

    def always(self, test: Callable[[Array, Array], Any]) -> bool:
        """Does test(actual, expected) hold on every input?"""
        return all(a.value is not None and test(a.value, a.expected) for a in self.attempts)

    def explained_by(self, mistakes: Explanation) -> bool:
        def matches(attempt: Any) -> bool:
            predicted = self.exercise.result(attempt.arguments, mistakes)
            # A mistake may run away on the longer inputs, but the first must match in numbers.
            both_huge = not ((abs(predicted) < 1e30).all() or (abs(attempt.value) < 1e30).all())
            return agree(attempt.value, predicted) or (both_huge and attempt != self.attempts[0])

        try:
            return all(map(matches, self.attempts))
        except (ValueError, TypeError, IndexError):  # two mistakes that cannot be made together
            return False

    def known(self, together: int) -> Iterator[Mistake]:
        """Try every set of that many known mistakes, and tell of those that fit on all inputs."""
        # An exercise's own mistakes end its list, and are likelier than those that it inherits.
        sets = filter(_touch_separate_parts, combinations(self.exercise.mistakes[::-1], together))
        explanations: list[Explanation] = [found for found in sets if self.explained_by(found)]
        if 1 <= len(explanations) <= 4:  # any more, and they explain nothing
            yield _told_as_one(explanations)

    def fixed_m(self) -> Iterator[Mistake]:
        """Solve for the number that was typed in place of m, and see if it explains every input."""
        first = self.attempts[0]
        divides = any("divisor" in mistake.parts for mistake in self.exercise.mistakes)
        if not divides or first.value is None or not first.has_right_shape:
            return
        share = 1e-3  # a guess at 1/m, in which the results are nearly linear
        for _ in range(8):  # see what a nudge of 0.1% does, and nudge as often as it takes to match
            here = self.exercise.result(first.arguments, [_fixed_m(1 / share)])
            change = self.exercise.result(first.arguments, [_fixed_m(1 / (1.001 * share))]) - here
            share *= 1 + 0.001 * np.vdot(change, first.value - here) / np.vdot(change, change)
        if 1e-9 < share < 0.5 and self.explained_by([found := _fixed_m(round(1 / share))]):
            yield found


def _fixed_m(m: float) -> Mistake:
    sentence = "You divide by {m} however many examples there are. Work m out from the data."
    return Mistake("m-is-fixed", say(sentence, m=m), divisor=lambda _: m)


def _touch_separate_parts(mistakes: Explanation) -> bool:
    parts = [part for mistake in mistakes for part in mistake.parts]
    return len(set(parts)) == len(parts) and (len(mistakes) == 1 or "solution" not in parts)


def _told_as_one(explanations: list[Explanation]) -> Mistake:
    """What all explanations share is certain. Of the rest, any one would give these numbers."""
    certain = [m for m in explanations[0] if all(m in other for other in explanations)]
    names = [mistake.name for mistake in certain]
    paragraphs = [translated(mistake.sentence) for mistake in certain]
    if len(explanations[0]) > 1:
        paragraphs.insert(0, say("Two things go wrong. Each is described as if it were alone."))
    if len(explanations) > 1:
        rests = [[m for m in explanation if m not in certain] for explanation in explanations]
        names.append(" or ".join(dict.fromkeys("+".join(m.name for m in rest) for rest in rests)))
        choices = dict.fromkeys(" + ".join(translated(m.sentence) for m in rest) for rest in rests)
        opening = say("Any one of these would give your numbers. See which fits your code:")
        paragraphs.append("\n• ".join([opening, *choices] if len(choices) > 1 else choices))
    return Mistake("+".join(names), "\n\n".join(paragraphs))
