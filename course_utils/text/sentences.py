"""Messages are whole sentences with named blanks, so that a translation can reorder them.

A blank is filled to suit its value. Floats and arrays are rounded, to five digits in {J:.5}, and
lists are joined by commas. {m:# row|# rows} chooses between the forms for one and for several.
"""

from importlib.resources import files
from numbers import Integral
from string import Formatter
from typing import Any

import numpy as np

from .printing import number, vector

TRANSLATIONS: dict[str, str] = {}  # from English to the language in use


class _Blanks(Formatter):
    def format_field(self, value: Any, style: str) -> str:
        if "|" in style:
            how_many = len(value) if isinstance(value, list) else value
            one, several = style.split("|")
            return (one if how_many == 1 else several).replace("#", self.format_field(value, ""))
        digits = int(style[1:]) if style.startswith(".") else 4
        if isinstance(value, np.ndarray):
            return vector(value, digits)
        if isinstance(value, float):
            return number(value, digits)
        if isinstance(value, list | tuple):
            return ", ".join(map(str, value))
        return format(value, "," if isinstance(value, Integral) and not style else style)


def catalogs() -> dict[str, Any]:
    """The file of translations for each language but English."""
    return {file.name.removesuffix(".po"): file for file in files(f"{__package__}.po").iterdir()}


def language(code: str) -> None:
    """Switch every message and figure to "zh" (Chinese), or back to "en"."""
    if code not in ("en", *catalogs()):
        raise refusal("There is no language {it!r}. Try: en, {all}.", it=code, all=[*catalogs()])
    TRANSLATIONS.clear()
    if code != "en":
        from babel.messages.pofile import read_po

        entries: Any = read_po(catalogs()[code].read_bytes().splitlines())
        TRANSLATIONS.update({e.id: e.string for e in entries if e.id and e.string and not e.fuzzy})


def translated(text: str) -> str:
    return TRANSLATIONS.get(text, text)


def say(sentence: str, /, **blanks: Any) -> str:
    """The sentence in the language in use, with its blanks filled in."""
    return _Blanks().format(translated(sentence), **blanks)


def refusal(sentence: str, /, **blanks: Any) -> ValueError:
    """The error to raise for bad input. The sentence names the cause and the cure."""
    return ValueError(say(sentence, **blanks))
