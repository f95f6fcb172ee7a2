"""Judge a function by what it does, and look for the simplest explanation of a wrong result."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..inputs import Array
from ..wording import number
from . import symptoms
from .attempt import Attempt, attempt
from .catalogue import EXERCISES
from .errors import explain
from .exercise import Exercise, Mistake, agree, fresh
from .feedback import Feedback
from .symptoms import Evidence, Explanation


def check(name: str, function: Callable[..., Any]) -> Feedback:
    """Try `function` as the solution of the exercise called `name`."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {name!r}. Give its name in quotes, then your function. "
            f"The exercises are: {', '.join(EXERCISES)}."
        )
    if not callable(function):
        raise TypeError(
            f'Pass the function itself, without brackets after it: cu.check("{name}", {name}).'
        )
    exercise = EXERCISES[name]
    evidence = Evidence(exercise, function, [], [exercise.result(p) for p in exercise.probes])
    for probe, right in zip(exercise.probes, evidence.expected):
        made = attempt(function, fresh(probe))
        if made.returned is ... or isinstance(made.error, NotImplementedError):
            message = "Not attempted yet. Replace the dots in the cell above, and run both cells."
            return Feedback(False, None, message, attempted=False)
        if made.error:
            if (
                len(evidence.attempts) > 1
                and evidence.known(together=1)
                and not evidence.always(agree)
            ):
                break  # the earlier results already show the mistake, and more clearly
            example = _example(exercise, fresh(probe), right, made)
            return _failed([(explain(made.error),)], example, symptoms.notebook_data(function))
        evidence.attempts.append(made)

    if not evidence.always(agree):
        return _wrong_result(evidence)
    if changed := symptoms.changed_argument(evidence):
        return _failed([(changed,)], _example_of_change(evidence))
    if example := _failure_on_integers(evidence):
        return _failed([(symptoms.FAILS_ON_INTEGERS,)], example)
    message = f"Correct! Your {name} gave the right result on every input tried."
    returned, right = evidence.attempts[0].returned, evidence.expected[0]
    if isinstance(returned, np.ndarray) and returned.ndim > right.ndim == 1:
        message += (
            f" One tip: it has the shape {returned.shape}. A flat array is safer to compute with, "
            "and .ravel() makes one."
        )
    return Feedback(True, None, message)


def _wrong_result(evidence: Evidence) -> Feedback:
    exercise, explanations = evidence.exercise, _explanations(evidence)
    cases = zip(exercise.probes, evidence.expected, evidence.attempts)
    wrong = [
        (fresh(probe), right, made) for probe, right, made in cases if not agree(made.value, right)
    ]
    if explanations and explanations[0][0].name == symptoms.WRONG_SHAPE:
        wrong = [case for case in wrong if getattr(case[2].value, "shape", 0) != case[1].shape]
    draw = partial(exercise.draw, evidence.function) if exercise.draw else None
    return _failed(
        explanations, _example(exercise, *wrong[0]), symptoms.changed_argument(evidence), draw
    )


def _explanations(evidence: Evidence) -> list[Explanation]:
    """The most telling cause first: one known mistake before a symptom, and either before two."""

    def first_of(*detectors: Callable[[Evidence], Mistake | None]) -> list[Explanation]:
        return next(([(found,)] for detect in detectors if (found := detect(evidence))), [])

    return (
        first_of(symptoms.nothing_returned, symptoms.extra_returned, symptoms.not_numbers)
        or evidence.known(together=1)
        or first_of(symptoms.rounded)
        or evidence.known(together=2)
        or first_of(symptoms.constant_factor, lambda e: symptoms.notebook_data(e.function))
        or first_of(symptoms.ignored_argument, symptoms.wrong_shape, symptoms.not_finite)
    )


def _failure_on_integers(evidence: Evidence) -> str:
    """Data often comes as whole numbers. θ does not: descent makes it fractional at once."""
    exercise = evidence.exercise
    arguments = [
        value.astype(int) if name in ("x", "X", "x_new") and not (value % 1).any() else value
        for name, value in zip(exercise.arguments, fresh(exercise.probes[0]))
    ]
    made = attempt(evidence.function, arguments)
    if agree(made.value, evidence.expected[0]):
        return ""
    said = f" ({type(made.error).__name__}: {made.error})" if made.error else ""
    return _example(exercise, arguments, evidence.expected[0], made) + said


def _failed(
    explanations: list[Explanation],
    example: str,
    also: Mistake | None = None,
    draw: Callable[[], Any] | None = None,
) -> Feedback:
    # What all explanations share is certain; of the rest, any one would give these numbers.
    explanations = explanations[:4]
    certain = [m for m in (explanations or [()])[0] if all(m in e for e in explanations)]
    either = [rest for e in explanations if (rest := [m for m in e if m not in certain])]
    names = [mistake.name for mistake in certain]
    paragraphs = [mistake.sentence for mistake in certain]
    if explanations and len(explanations[0]) > 1:
        paragraphs.insert(0, "Two things go wrong together. Each is described as if it were alone.")
    if either:
        names.append(" or ".join("+".join(m.name for m in rest) for rest in either))
        paragraphs.append(
            f"{'Also, each' if certain else 'Each'} of these gives the numbers that you got. "
            "See which one fits your code:\n"
            + "\n".join(f"• {' And: '.join(m.sentence for m in rest)}" for rest in either)
        )
    if not explanations:
        paragraphs.append(
            "Your result is not right, and the checker does not recognise the mistake. Work the "
            "example below by hand, print each value in your function, and see where they part."
        )
    if also:
        names.append(also.name)
        paragraphs.append(also.sentence)
    return Feedback(False, "+".join(names) or None, "\n\n".join([*paragraphs, example]), draw=draw)


def _example(exercise: Exercise, arguments: list[Any], right: Array, made: Attempt) -> str:
    if made.error:
        actual = "no result"
    else:
        actual = repr(made.returned)[:200] if made.value is None else _numbers(made.value)
    return f"{_inputs(exercise, arguments)}\n  expected: {_numbers(right)}\n  yours:    {actual}"


def _example_of_change(evidence: Evidence) -> str:
    exercise = evidence.exercise
    probe, made = next(pair for pair in zip(exercise.probes, evidence.attempts) if pair[1].changed)
    position, after = next(iter(made.changed.items()))
    name, before = exercise.arguments[position], _numbers(probe[position])
    return (
        f"The value that it returns is right. {_inputs(exercise, fresh(probe))}\n"
        f"  expected {name} afterwards: {before}\n  your {name} afterwards:     {_numbers(after)}"
    )


def _inputs(exercise: Exercise, arguments: list[Any]) -> str:
    return "With " + ", ".join(
        f"{n} = {_numbers(v)}" for n, v in zip(exercise.arguments, arguments)
    )


def _numbers(values: Any) -> str:
    if np.ndim(values) == 0:
        return number(values, 6).replace(",", "")
    shown = [_numbers(value) for value in values[:8]] + ["…"] * (len(values) > 8)
    return f"[{', '.join(shown)}]"
