"""Signs of trouble that any exercise can show. Each reports only what it has observed."""

import dis
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from types import CodeType
from typing import Any

import numpy as np

from ..dataset import Dataset
from ..inputs import Array
from ..wording import number
from .attempt import Attempt, as_array, attempt
from .exercise import Exercise, Mistake, agree, fresh

Explanation = tuple[Mistake, ...]  # mistakes that were made together
WRONG_SHAPE = "wrong-shape"


@dataclass
class Evidence:
    """What a function did on each probe of an exercise, and what it should have done."""

    exercise: Exercise
    function: Callable[..., Any]
    attempts: list[Attempt]
    expected: list[Array]

    def always(self, test: Callable[[Array, Array], Any]) -> bool:
        """Does test(actual, expected) hold on every probe?"""
        pairs = zip(self.attempts, self.expected)
        return all(a.value is not None and test(a.value, right) for a, right in pairs)

    def explained_by(self, mistakes: Explanation) -> bool:
        def matches(actual: Any, predicted: Array, place: int) -> bool:
            # A mistake may overflow on the longer probes, but the first must match in numbers.
            overflowed = not np.isfinite(predicted).all() and not np.isfinite(actual).all()
            return agree(actual, predicted) or (overflowed and place > 0)

        try:
            return all(
                matches(made.value, self.exercise.result(probe, mistakes), place)
                for place, (made, probe) in enumerate(zip(self.attempts, self.exercise.probes))
            )
        except (ValueError, TypeError, IndexError):  # two mistakes that cannot be made together
            return False

    def known(self, together: int) -> list[Explanation]:
        """Every set of that many known mistakes that gives the same numbers on all probes."""
        return [
            mistakes
            # An exercise's own mistakes end its list, and are likelier than those that it inherits.
            for mistakes in combinations(self.exercise.mistakes[::-1], together)
            if _separate_parts(mistakes) and self.explained_by(mistakes)
        ]


def _separate_parts(mistakes: Explanation) -> bool:
    parts = [part for mistake in mistakes for part in mistake.parts]
    return len(set(parts)) == len(parts) and (len(mistakes) == 1 or "solution" not in parts)


def nothing_returned(evidence: Evidence) -> Mistake | None:
    silent = next((a for a in evidence.attempts if a.returned is None), None)
    if silent is None:
        return None
    if silent.printed:
        return Mistake(
            "prints-instead-of-returning",
            "Your function prints, but returns nothing. print only shows a value on the screen; "
            "return hands it back to the code that asked.",
        )
    return Mistake(
        "returns-nothing",
        "Your function returns nothing. Working a value out is not enough: a return line must "
        "hand it back. If you have one, is its variable still None, because an if never came true?",
    )


def extra_returned(evidence: Evidence) -> Mistake | None:
    def holds(returned: Any, right: Array) -> bool:
        several = isinstance(returned, list | tuple) or np.ndim(returned) > right.ndim
        return several and any(agree(as_array(item), right) for item in returned)

    if all(holds(a.returned, right) for a, right in zip(evidence.attempts, evidence.expected)):
        return Mistake(
            "returns-extra",
            "The right answer is in your result, but other values come with it. Code that calls "
            "this function expects the answer alone. Look at your return line, and at what any "
            "function in it hands back.",
        )
    return None


def not_numbers(evidence: Evidence) -> Mistake | None:
    for made in evidence.attempts:
        if made.value is None:
            if isinstance(made.returned, list | tuple):
                cause = (
                    "Its entries are not all alike. Is one a whole array, where a sum was meant?"
                )
            elif callable(made.returned):
                cause = "Are the brackets of a call missing?"
            else:
                cause = "Look at your return line."
            what = f"Your function returns a {type(made.returned).__name__}"
            return Mistake("not-numbers", f"{what} that cannot be read as numbers. {cause}")
    return None


def wrong_shape(evidence: Evidence) -> Mistake | None:
    if evidence.always(lambda actual, right: agree(actual.T, right)):
        return Mistake("transposed", "The values are right, but rows and columns are swapped.")
    if evidence.always(lambda actual, right: agree(actual, right.ravel())):
        return Mistake("flattened", "The values are right, but in one long list. They need rows.")
    for made, right in zip(evidence.attempts, evidence.expected):
        if made.value is not None and made.value.shape != right.shape:
            return Mistake(
                WRONG_SHAPE,
                f"Your result is {_shape(made.value)}, but it should be {_shape(right)}. Print the "
                "shape of each value in your function, and find the first that surprises you.",
            )
    return None


