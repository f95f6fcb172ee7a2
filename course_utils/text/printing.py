"""Numbers, names and tables in print: rounded, so that they read the same on every machine."""

import unicodedata
from html import escape

import numpy as np
import wcwidth
from numpy.typing import ArrayLike

MOODS = {"good": "#009E73", "bad": "#CC79A7", "plain": "#888888"}


def number(value: float, digits: int = 4) -> str:
    """180.1, 0.4908, 12,350 or 4.9e-9."""
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding 0 turns -0 into 0
    if 1000 <= abs(rounded) < 1e6:
        return f"{rounded:,.12g}"
    if rounded == 0 or 1e-4 <= abs(rounded) < 1000 or not np.isfinite(rounded):
        return f"{rounded:.12g}"
    mantissa, exponent = f"{rounded:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.12g}e{int(exponent)}"


def vector(values: ArrayLike, digits: int = 4) -> str:
    """(77.51, 68.33)"""
    return f"({', '.join(number(value, digits).replace(',', '') for value in np.ravel(values))})"


def subscript(index: int) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def plain(name: object) -> str:
    """A name without its case or padding, and with spaces for underscores."""
    name = unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ")
    return " ".join(name.split())


def table(rows: list[list[str]]) -> str:
    """Rows of text in right-aligned columns. A Chinese letter takes the room of two."""
    widths = [max(map(wcwidth.width, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(wcwidth.rjust, row, widths)) for row in rows)


def as_html(text: str, mood: str) -> str:
    """A message beside a coloured bar. It stays text, even with a < or a $ in it."""
    style = f"border-left: 5px solid {MOODS[mood]}; padding: 0.4em 0.9em; white-space: pre-wrap"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(text)}</div>'


def wrapped(text: str) -> str:
    return "\n".join(wcwidth.wrap(text.replace("。 ", "。"), 88))  # a Chinese stop has its own gap
