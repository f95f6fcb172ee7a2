"""A learner's table: pick its columns, and make a Dataset of them."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from ..dataset import Dataset
from .grid import SAMPLE, read_grid
from .header import find_layout, plain
from .rows import account_for_rows, note_on_totals
from .spelling import Column, marks_in

Key = str | int

INDEX_NAME = re.compile(r"|unnamed: 0|index|id|no\.?|nr\.?|#|row|rownames|序号|编号")
DATE = re.compile(r"\d[-/年]\d|\d\.\d\d?\.\d|\d:\d\d|\b[A-Z][a-z]{2,8}[ -]\d{2}")
# What a lone point or comma before three digits may be assumed to be, by the file's separator:
# a point to mark decimals, a comma to mark thousands.
USUAL = {",": ".,", ";": ""}


def as_keys(x: Any) -> list[Key]:
    return (
        [] if x is None else [x] if isinstance(x, str) or not isinstance(x, Iterable) else list(x)
    )


class Table:
    """A table as it was saved. The columns that are `wanted` help to find its header."""

    def __init__(
        self,
        source: Any,
        wanted: Sequence[Key | None] = (),
        separator: str | None = None,
        header: int | None = None,
        sheet: Key | None = None,
    ) -> None:
        self.grid = read_grid(source, separator, sheet)
        self.layout = find_layout(self.grid, [k for k in wanted if isinstance(k, str)], header)
        names = self.layout.names
        self.labels = [" ".join(name.split()) or f"column {j}" for j, name in enumerate(names)]

    def dataset(self, x: Key | Sequence[Key] | None, y: Key | None, decimal: str | None) -> Dataset:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        body = self.layout.body
        columns = [Column(self.labels[j], body.iloc[:, j]) for j in self._choose(as_keys(x), y)]
        for column in columns:
            _require_numbers(column)
        used, left_out = account_for_rows(self.grid, self.layout, columns)
        if not used.any():
            raise ValueError(f"No row has a number in every chosen column. {' '.join(left_out)}")
        elsewhere = marks_in(body.head(SAMPLE).loc[:, self.layout.numeric].to_numpy().flat)
        usual = USUAL.get(self.grid.separator, ".")
        values = np.column_stack([c.read(used, decimal, elsewhere, usual) for c in columns])
        notes = [*self.layout.notes, *left_out, *note_on_totals(values)]
        notes += [note for column in columns for note in column.notes]
        notes += [
            f'{key} was taken as a position. For the column called {key}, write "{key}".'
            for key in (*as_keys(x), y)
            if isinstance(key, Integral)
            and str(key) in self.labels
            and self.labels[self.find(key)] != str(key)
        ]
        *x_names, y_name = (column.name for column in columns)
        return Dataset(values[:, :-1], values[:, -1], x_names=x_names, y_name=y_name, notes=notes)

    def candidates(self) -> list[int]:
        """The columns of numbers, without one that only counts the rows."""
        names, found = self.layout.names, np.flatnonzero(self.layout.numeric).tolist()
        counts_rows = len(found) > 2 and found[0] == 0 and INDEX_NAME.fullmatch(plain(names[0]))
        return found[1:] if counts_rows and any(names) else found

    def _choose(self, x: list[Key], y: Key | None) -> list[int]:
        xs, ys = [self.find(key) for key in x], [] if y is None else [self.find(y)]
        pool = range(2) if len(self.labels) == 2 else self.candidates()
        spare = [j for j in pool if j not in xs + ys]
        if not (xs and ys):
            if len(spare) != (not xs) + (not ys):
                raise ValueError(f"Say which columns to use, with x= and y=. {self._listing()}")
            xs, ys = xs or spare[:1], ys or spare[-1:]
        if ys[0] in xs:
            raise ValueError(
                f"{self.labels[ys[0]]} is both x and y. Choose another column for one."
            )
        return xs + ys

    def find(self, key: Any) -> int:
        places = range(len(self.labels))
        if isinstance(key, Integral) and int(key) in range(-len(places), len(places)):
            return places[int(key)]
        found = [j for j in places if self.labels[j] == str(key)]
        found = found or [j for j in places if plain(self.labels[j]) == plain(key)]
        if not found:
            raise ValueError(f"There is no column {key!r}. {self._listing()}")
        if len(found) > 1:
            raise ValueError(f"The columns {found} are all called {key!r}. Give one by position.")
        return found[0]

    def _listing(self) -> str:
        listed = ", ".join(f"{j}: {label!r}" for j, label in enumerate(self.labels))
        return " ".join([f"The columns, by position and name, are {listed}.", *self.layout.notes])


def _require_numbers(column: Column) -> None:
    others = np.flatnonzero(~column.readable & ~column.missing)
    if len(others) <= column.readable.sum():
        return
    example = str(column.cells[others[len(others) // 2]])
    if DATE.search(example):
        raise ValueError(
            f"{column.name} holds dates or times, such as {example!r}. A line needs numbers: add a "
            "column with the year, or the days since the first date, and choose that."
        )
    raise ValueError(
        f"{column.name} holds text, such as {example!r}. Choose a column of numbers, or add one "
        "that codes this as numbers (such as 1 for yes and 0 for no)."
    )