def _shape(array: Array) -> str:
    if array.ndim < 2:
        return f"{array.size} numbers" if array.ndim else "one number"
    return f"a {' × '.join(map(str, array.shape))} table"


def rounded(evidence: Evidence) -> Mistake | None:
    if evidence.always(lambda actual, right: np.ptp(np.r_[actual.flat, 0]) == 0):
        return None  # zeros are whole numbers too, but rounding is seldom their cause
    if evidence.always(lambda actual, right: agree(actual, np.trunc(right))):
        return Mistake(
            "decimals-cut-off",
            "Your values have lost their decimals. An array that was made from whole numbers "
            "cuts them off whatever is stored in it, and so do int and //. Make it from floats.",
        )
    for places in range(7):
        if evidence.always(lambda actual, right, n=places: agree(actual, right.round(n))):  # type: ignore[misc]
            return Mistake(
                "rounded", "Your values are right, but rounded. Round when you print, not before."
            )
    return None


def constant_factor(evidence: Evidence) -> Mistake | None:
    actual, right = evidence.attempts[0].value, evidence.expected[0]
    if actual is None or actual.shape != right.shape or not right.any():
        return None
    factor = float(np.vdot(actual, right) / np.vdot(right, right))
    if not factor or not evidence.always(lambda actual, right: agree(actual, factor * right)):
        return None
    if abs(factor + 1) < 1e-4:
        return Mistake("wrong-sign", "Every value has the wrong sign. Is a subtraction backwards?")
    return Mistake(
        "constant-factor",
        f"Your result is always {number(factor)} times the right one. Compare the constants "
        "that you multiply and divide by with those in the formula.",
    )


def ignored_argument(evidence: Evidence) -> Mistake | None:
    exercise = evidence.exercise

    def is_ignored(position: int) -> bool:
        mattered = False
        for probe, made, right in zip(exercise.probes, evidence.attempts, evidence.expected):
            other = fresh(probe)
            value = other[position]
            other[position] = value + 1 if isinstance(value, int) else 0.3 * value + 0.01 * value**2
            again = attempt(evidence.function, other).value
            if again is None or made.value is None or not np.array_equal(again, made.value):
                return False
            mattered |= not agree(exercise.result(tuple(other)), right)
        return mattered

    names = [name for position, name in enumerate(exercise.arguments) if is_ignored(position)]
    if not names:
        return None
    return Mistake(
        f"ignores-{'-'.join(names)}",
        f"Your result stays the same when {' or '.join(names)} changes. Is a fixed number used "
        "in its place, or a loop's counter, or a variable from elsewhere in the notebook?",
    )


def not_finite(evidence: Evidence) -> Mistake | None:
    if evidence.always(lambda actual, _: np.isfinite(actual).all()):
        return None
    return Mistake(
        "not-finite",
        "Your result holds nan or inf. These come from dividing by 0, from the root of a "
        "negative number, or from values that grow without end. Print them as you go.",
    )


def changed_argument(evidence: Evidence) -> Mistake | None:
    positions = sorted({position for made in evidence.attempts for position in made.changed})
    if not positions:
        return None
    names = " and ".join(evidence.exercise.arguments[position] for position in positions)
    return Mistake(
        "changes-its-input",
        f"Your function changes the {names} that it was given, so the old values are lost to the "
        "rest of the notebook. Both -= and assigning to an entry alter the array itself, and a "
        "second name for it is not a copy. Build a new array, or start from .copy().",
    )


def _global_names(code: CodeType) -> set[str]:
    names = {op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"}
    return names.union(*map(_global_names, filter(inspect.iscode, code.co_consts)))


def notebook_data(function: Callable[..., Any]) -> Mistake | None:
    """Arrays that the function fetches from outside. A clue, when nothing better is known."""
    names = _global_names(function.__code__) if inspect.isfunction(function) else set()
    data = [
        n for n in names if isinstance(function.__globals__.get(n), np.ndarray | list | Dataset)
    ]
    if not data:
        return None
    return Mistake(
        "uses-notebook-data",
        f"Your function uses {' and '.join(sorted(data))} from elsewhere in the notebook. The "
        "checker passes in other numbers, so work only from the arguments in your def line.",
    )


FAILS_ON_INTEGERS = Mistake(
    "fails-on-integers",
    "Your function is right for an array of decimals such as 2.0, but not for one of whole "
    "numbers such as 2. A copy of such an array, or one made with zeros_like, cannot hold "
    "decimals. Convert it first, with .astype(float).",
)
