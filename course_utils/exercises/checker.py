"""Judge a function by what it does, and look for the simplest explanation of a wrong result."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from ..text import number, refusal, say
from . import symptoms
from .attempt import Attempt
from .evidence import Evidence, Explanation
from .exercise import Exercise, Mistake, agree, is_text
from .feedback import Feedback, failure
from .symptoms import explain, symptom
from .topics import EXERCISES
from .watch import TooMuchWork, is_learners

NOT_ATTEMPTED = "Not attempted yet. Replace the dots in the cell above, and run both cells."


@np.errstate(all="ignore")
def check(name: str, function: Any) -> Feedback:
    """Try `function` as the solution of the exercise `name`. Work done by hand gives numbers."""
    if not isinstance(name, str) or name not in EXERCISES:
        unknown = "There is no exercise {name!r}. Give one of these names, in quotes: {names}."
        raise refusal(unknown, name=name, names=list(EXERCISES))
    exercise = EXERCISES[name]
    if exercise.is_by_hand:
        return _check_numbers(exercise, function)
    if not callable(function):
        return failure([(symptom("not-a-function"),)])
    evidence = Evidence(exercise, function)
    crashes: list[tuple[Attempt, Array]] = []
    for arguments, right in exercise.cases:
        made = Attempt(function, arguments)
        if made.is_stub:
            return Feedback(False, None, say(NOT_ATTEMPTED), attempted=False)
        if not evidence.cases and (shortcut := _shortcut(exercise, function, made)):
            return failure([(shortcut,)])
        if isinstance(made.error, RecursionError) and made.size > 5000:
            continue  # right recursion also runs out of depth on a long run
        (crashes if made.error else evidence.cases).append((made, right))
        if isinstance(made.error, TooMuchWork) or (made.error and not evidence.cases):
            break

    if crashes and (len(evidence.cases) < 10 or evidence.always(agree)):
        made, right = crashes[0]
        example = _example(exercise, made, right)
        return failure([(explain(made),)], example, [*symptoms.of_notebook_data(made)])
    if not evidence.always(agree):
        return _wrong_result(evidence)
    for mistake, example in _changes(evidence):
        return failure([(mistake,)], example)
    made, right = evidence.cases[0]
    on_integers = Attempt(function, list(map(_whole_if_data, exercise.arguments, made.arguments)))
    if not agree(on_integers.value, right):
        return failure([(symptom("fails-on-integers"),)], _example(exercise, on_integers, right))
    message = say("Correct! Your {name} gave the right result on every input tried.", name=name)
    if len(made.shape) > right.ndim == 1:
        tip = "One tip: it has the shape {shape!r}. A flat array is safer, and .ravel() makes one."
        message += " " + say(tip, shape=made.shape)
    return Feedback(True, None, message)


def _check_numbers(exercise: Exercise, answer: Any) -> Feedback:
    """The right answer is never shown: there would be nothing left to work out."""
    [(arguments, right)] = exercise.cases
    made = Attempt(lambda *_: answer, arguments)
    if made.is_stub:
        return Feedback(False, None, say(NOT_ATTEMPTED), attempted=False)
    if agree(made.value, right):
        return Feedback(True, None, say("Correct!"))
    if slips := Evidence(exercise, answer, [(made, right)]).known(together=1):
        return failure(slips)
    if made.value is None or made.value.shape != right.shape:
        return failure([(symptom("wrong-count", n=right.size),)])
    return Feedback(False, None, say("Not yet. Write out each step, and see the hints."))


def _shortcut(exercise: Exercise, function: Any, made: Attempt) -> Mistake | None:
    """The function is not the learner's own, or it hands its work to one that is not."""
    homes = ("__main__", __package__)  # a compiled function, or a solution, runs no lines of theirs
    is_def = hasattr(function, "__code__") and is_learners(function.__code__.co_filename)
    if not (made.watch.ran or is_def or str(getattr(function, "__module__", "")).startswith(homes)):
        return symptom("not-your-function")
    used = (tool for tool in made.watch.tools() if tool in exercise.forbidden)
    return next((symptom("skips-the-task", tool=tool) for tool in used), None)


def _whole_if_data(name: str, value: Any) -> Any:
    """Data often comes as whole numbers. θ does not: descent makes it fractional at once."""
    return value.astype(int) if name in ("x", "X", "x_new") and not (value % 1).any() else value


def _wrong_result(evidence: Evidence) -> Feedback:
    def first(found: Iterable[Mistake]) -> list[Explanation]:
        return [(mistake,) for mistake in islice(found, 1)]

    exercise, simplest = evidence.exercise, evidence.cases[0][0].size
    wrong = [(made, right) for made, right in evidence.cases if not agree(made.value, right)]
    made, right = min(wrong, key=lambda case: max(case[0].size, simplest))
    example = _example(exercise, made, right)
    if exercise.planted and evidence.explained_by((exercise.planted,)):
        message = say("Not mended yet. Find the bug in the cell above, and run both cells.")
        return Feedback(False, exercise.planted.name, f"{message}\n\n{example}", attempted=False)
    # The most telling cause comes first: one known mistake before a symptom, and either before two.
    explanations = (
        first(symptoms.of_form(evidence, made))
        or evidence.known(together=1)
        or evidence.fixed_m()
        or first(symptoms.of_rounding(evidence))
        or evidence.known(together=2)
        or first(symptoms.of_values(evidence, made, right))
    )
    draw = partial(exercise.draw, evidence.function) if exercise.draw else None
    return failure(explanations, example, [m for m, _ in islice(_changes(evidence), 1)], draw)


def _changes(evidence: Evidence) -> Iterator[tuple[Mistake, str]]:
    """Each input that the function altered, with an example that shows it."""
    for made, _ in evidence.cases:
        if names := [evidence.exercise.arguments[i] for i in made.changed]:
            before, after = (_numbers(v[made.changed[0]]) for v in (made.arguments, made.after))
            example = "{name} afterwards\n  expected: {before}\n  yours:    {after}"
            example = say(example, name=names[0], before=before, after=after)
            yield symptom("changes-its-input", names=names), example


def _example(exercise: Exercise, made: Attempt, right: Array) -> str:
    actual = made.shown if made.value is None else _numbers(made.value)
    inputs = [f"{name} = {_numbers(v)}" for name, v in zip(exercise.arguments, made.arguments)]
    example = "With {inputs}\n  expected: {right}\n  yours:    {actual}"
    actual = actual if made.kind else say("no result")
    example = say(example, inputs=inputs, right=_numbers(right), actual=actual)
    if "…" in actual and made.value is not None and made.value.shape == right.shape:
        at = np.unravel_index(abs(made.value - right).argmax(), right.shape)
        worst = "\n  at [{at}], expected {right:.6} and yours is {actual:.6}"
        example += say(worst, at=at, right=right[at], actual=made.value[at])
    return example


def _numbers(values: Any) -> str:
    if np.ndim(values) == 0:
        return f'"{values}"' if is_text(values) else number(values, 6).replace(",", "")
    shown = [_numbers(value) for value in values[:8]] + ["…"] * (len(values) > 8)
    return f"[{', '.join(shown)}]"
