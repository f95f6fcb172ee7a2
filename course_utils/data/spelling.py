"""Numbers as people write them: 1,234.5 and 1.234,5 and $4,000 and (12) and 15 %."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import repeat
from numbers import Real
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..inputs import Array

MISSING = re.compile(
    r"[-–—−?.*_/…]*|n\.?/?[ad]\.?|nan|nat|<na>|null|none|nil|missing|unknown|k\.a\.|\\n|#.*|无|缺失",
    re.IGNORECASE,
)
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥￥₹₩₽₺₪฿]|USD|CAD|AUD|EUR|GBP|CHF|CNY|RMB|JPY|INR|Rs\.?|kr\.?)"
NUMBER = re.compile(
    rf"""[\s'="]* (?P<open>\()? \s* (?P<sign>[-−–+]?) \s* (?P<currency>{CURRENCY})? \s*
    (?P<late_sign>[-−–(]?) \s*
    (?P<digits>[.,]?\d (?:[\d.,'’\s]*\d)? (?:\.(?![-–]))? (?:[eE][-+]?\d+)?)
    (?:[.,][-–]+|(?P<last_sign>-))? \s*
    (?P<unit>{CURRENCY}|[%‰]|°?[^\W\d_][^\W\d_/]{{0,7}}\.?[ /]?[^\W\d_]{{0,4}}[23.]?|°)?
    \s* (?P<close>\))? [\s"]*""",
    re.VERBOSE,
)
# How the digits may look when the decimal mark is a point, and when it is a comma.
GROUPED = r"(?:\d*|(?!0\D)\d{{1,3}}(?:[{0}'’\s]\d{{3}}|,\d\d(?=,))+)(?:[{1}]\d*)?(?:[eE].*)?"
VALID = {".": re.compile(GROUPED.format(",", ".")), ",": re.compile(GROUPED.format(".", ","))}
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as Chinese keyboards type
SHAPE = str.maketrans("012345678", "9" * 9)


class Spelling(NamedTuple):
    digits: slice
    sign: int
    unit: str
    marks: str  # the decimal marks that it could be using: both if ambiguous, none if whole


@lru_cache(10_000)
def spelling_of(text: str) -> Spelling | None:
    """How this text writes a number, or None if it does not."""
    text = text.translate(FULL_WIDTH)
    found = NUMBER.fullmatch(text)
    if not found or ("(" in text) != bool(found["close"]):
        return None
    marks = "".join(mark for mark, valid in VALID.items() if valid.fullmatch(found["digits"]))
    if not marks:
        return None
    negative = any(
        found[part] not in (None, "", "+") for part in ("open", "sign", "late_sign", "last_sign")
    )
    unit = (found["currency"] or "") + (found["unit"] or "").strip()
    marks = marks if re.search("[.,]", found["digits"]) else ""
    return Spelling(slice(*found.span("digits")), -1 if negative else 1, unit, marks)


def is_number(cell: Any) -> bool:
    if isinstance(cell, str):
        return spelling_of(cell) is not None
    return isinstance(cell, Real | Decimal | np.bool_) and cell == cell


def is_missing(cell: Any) -> bool:
    return bool(MISSING.fullmatch(cell.strip()) if isinstance(cell, str) else pd.isna(cell))


def is_text(cell: Any) -> bool:
    return not is_missing(cell) and not is_number(cell)


def marks_in(cells: Iterable[Any]) -> set[str]:
    """The decimal marks that these cells prove to be in use."""
    spellings = (spelling_of(cell) for cell in cells if isinstance(cell, str))
    return {spelling.marks for spelling in spellings if spelling and len(spelling.marks) == 1}


class Column:
    """One column's cells, grouped by shape: "$4,000" and "$7,500" need only one look."""

    def __init__(self, name: str, cells: pd.Series) -> None:
        self.name, self.rows, self.cells = name, cells.index, cells.to_numpy()
        self.values = np.full(len(cells), np.nan)
        self.missing = np.zeros(len(cells), dtype=bool)
        self.written: list[tuple[Spelling, np.ndarray]] = []
        self.notes: list[str] = []
        if self.cells.dtype.kind in "fiub":
            self.values = self.cells.astype(float)
            self.missing = np.isnan(self.values)
            return
        self.cells = cells.to_numpy(dtype=object)
        is_str = np.fromiter(map(isinstance, self.cells, repeat(str)), bool, len(cells))
        others, texts = np.flatnonzero(~is_str), np.flatnonzero(is_str)
        self.missing[others] = pd.isna(self.cells[others])
        self.values[others] = [cell if is_number(cell) else np.nan for cell in self.cells[others]]
        # A leading 0 stays in the shape, because 0,123 cannot be thousands.
        joined = re.sub(
            r"0(?<![\d.,]0)(?=[.,])", "\1", "\0".join(self.cells[texts]).translate(FULL_WIDTH)
        )
        shapes = np.array(joined.translate(SHAPE).split("\0")[: len(texts)], dtype=object)
        for places in pd.Series(texts).groupby(shapes, sort=False).indices.values():
            first = self.cells[texts[places[0]]]
            if spelling := spelling_of(first):
                self.written.append((spelling, texts[places]))
            else:
                self.missing[texts[places]] = is_missing(first)

    @property
    def readable(self) -> np.ndarray:
        readable = np.isfinite(self.values)
        for _, places in self.written:
            readable[places] = True
        return readable

    def read(self, used: np.ndarray, decimal: str | None, elsewhere: set[str], usual: str) -> Array:
        """The `used` rows as numbers.

        1,234 is settled by `decimal`, else by the marks in this column, else by those `elsewhere`
        in the table, else by the mark that is `usual` in this kind of file.
        """
        written = [(s, places[used[places]]) for s, places in self.written if used[places].any()]
        self._check_units(written)
        proven = {s.marks for s, _ in written if len(s.marks) == 1} or elsewhere
        for spelling, places in written:
            if decimal and spelling.marks and decimal not in spelling.marks:
                raise ValueError(
                    f'{self._quote(places)}, which is no number with decimal="{decimal}". '
                    "Correct the cell, or leave that argument out."
                )
            mark = decimal or spelling.marks or "."
            if len(mark) == 2:
                mark = (
                    min(proven)
                    if len(proven) == 1
                    else self._assume(spelling, places, proven, usual)
                )
            plain = str.maketrans(mark, ".", "'’ \t\xa0\u202f\u2009" + ".,".replace(mark, ""))
            digits = "\0".join(map(itemgetter(spelling.digits), self.cells[places]))
            numbers = np.array(
                digits.translate(FULL_WIDTH).translate(plain).split("\0"), dtype=object
            ).astype(float)
            self.values[places] = spelling.sign * numbers
        return self.values[used]

    def _assume(self, spelling: Spelling, places: np.ndarray, proven: set[str], usual: str) -> str:
        cell = self.cells[places[0]]
        point = "." in cell[spelling.digits]
        dollars = spelling.unit in ("$", "£", "¥")
        if proven or "€" in spelling.unit or not (dollars or ("." if point else ",") in usual):
            raise ValueError(
                f"{self._quote(places)}. Does the {'point' if point else 'comma'} mark decimals or "
                'thousands? Say which is the decimal mark, with decimal="." or decimal=",".'
            )
        if not dollars and not any("decimal mark" in note for note in self.notes):
            self.notes.append(
                f"In {self.name}, the {'point' if point else 'comma'} of {cell.strip()} was taken "
                f"to mark {'decimals' if point else 'thousands'}. "
                'If the decimal mark is the comma, pass decimal=",".'
            )
        return "."

    def _check_units(self, written: list[tuple[Spelling, np.ndarray]]) -> None:
        units = {spelling.unit: places for spelling, places in reversed(written)}
        if np.isfinite(self.values).any():  # cells that a spreadsheet holds as numbers
            units.setdefault("", np.flatnonzero(np.isfinite(self.values)))
        if any(re.fullmatch(CURRENCY, unit) for unit in units):
            units.pop("", None)  # people often leave the currency sign off some rows
        if len(units) > 1:
            first, second = list(units.values())[:2]
            raise ValueError(
                f"{self._quote(first)}, but row {self.rows[second[0]]} has "
                f"{self.cells[second[0]]!r}. Write the whole column in one unit."
            )
        for unit, places in units.items():
            if unit and not re.fullmatch(CURRENCY, unit):
                example = self.cells[places[0]].strip()
                self.notes.append(
                    f"{self.name} is in {unit}: {example} was read as the bare number."
                )

    def _quote(self, places: np.ndarray) -> str:
        return f"In {self.name}, row {self.rows[places[0]]} has {self.cells[places[0]]!r}"
