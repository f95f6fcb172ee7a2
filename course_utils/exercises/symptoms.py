"""Signs of trouble that any exercise can show. Each reports only what it has observed."""

import linecache
import re
import tomllib
import traceback
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from ..dataset import Dataset
from ..numerics.inputs import LARGEST, Array
from ..text import say
from .attempt import Attempt
from .evidence import Evidence
from .exercise import Exercise, Mistake, agree, is_text
from .watch import TooMuchWork, is_learners

SYMPTOMS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def symptom(name: str, **blanks: object) -> Mistake:
    return Mistake(name, say(SYMPTOMS[name]["sentence"], **blanks))


def of_shortcuts(exercise: Exercise, attempt: Attempt) -> Iterator[Mistake]:
    """The function is not the learner's own, or it hands its work to one that is not."""
    code = getattr(attempt.function, "__code__", None)
    has_their_lines = attempt.watch.ran or (code and is_learners(code.co_filename))
    home = str(getattr(attempt.function, "__module__", ""))  # of one that is compiled, or ours
    if not (has_their_lines or home.startswith(("__main__", __package__))):
        yield symptom("not-your-function")
    for tool in attempt.watch.tools():
        if tool in exercise.forbidden:
            yield symptom("skips-the-task", tool=tool)


def of_changes(exercise: Exercise, attempts: list[Attempt]) -> list[Mistake]:
    changed = next(filter(None, (attempt.changed for attempt in attempts)), [])
    names = [exercise.arguments[place] for place in changed]
    return [symptom("changes-its-input", names=names)] if names else []


def of_form(evidence: Evidence, shown: Attempt) -> Iterator[Mistake]:
    """What came back is not an answer at all. `shown` is the attempt that the learner will see."""
    attempts = evidence.attempts
    if shown.kind is type(None) and any(attempt.value is not None for attempt in attempts):
        yield symptom("sometimes-returns-nothing")
    holds_it = all(any(agree(item, a.expected) for item in a.items) for a in attempts)
    if holds_it and not all(attempt.has_right_shape for attempt in attempts):
        yield symptom("returns-extra")
    if shown.value is None:
        yield from of_result(shown)


def of_result(attempt: Attempt) -> Iterator[Mistake]:
    """What can be seen in one result, knowing no more than the shape that it should have."""
    if attempt.kind is type(None):
        yield symptom("prints-instead-of-returning" if attempt.printed else "returns-nothing")
    elif attempt.value is None:
        yield symptom("not-numbers", kind=getattr(attempt.kind, "__name__", ""))
    elif not attempt.has_right_shape:
        yield symptom("wrong-shape", actual=_size(attempt.value), right=_size(attempt.expected))
    elif not (abs(attempt.value) < LARGEST).all():
        yield symptom("not-finite")


def of_drive(drive: Attempt) -> str:
    """Why the calls for a figure ended early, if they did."""
    if not callable(drive.function):
        return symptom("not-a-function").sentence
    problem = of_error(drive) if drive.error else next(of_result(drive), None)
    return problem.sentence if problem else ""


def of_rounding(evidence: Evidence) -> Iterator[Mistake]:
    if evidence.always(lambda actual, _: not actual.any()):
        return  # zeros are whole numbers too, but rounding is seldom their cause
    if evidence.always(lambda actual, right: agree(actual, np.trunc(right))):
        yield symptom("decimals-cut-off")
    if any(evidence.always(partial(_is_rounded, places)) for places in range(9)):
        yield symptom("rounded")


def _is_rounded(places: int, actual: Array, right: Array) -> bool:
    """A value may lie halfway, and be rounded either way."""
    return any(agree(actual, (right * (1 + d)).round(places)) for d in (-1e-12, 1e-12))


def of_values(evidence: Evidence, shown: Attempt) -> Iterator[Mistake]:
    if shown.value is not None and shown.has_right_shape:
        factor = np.vdot(shown.value, shown.expected) / np.vdot(shown.expected, shown.expected)
        if factor and evidence.always(lambda actual, right: agree(actual, factor * right)):
            is_opposite = abs(factor + 1) < 1e-4
            yield symptom("wrong-sign" if is_opposite else "constant-factor", factor=factor)
    yield from of_notebook_data(shown)
    names = [name for i, name in enumerate(evidence.exercise.arguments) if _is_ignored(i, evidence)]
    if names:
        yield Mistake("-".join(["ignores", *names]), symptom("ignores", names=names).sentence)
    if evidence.always(lambda actual, right: agree(actual.T, right)):
        yield symptom("transposed")
    if evidence.always(lambda actual, right: agree(actual, right.ravel())):
        yield symptom("flattened")
    yield from of_result(shown)


def of_notebook_data(attempt: Attempt) -> Iterator[Mistake]:
    """Arrays that the function fetches from outside. A clue, when nothing better is known."""
    outside = attempt.watch.outside_values().items()
    if names := [name for name, v in outside if issubclass(type(v), np.ndarray | list | Dataset)]:
        yield symptom("uses-notebook-data", names=sorted(names))


def _size(values: Array) -> str:
    if values.ndim < 2:
        return say("{n:one number|# numbers}", n=values.size)
    return say("a {shape} table", shape=" × ".join(map(str, values.shape)))


def _is_ignored(place: int, evidence: Evidence) -> bool:
    """Does the result stay the same when this argument changes, although it should not?"""
    mattered = False
    for attempt in evidence.attempts[:25]:
        old, other = attempt.arguments[place], list(attempt.arguments)
        if is_text(old) or attempt.value is None:
            return False
        other[place] = old + 1 if isinstance(old, int) else 0.3 * np.flip(old) + 0.01 * old**2
        again = Attempt(attempt.function, other, evidence.exercise.result(other))
        if again.value is None or not np.array_equal(again.value, attempt.value):
            return False
        mattered |= not agree(again.expected, attempt.expected)
    return mattered


def of_error(attempt: Attempt) -> Mistake:
    """Python's error in plain words, with the last line of the learner's that ran."""
    error = attempt.error or Exception()
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    said = traceback.format_exception_only(error)[-1].strip()  # safe, even if str(error) raises
    said = re.sub(r"^[\w.<>]*\.(?=\w+(:|$))", "", said)  # without the name of its module
    libraries = " ".join(code.co_name for code, _ in frames if code not in attempt.watch.ran)
    clues = f"{said} ({libraries})"
    known = (name for name, s in SYMPTOMS.items() if re.search(s.get("pattern", "^$"), clues))
    name = "not-numbers" if attempt.kind else next(known, "error")  # with a kind, it did return
    lines = [symptom(name, kind=getattr(attempt.kind, "__name__", "")).sentence]
    if theirs := [(code, line) for code, line in frames if code in attempt.watch.ran]:
        code, line = theirs[-1]
        function = code.co_qualname.split(".<locals>.<")[0].split(".")[-1]  # never <listcomp>
        lines.append(say("It was at line {line:d}, in {function}:", line=line, function=function))
        lines.append("    " + linecache.getline(code.co_filename, line).strip())
    if not isinstance(error, TooMuchWork):
        lines.append(say("Python said: {said}", said=said))
    return Mistake(type(error).__name__ if name == "error" else name, "\n".join(lines))
