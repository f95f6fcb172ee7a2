"""The checker's answer, as text and as it shows in a notebook."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any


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
