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
from ..numerics.inputs import Array
from ..text import say
from .attempt import Attempt, Drive
from .evidence import Evidence
from .exercise import Mistake, agree, is_text
from .watch import TooMuchWork

SYMPTOMS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def symptom(name: str, **blanks: object) -> Mistake:
    return Mistake(name, say(SYMPTOMS[name]["sentence"], **blanks))


def of_form(evidence: Evidence, shown: Attempt) -> Iterator[Mistake]:
    """What came back is not an answer at all. `shown` is the attempt that the learner will see."""
    if shown.kind is type(None) and any(made.value is not None for made, _ in evidence.cases):
        yield symptom("sometimes-returns-nothing")
    holds_it = all(any(agree(item, right) for item in made.items) for made, right in evidence.cases)
    if holds_it and not evidence.always(lambda actual, right: actual.shape == right.shape):
        yield symptom("returns-extra")
    if shown.value is None:
        yield from of_result(shown, ())


def of_result(made: Attempt, shape: tuple[int, ...]) -> Iterator[Mistake]:
    """What can be seen in one result, knowing no more than the shape that it should have."""
    if made.kind is type(None):
        yield symptom("prints-instead-of-returning" if made.printed else "returns-nothing")
    elif made.value is None:
        yield symptom("not-numbers", kind=getattr(made.kind, "__name__", ""))
    elif made.value.shape != shape:
        yield symptom("wrong-shape", actual=_in_words(made.value.shape), right=_in_words(shape))
    elif not np.isfinite(made.value).all():
        yield symptom("not-finite")


def of_drive(made: Drive) -> str:
    """Why the calls for a figure ended early, if they did."""
    if not callable(made.function):
        return symptom("not-a-function").sentence
    problem = explain(made) if made.error else next(of_result(made, made.wanted), None)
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


def of_values(evidence: Evidence, made: Attempt, right: Array) -> Iterator[Mistake]:
    if made.value is not None and made.value.shape == right.shape:
        factor = float(np.vdot(made.value, right) / np.vdot(right, right))
        if factor and evidence.always(lambda actual, right: agree(actual, factor * right)):
            is_opposite = abs(factor + 1) < 1e-4
            yield symptom("wrong-sign" if is_opposite else "constant-factor", factor=factor)
    yield from of_notebook_data(made)
    names = [name for i, name in enumerate(evidence.exercise.arguments) if _is_ignored(i, evidence)]
    if names:
        yield Mistake("-".join(["ignores", *names]), symptom("ignores", names=names).sentence)
    if evidence.always(lambda actual, right: agree(actual.T, right)):
        yield symptom("transposed")
    if evidence.always(lambda actual, right: agree(actual, right.ravel())):
        yield symptom("flattened")
    yield from of_result(made, right.shape)


def of_notebook_data(made: Attempt) -> Iterator[Mistake]:
    """Arrays that the function fetches from outside. A clue, when nothing better is known."""
    outside = made.watch.outside_values().items()
    if names := [name for name, v in outside if issubclass(type(v), np.ndarray | list | Dataset)]:
        yield symptom("uses-notebook-data", names=sorted(names))


def _in_words(shape: tuple[int, ...]) -> str:
    if len(shape) < 2:
        return say("{n:one number|# numbers}", n=max(shape, default=1))
    return say("a {shape} table", shape=" × ".join(map(str, shape)))


def _is_ignored(position: int, evidence: Evidence) -> bool:
    """Does the result stay the same when this argument changes, although it should not?"""
    mattered = False
    for made, right in evidence.cases[:25]:
        other = list(made.arguments)
        old = other[position]
        if is_text(old):
            return False
        other[position] = old + 1 if isinstance(old, int) else 0.3 * np.flip(old) + 0.01 * old**2
        again = Attempt(evidence.function, other).value
        if again is None or made.value is None or not np.array_equal(again, made.value):
            return False
        mattered |= not agree(evidence.exercise.result(other), right)
    return mattered


def explain(made: Attempt) -> Mistake:
    error = made.error or Exception()
    frames = list(traceback.walk_tb(error.__traceback__))
    said = traceback.format_exception_only(error)[-1].strip()  # safe, even if str(error) raises
    said = re.sub(r"^[\w.<>]*\.(?=\w+(:|$))", "", said)  # without the name of its module
    inside = [frame.f_code.co_name for frame, _ in frames if frame.f_code not in made.watch.ran]
    clues = f"{said} ({' '.join(inside)})"
    known = (name for name, s in SYMPTOMS.items() if re.search(s.get("pattern", "^$"), clues))
    name = "not-numbers" if made.kind else next(known, "error")  # with a kind, the call ended well
    lines = [symptom(name, kind=getattr(made.kind, "__name__", "")).sentence]
    for frame, line in [place for place in frames if place[0].f_code in made.watch.ran][-1:]:
        function = frame.f_code.co_qualname.split(".<locals>.<")[0].split(".")[-1]  # no <listcomp>
        lines.append(say("It was at line {line:d}, in {function}:", line=line, function=function))
        lines.append("    " + linecache.getline(frame.f_code.co_filename, line).strip())
    if not isinstance(error, TooMuchWork):
        lines.append(say("Python said: {said}", said=said))
    return Mistake(type(error).__name__ if name == "error" else name, "\n".join(lines))
