"""The checker's answer, as text and as it shows in a notebook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from ..text import say, translated
from .evidence import Explanation
from .exercise import Mistake
from .symptoms import symptom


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
        color = "#009E73" if self.passed else "#CC79A7" if self.attempted else "#888888"
        style = f"border-left: 5px solid {color}; padding: 0.4em 0.9em; white-space: pre-wrap"
        picture = self.picture._repr_mimebundle_()["text/html"] if self.picture else ""
        return f'<div style="{style}">{escape(repr(self))}</div>{picture}'


def failure(
    explanations: list[Explanation],
    example: str = "",
    also: Sequence[Mistake] = (),
    draw: Callable[[], Any] | None = None,
) -> Feedback:
    """What all explanations share is certain. Of the rest, any one would give these numbers."""
    certain = [m for m in (explanations or [()])[0] if all(m in e for e in explanations)]
    either = [rest for e in explanations if (rest := [m for m in e if m not in certain])]
    names, paragraphs = [m.name for m in certain], [translated(m.sentence) for m in certain]
    if not explanations or len(either) > 4:
        names, paragraphs = [], [symptom("unknown").sentence]
    elif len(explanations[0]) > 1:
        paragraphs.insert(0, say("Two things go wrong. Each is described as if it were alone."))
    if 0 < len(either) <= 4:
        names.append(" or ".join(dict.fromkeys("+".join(m.name for m in rest) for rest in either)))
        opening = say("Any one of these would give your numbers. See which fits your code:")
        choices = dict.fromkeys(" + ".join(translated(m.sentence) for m in ms) for ms in either)
        paragraphs.append("\n• ".join([opening, *choices]) if len(choices) > 1 else min(choices))
    message = "\n\n".join([*paragraphs, *(m.sentence for m in also), example]).strip()
    return Feedback(False, "+".join(names + [m.name for m in also]) or None, message, draw=draw)
