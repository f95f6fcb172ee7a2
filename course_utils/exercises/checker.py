"""Judge a function by what it does, and look for the simplest explanation of a wrong result."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ..text import refusal, say
from . import symptoms
from .attempt import Attempt
from .evidence import Evidence
from .exercise import Exercise, Mistake
from .feedback import Feedback, alteration, example, failure
from .symptoms import symptom
from .topics import EXERCISES
from .watch import TooMuchWork


@np.errstate(all="ignore")
def check(name: str, function: Any) -> Feedback:
    """Try `function` as the solution of the exercise `name`. Work done by hand gives numbers."""
    if not isinstance(name, str) or name not in EXERCISES:
        unknown = "There is no exercise {name!r}. Give one of these names, in quotes: {names}."
        raise refusal(unknown, name=name, names=list(EXERCISES))
    exercise = EXERCISES[name]
    if not (callable(function) or exercise.is_by_hand):
        return failure([symptom("not-a-function")])
    first = Attempt((lambda *_: function) if exercise.is_by_hand else function, *exercise.cases[0])
    if first.is_stub:
        waiting = say("Not attempted yet. Replace the dots in the cell above, and run both cells.")
        return Feedback(False, None, waiting, attempted=False)
    if exercise.is_by_hand:
        return _judge_numbers(exercise, first)
    return _judge_function(name, exercise, first)


def _judge_numbers(exercise: Exercise, answer: Attempt) -> Feedback:
    """The right answer is never shown: there would be nothing left to work out."""
    if answer.is_right:
        return Feedback(True, None, say("Correct!"))
    if slip := next(Evidence(exercise, [answer]).known(together=1), None):
        return failure([slip])
    if not answer.has_right_shape:
        return failure([symptom("wrong-count", n=answer.expected.size)])
    return Feedback(False, None, say("Not yet. Write out each step, and see the hints."))


def _judge_function(name: str, exercise: Exercise, first: Attempt) -> Feedback:
    """It must be the learner's own, run, be right, leave its inputs alone, and take integers."""
    if shortcut := next(symptoms.of_shortcuts(exercise, first), None):
        return failure([shortcut])

    attempts = list(_on_every_input(exercise, first))
    crashed = [attempt for attempt in attempts if attempt.error]
    finished = [attempt for attempt in attempts if not attempt.error]
    is_wrong = not all(attempt.is_right for attempt in finished)
    if is_wrong and (not crashed or len(finished) >= 10):  # enough results to name a mistake
        return _wrong_result(Evidence(exercise, finished))
    if crashed:
        causes = [symptoms.of_error(crashed[0]), *symptoms.of_notebook_data(crashed[0])]
        return failure(causes, example(exercise, crashed[0]))
    if changer := next((attempt for attempt in attempts if attempt.changed), None):
        return failure(symptoms.of_changes(exercise, attempts), alteration(exercise, changer))

    whole = list(map(_whole_if_data, exercise.arguments, first.arguments))
    on_integers = Attempt(first.function, whole, first.expected)
    if not on_integers.is_right:
        return failure([symptom("fails-on-integers")], example(exercise, on_integers))

    message = say("Correct! Your {name} gave the right result on every input tried.", name=name)
    if first.expected.ndim == 1 and len(first.shape) > 1:
        tip = "One tip: it has the shape {shape!r}. A flat array is safer, and .ravel() makes one."
        message += " " + say(tip, shape=first.shape)
    return Feedback(True, None, message)


def _on_every_input(exercise: Exercise, first: Attempt) -> Iterator[Attempt]:
    yield first
    for case in [] if first.error else exercise.cases[1:]:
        attempt = Attempt(first.function, *case)
        if isinstance(attempt.error, RecursionError) and attempt.size > 5000:
            continue  # right recursion also runs out of depth on a long run
        yield attempt
        if isinstance(attempt.error, TooMuchWork):
            return


def _whole_if_data(name: str, value: Any) -> Any:
    """Data often comes as whole numbers. θ does not: descent makes it fractional at once."""
    return value.astype(int) if name in ("x", "X", "x_new") and not (value % 1).any() else value


def _wrong_result(evidence: Evidence) -> Feedback:
    exercise, first = evidence.exercise, evidence.attempts[0]
    wrong = [attempt for attempt in evidence.attempts if not attempt.is_right]
    # The first input was made to be checked by hand. If that one is right, show the smallest.
    shown = min(wrong, key=lambda attempt: max(attempt.size, first.size))
    if exercise.planted and evidence.explained_by([exercise.planted]):
        message = say("Not mended yet. Find the bug in the cell above, and run both cells.")
        message += "\n\n" + example(exercise, shown)
        return Feedback(False, exercise.planted.name, message, attempted=False)
    causes = [next(_causes(evidence, shown)), *symptoms.of_changes(exercise, evidence.attempts)]
    draw = partial(exercise.draw, first.function) if exercise.draw else None
    return failure(causes, example(exercise, shown), draw)


def _causes(evidence: Evidence, shown: Attempt) -> Iterator[Mistake]:
    """The most telling first: one known mistake before a symptom, and either before two."""
    yield from symptoms.of_form(evidence, shown)
    yield from evidence.known(together=1)
    yield from evidence.fixed_m()
    yield from symptoms.of_rounding(evidence)
    yield from evidence.known(together=2)
    yield from symptoms.of_values(evidence, shown)
    yield Mistake("", symptom("unknown").sentence)
