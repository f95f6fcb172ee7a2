"""The checker's answer, with an example that shows it, as text and as it looks in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..text import as_html, number, say
from .attempt import Attempt
from .exercise import Exercise, Mistake, is_text


@dataclass(frozen=True, repr=False)
class Feedback:
    """`mistake` is a short name, or None if there is none or the checker cannot tell."""

    passed: bool
    mistake: str | None
    message: str
    attempted: bool = True
    draw: Callable[[], Any] | None = None

    @cached_property
    def picture(self) -> Any:
        """The learner's result beside the right one, where that can be drawn; otherwise None."""
        return self.draw() if self.draw else None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗' if self.attempted else '✎'} {self.message}"

    def _repr_html_(self) -> str:
        mood = "good" if self.passed else "bad" if self.attempted else "plain"
        picture = self.picture._repr_mimebundle_()["text/html"] if self.picture else ""
        return as_html(repr(self), mood) + picture


def failure(mistakes: list[Mistake], example: str = "", draw: Any = None) -> Feedback:
    names = "+".join(mistake.name for mistake in mistakes if mistake.name)
    paragraphs = [mistake.sentence for mistake in mistakes] + [example]
    return Feedback(False, names or None, "\n\n".join(paragraphs).strip(), draw=draw)


def example(exercise: Exercise, attempt: Attempt) -> str:
    """The inputs of one call, with the right result and the learner's."""
    value, right = attempt.value, attempt.expected
    inputs = [f"{name} = {_short(v)}" for name, v in zip(exercise.arguments, attempt.arguments)]
    yours = (attempt.shown or say("no result")) if value is None else _short(value)
    sentence = "With {inputs}\n  expected: {right}\n  yours:    {actual}"
    text = say(sentence, inputs=inputs, right=_short(right), actual=yours)
    if value is not None and attempt.has_right_shape and "…" in yours:  # the fault may be hidden
        at = np.unravel_index(abs(value - right).argmax(), right.shape)
        worst = "\n  at [{at}], expected {right:.6} and yours is {actual:.6}"
        text += say(worst, at=at, right=right[at], actual=value[at])
    return text


def alteration(exercise: Exercise, attempt: Attempt) -> str:
    """An argument before and after a call that changed it."""
    place = attempt.changed[0]
    before, after = _short(attempt.arguments[place]), _short(attempt.after[place])
    sentence = "{name} afterwards\n  expected: {before}\n  yours:    {after}"
    return say(sentence, name=exercise.arguments[place], before=before, after=after)


def _short(values: Any) -> str:
    """As a learner would type them, up to eight of each list."""
    if np.ndim(values) == 0:
        return f'"{values}"' if is_text(values) else number(values, 6).replace(",", "")
    more = ", …" if len(values) > 8 else ""
    return f"[{', '.join(map(_short, values[:8]))}{more}]"
