"""One column of a table, from its cells to its numbers."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..numerics.inputs import Array
from ..text import refusal, say
from .number_formats import CURRENCY, FULL_WIDTH, Spelling, is_number, is_text, spelling_of

SHAPE = str.maketrans("012345678", "9" * 9)
DATE = re.compile(r"\d{4}[-/年]\d|\d[-/.]\d\d?[-/.]\d|\d:\d\d|\b[A-Z][a-z]{2,8}[ -]\d{2}")
ALMOST_A_NUMBER = re.compile(r"(\D{0,12})\d(?:[\d.,]*\d)?(.*)")
ASSUMED = 'In {name}, {cell} was read with decimal=".". If that is wrong, pass decimal=",".'


class Column:
    """Its cells are grouped by shape: "$4,000" and "$7,500" need only one look."""

    def __init__(self, name: str, cells: pd.Series, flags: list[str], absent: list[Any]) -> None:
        self.name, self.rows, self.cells = name, cells.index, cells.to_numpy()
        self.codes = [code for code in absent if is_number(code) and not isinstance(code, str)]
        self.written: list[tuple[Spelling, np.ndarray]] = []  # each shape, and where its cells are
        if self.cells.dtype.kind in "fiub":  # floats, integers or booleans, from a DataFrame
            self.values: Array = self.cells.astype(float)
            self.readable, self.words = np.isfinite(self.values), np.isinf(self.values)
            return
        self.cells = cells.to_numpy(dtype=object, copy=True)
        is_str = np.array([isinstance(cell, str) for cell in self.cells], dtype=bool)
        texts, others = np.flatnonzero(is_str), np.flatnonzero(~is_str)
        self.values = np.full(len(cells), np.nan)
        self.values[others] = [cell if is_number(cell) else np.nan for cell in self.cells[others]]
        self.readable = np.isfinite(self.values)
        self.words = ~self.readable & pd.notna(self.cells)  # neither a number nor a gap
        if flags or absent != self.codes:
            flag = "|".join(map(re.escape, sorted(flags, key=len, reverse=True)))
            ends = re.compile(f"^({flag})|({flag})$")
            stripped = map(str.strip, self.cells[texts])
            self.cells[texts] = ["" if cell in absent else ends.sub("", cell) for cell in stripped]
        # One long string is quicker than many. A leading 0 stays, as 0,123 cannot be thousands.
        joined = "\0".join(self.cells[texts]).translate(FULL_WIDTH)
        joined = re.sub(r"0(?<![\d.,]0)(?=[.,])", "\1", joined).translate(SHAPE)
        shapes = np.array(joined.split("\0")[: len(texts)], dtype=object)
        for group in pd.Series(texts).groupby(shapes, sort=False).indices.values():
            places = texts[group]
            self.words[places] = is_text(self.cells[places[0]])
            if spelling := spelling_of(self.cells[places[0]]):
                self.written.append((spelling, places))
                self.readable[places] = True

    def marks(self, rows: np.ndarray) -> set[str]:
        """The decimal marks that these rows prove to be in use."""
        return {s.marks for s, places in self.written if len(s.marks) == 1 and rows[places].any()}

    def read(self, decimal: str) -> Array:
        """Every cell as a number, or NaN. `decimal` is the mark in cells that could use either."""
        values = self.values.copy()
        for spelling, places in self.written:
            mark = spelling.marks if len(spelling.marks) == 1 else decimal
            bare = str.maketrans(mark, ".", "'’ \t\xa0\u202f\u2009" + ".,".replace(mark, ""))
            digits = [cell[spelling.digits] or "0" for cell in self.cells[places]]
            numbers = "\0".join(digits).translate(FULL_WIDTH).translate(bare).split("\0")
            values[places] = spelling.sign * np.array(numbers, dtype=object).astype(float)
        return np.where(np.isin(values, self.codes), np.nan, values)

    def require_numbers(self, in_pandas: str) -> None:
        if len(words := self.cells[self.words]) > self.readable.sum():
            example = str(words[len(words) // 2])
            new = f"{self.name}_{max(map(str, words))}"  # the last category is never dropped
            text = (
                "{name} holds text, such as {example!r}. Choose a column of numbers, or turn this "
                "one into one-hot columns, as lecture 13 does: import pandas as pd, give "
                "cu.read_table the table pd.get_dummies({table}, columns=[{name!r}], "
                "drop_first=True), and choose its new columns, such as {new!r}."
            )
            dates = "{name} holds dates or times, such as {example!r}. Use years or days instead."
            why = dates if DATE.search(example) else text
            raise refusal(why, name=self.name, example=example, table=in_pandas, new=new)

    def require_no_marked_numbers(self, rows: np.ndarray) -> None:
        """A cell such as <5 or 12-15 says something, so its row must not simply be left out."""
        for place in np.flatnonzero(rows & self.words):
            if found := ALMOST_A_NUMBER.fullmatch(cell := str(self.cells[place]).strip()):
                raise self._doubt(
                    "In {name}, row {row!s} has {cell!r}, which is not just a number. Correct it, "
                    "or leave its row out with missing={cells!r}. If the rest is only a flag or "
                    "footnote mark, which does not change the value, pass flags={flags!r}.",
                    place,
                    flags=[part.strip() for part in found.groups() if part.strip()],
                    cells=[cell],
                )

    def check(self, used: np.ndarray, decimal: Any, proven: set[str], separator: str) -> list[str]:
        """Refuse the `used` rows if they leave doubt, and otherwise say what was assumed."""
        written = [(s, places[used[places]]) for s, places in self.written if used[places].any()]
        notes = self._check_units(written, bare=np.isfinite(self.values[used]).any())
        has_whole = any(not s.marks and s.digits.stop - s.digits.start > 1 for s, _ in written)
        for spelling, places in written:
            if decimal and spelling.marks and decimal not in spelling.marks:
                wrong = (
                    'In {name}, row {row!s} has {cell!r}, which is no number if decimal="{mark}". '
                    "Correct the cell, or leave that argument out."
                )
                raise self._doubt(wrong, places[0], mark=decimal)
            if len(spelling.marks) == 2 and not decimal and len(proven) != 1:
                digits = [cell[spelling.digits] for cell in self.cells[places]]
                # Money seldom has three decimals, and beside 950, 1.200 would be written 1.2.
                padded = has_whole and any(number.endswith("0") for number in digits)
                odd_point = separator == ";" or spelling.is_money or padded
                if proven or (odd_point if "." in digits[0] else separator != ","):
                    either = (
                        "In {name}, row {row!s} has {cell!r}. Are those decimals or thousands? Say "
                        'which is the decimal mark, with decimal="." or decimal=",".'
                    )
                    raise self._doubt(either, places[0])
                notes[ASSUMED] = places[0]
            if spelling.footnote:
                notes["In {name}, a cell such as {cell} was read without its mark."] = places[0]
        return [say(note, name=self.name, cell=self.cells[i].strip()) for note, i in notes.items()]

    def _check_units(self, written: list[tuple[Spelling, Any]], bare: Any) -> dict[str, int]:
        """`bare` says that a spreadsheet holds some cells as numbers, and so without a unit."""
        units = {spelling.unit: places[0] for spelling, places in reversed(written)}
        some_lack_it = units.pop("", None) is not None or bare
        is_money = any(spelling.is_money for spelling, _ in written)  # its sign is often left off
        if len(units) > 1 or (units and some_lack_it and not is_money):
            raise self._doubt(
                "In {name}, row {row!s} has {cell!r}, but not every cell ends in that way. Write "
                "the whole column in one unit, or drop a row of units with missing=[{cell!r}]. "
                "If the endings are only flags or footnote marks, pass flags={flags!r}.",
                min(units.values()),
                flags=sorted({re.sub(CURRENCY, "", unit) or unit for unit in units}),
            )
        note = "In {name}, a cell such as {cell} was read as the bare number."
        return {note: min(units.values())} if units and not is_money else {}

    def _doubt(self, sentence: str, place: Any, **blanks: Any) -> ValueError:
        cell = str(self.cells[place])
        return refusal(sentence, name=self.name, row=self.rows[place], cell=cell, **blanks)
