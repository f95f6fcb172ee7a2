"""Signs of trouble that any exercise can show. Each reports only what it has observed."""

from collections.abc import Iterator

import numpy as np

from ..dataset import Dataset
from ..numerics.inputs import Array
from ..text import say
from .attempt import Attempt
from .evidence import Evidence
from .exercise import Mistake, agree, is_text

SENTENCES = {
    "prints-instead-of-returning": "Your function prints, but returns nothing. print only shows a "
    "value on the screen; return hands it back to the code that asked.",
    "returns-nothing": "Your function returns nothing. Working a value out is not enough: a return "
    "line must hand it back. If you have one, is its variable still None, because an if never came "
    "true?",
    "sometimes-returns-nothing": "On some inputs your function returns nothing. Does every way "
    "through it end at a return line? Can the variable that it returns still be None?",
    "returns-extra": "The right answer is in your result, but other values come with it. Code that "
    "calls this function expects the answer alone. Look at your return line, and at what any "
    "function in it hands back.",
    "not-numbers": "Your function returns a {kind} that cannot be read as numbers. Look at your "
    "return line. It should give a number, or one flat array: np.append joins numbers into one.",
    "decimals-cut-off": "Your values have lost their decimals. An array that was made from whole "
    "numbers cuts them off whatever is stored in it, and so do int and //. Make it from floats.",
    "rounded": "Your values are right, but rounded. Round when you print, not before.",
    "wrong-sign": "Every value has the wrong sign. Is a subtraction backwards?",
    "constant-factor": "Your result is always {factor} times the right one. Compare the constants "
    "that you multiply and divide by with those in the formula.",
    "ignores": "Your result stays the same, whatever is passed as {names}. Is it left out, or "
    "does something stand in for it: a fixed number, a starting value, or a loop's counter?",
    "transposed": "The values are right, but rows and columns are swapped.",
    "flattened": "The values are right, but in one long list. They need rows.",
    "wrong-shape": "Your result is {actual}, but it should be {right}. Print the shape of each "
    "value in your function, and find the first that surprises you.",
    "wrong-count": "The answer is {n:one number|a list of # numbers}, without quotes or units.",
    "not-finite": "Your result holds nan or inf. These come from dividing by 0, from the root of a "
    "negative number, or from values that grow without end. Print them as you go.",
    "changes-its-input": "Your function changes the {names} that it was given, so the old values "
    "are lost to the rest of the notebook. -=, pop and assigning to an entry all alter the thing "
    "itself, and a second name for it is not a copy. Build a new one, or start from .copy().",
    "uses-notebook-data": "Your function uses {names} from elsewhere in the notebook. The checker "
    "passes in other numbers, so work only from the arguments in your def line.",
    "fails-on-integers": "Your function is right for an array of decimals such as 2.0, but not for "
    "one of whole numbers such as 2. A copy of such an array, or one made with zeros_like, cannot "
    "hold decimals. Convert it first, with .astype(float).",
    "skips-the-task": "Your function uses {tool}, which does the work that this exercise asks of "
    "you. Write that part out yourself.",
    "not-a-function": "What you passed is not a function. Pass it without brackets after its name. "
    "If a variable has since taken that name, run the cell with your def line again.",
    "not-your-function": "This function comes from a library, not from you. An import may have "
    "taken its name: run the cell with your def line again.",
}


def symptom(name: str, **blanks: object) -> Mistake:
    return Mistake(name, say(SENTENCES[name], **blanks))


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


def of_rounding(evidence: Evidence) -> Iterator[Mistake]:
    if evidence.always(lambda actual, _: not actual.any()):
        return  # zeros are whole numbers too, but rounding is seldom their cause
    if evidence.always(lambda actual, right: agree(actual, np.trunc(right))):
        yield symptom("decimals-cut-off")
    for places in range(9):  # a value may lie halfway, and be rounded either way

        def is_rounded(actual: Array, right: Array, places: int = places) -> bool:
            return any(agree(actual, (right * (1 + d)).round(places)) for d in (-1e-12, 1e-12))

        if evidence.always(is_rounded):
            yield symptom("rounded")


def of_values(evidence: Evidence, made: Attempt, right: Array) -> Iterator[Mistake]:
    if made.value is not None and made.value.shape == right.shape:
        factor = float(np.vdot(made.value, right) / np.vdot(right, right))
        if factor and evidence.always(lambda actual, right: agree(actual, factor * right)):
            yield symptom(
                "wrong-sign" if abs(factor + 1) < 1e-4 else "constant-factor", factor=factor
            )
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
