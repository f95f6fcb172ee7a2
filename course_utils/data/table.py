"""From a grid of cells to a Dataset: find the header, pick the columns, account for each row."""

import re
import unicodedata
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..dataset import Dataset
from ..wording import count
from .grid import SAMPLE, Grid, read_grid
from .spelling import Column, is_number, is_text, marks_in

Key = str | int

INDEX_NAME = re.compile(r"|unnamed: 0|index|id|no\.?|nr\.?|#|row|rownames|序号|编号")
SUMMARY = re.compile(r"(grand |sub)?totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?")
DATE = re.compile(
    r"\d{1,4}[-/.年]\d{1,2}([-/.月]\d{1,4})?(?!\d)|\d:\d\d|\b[A-Z][a-z]{2,8}[ -]\d{2}"
)
# What a lone point or comma before three digits may be assumed to be, by the file's separator:
# a point to mark decimals, a comma to mark thousands.
USUAL = {",": ".,", ";": ""}


class Table:
    """A table as it was saved. `names` and `numeric` describe its columns."""

    def __init__(self, source: Any, separator: str | None = None, sheet: Key | None = None) -> None:
        self.given_names = None
        if isinstance(source, pd.DataFrame):
            self.given_names = [str(name) for name in source.columns]
            self.grid = Grid(source.set_axis(range(source.shape[1]), axis=1))
        else:
            self.grid = read_grid(source, separator, sheet)
        self.arrange()

    def arrange(self, wanted: Sequence[str] = (), header: int | None = None) -> None:
        """Find the row of names. The names that are `wanted` settle any doubt."""
        cells, self.notes = self.grid.cells, list(self.grid.notes)
        head = cells.head(SAMPLE).astype(object)
        numbers, texts = head.map(is_number).astype(bool), head.map(is_text).astype(bool)
        with_numbers = numbers.any(axis=1)
        if not with_numbers.any():
            raise ValueError(
                "No rows of numbers were found. Check that this is the right file; if its cells "
                "are parted by something unusual, name that with separator=."
            )
        numeric = numbers.sum() > texts[with_numbers].sum()
        if self.given_names is not None:
            self.body, self.names, self.numeric = cells, self.given_names, numeric.tolist()
            return

        filled = head.map(lambda cell: bool(str(cell).strip()))
        if header is None:
            header = _row_naming(head, wanted) or _guess_header(numbers, texts, filled, numeric)
        if header not in range(len(head) + 1):
            raise ValueError(f"header must be a row number from 1 to {len(head)}, or 0 for none.")
        titles = (
            [str(cell).strip() for cell in head.loc[header]] if header else [""] * head.shape[1]
        )
        body, filled_below = cells.loc[header + 1 :], filled.loc[header + 1 :]
        if header:
            titles = self._line_up(titles, body)
        else:
            self.notes.append("No header was found, so the first row counts as data too.")
        if header and numbers.loc[header].any():
            self.notes.append(f"Row {header} was read as the header. If it is data, pass header=0.")
        if above := filled.loc[: header - 1].any(axis=1).sum():
            self.notes.append(
                f"Passed over {count(above, 'row')} above the header in row {header}."
            )

        in_use = filled_below[with_numbers.loc[header + 1 :]].any()
        keep = [j for j, title in enumerate(titles) if title or in_use[j]]
        self.body, self.numeric = body[keep], numeric[keep].tolist()
        self.names = [titles[j] for j in keep]

    def _line_up(self, titles: list[str], body: pd.DataFrame) -> list[str]:
        """A row with more cells than the header has been cut in the wrong places."""
        width = max((j for j, title in enumerate(titles) if title), default=len(titles) - 1) + 1
        longer = (body.iloc[:, width:] != "").any(axis=1)
        if not longer.any() or self.grid.separator not in (",", " ", "  "):
            return titles
        labels = body[0].head(SAMPLE)[longer.head(SAMPLE)]
        numbered = labels.tolist() == [str(row + 1) for row in range(len(labels))]
        one_more = (longer == (body[0] != "")).all() and (body.iloc[:, width + 1 :] == "").all(
            axis=None
        )
        if one_more and (numbered or labels.map(is_text).all()):
            return ["", *titles[:-1]]  # R writes no name above its row labels
        row = longer.idxmax()
        cells = [cell for cell in body.loc[row] if cell]
        if not any(map(is_number, body.loc[longer].iloc[:SAMPLE, width:].to_numpy().flat)) and (
            self.grid.separator == "," and all(self.grid.cells.loc[row, : width - 1].map(is_number))
        ):
            return titles  # a remark in the margin
        raise ValueError(
            f"Row {row} has {len(cells)} cells ({' | '.join(cells[:12])}) but the header has "
            f"{width}. Is the separator also used inside a number or a name? Save the file again "
            "from a spreadsheet, name every column, or give the right separator= or header=."
        )

    def label(self, j: int) -> str:
        return " ".join(self.names[j].split()) or f"column {j}"

    def dataset(
        self,
        x: Key | Sequence[Key] | None,
        y: Key | None,
        decimal: str | None = None,
        header: int | None = None,
    ) -> Dataset:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        keys = self.keys(x)
        self.arrange([key for key in (*keys, y) if isinstance(key, str)], header)
        chosen = self._choose(keys, y)
        columns = [Column(self.label(j), self.body.iloc[:, j]) for j in chosen]
        for column in columns:
            _require_numbers(column)
        used, left_out = self._account_for_rows(columns)
        if not used.any():
            raise ValueError(f"No row has a number in every chosen column. {' '.join(left_out)}")
        elsewhere = marks_in(self.body.head(SAMPLE).loc[:, self.numeric].to_numpy().flat)
        usual = USUAL.get(self.grid.separator, ".")
        *xs, ys = (column.read(used, decimal, elsewhere, usual) for column in columns)
        notes = [*self.notes, *left_out, *(note for column in columns for note in column.notes)]
        *x_names, y_name = (column.name for column in columns)
        return Dataset(np.column_stack(xs), ys, x_names=x_names, y_name=y_name, notes=notes)

    @staticmethod
    def keys(x: Any) -> list[Key]:
        return [] if x is None else list(x) if np.ndim(x) else [x]

    def candidates(self) -> list[int]:
        """The columns of numbers, without one that only counts the rows."""
        found = [j for j, numeric in enumerate(self.numeric) if numeric]
        counts_rows = (
            len(found) > 2 and found[0] == 0 and INDEX_NAME.fullmatch(_plain(self.names[0]))
        )
        return found[1:] if counts_rows and any(self.names) else found

    def _choose(self, x: list[Key], y: Key | None) -> list[int]:
        xs, ys = [self.find(key) for key in x], [] if y is None else [self.find(y)]
        pool = range(2) if len(self.names) == 2 else self.candidates()
        spare = [j for j in pool if j not in xs + ys]
        if not (xs and ys):
            if len(spare) != (not xs) + (not ys):
                raise ValueError(f"Say which columns to use, with x= and y=. {self._listing()}")
            xs, ys = xs or spare[:1], ys or spare[-1:]
        if ys[0] in xs:
            raise ValueError(f"{self.label(ys[0])} is both x and y. Choose another column for one.")
        return xs + ys

    def find(self, key: Key) -> int:
        places = range(len(self.names))
        if isinstance(key, Integral) and -len(places) <= key < len(places):
            return places[key]
        found = [j for j in places if self.names[j] == str(key)]
        found = found or [j for j in places if _plain(self.label(j)) == _plain(key)]
        if not found:
            raise ValueError(f"There is no column {key!r}. {self._listing()}")
        if len(found) > 1:
            raise ValueError(f"The columns {found} are all called {key!r}. Give one by position.")
        return found[0]

    def _listing(self) -> str:
        listed = ", ".join(f"{j}: {self.label(j)!r}" for j in range(len(self.names)))
        return f"The columns, by position and name, are {listed}."

    def _account_for_rows(self, columns: list[Column]) -> tuple[np.ndarray, list[str]]:
        """The rows to use, and a sentence for each reason that others were left out."""
        body, reasons = self.body, {}
        if self.grid.separator in (" ", "  "):
            # Spaces leave no trace of an empty cell, so the values after one slip to the left.
            lengths = (body != "").sum(axis=1).to_numpy()
            full = max(np.bincount(lengths)[2:].argmax() + 2, sum(map(bool, self.names)))
            reasons["its cells do not match the columns"] = lengths != full
        summary = np.zeros(len(body), dtype=bool)
        for place in range(max(len(body) - 10, 0), len(body)):
            labels = (_plain(cell).rstrip(":") for cell in body.iloc[place])
            summary[place] = any(map(SUMMARY.fullmatch, labels))
        reasons["it sums up other rows"] = summary
        for column in columns:
            reasons[f"{column.name} is missing"] = column.missing
            reasons[f"{column.name} is not a number"] = ~column.readable

        used, notes = np.ones(len(body), dtype=bool), []
        unread = np.flatnonzero(np.all([column.missing for column in columns], axis=0))
        if self.given_names is None:
            blank = body.iloc[unread].map(lambda cell: not str(cell).strip()).all(axis=1)
            used[unread[blank.to_numpy(dtype=bool)]] = False
        for reason, applies in reasons.items():
            if len(rows := body.index[used & applies]):
                notes.append(f"Left out {count(len(rows), 'row')}, where {reason}: {_list(rows)}.")
                used &= ~applies
        return used, notes


def _row_naming(head: pd.DataFrame, wanted: Sequence[str]) -> int | None:
    names = set(map(_plain, wanted))
    rows = (row for row, *cells in head.itertuples() if names <= set(map(_plain, cells)))
    return next(rows, None) if len(names) > 1 else None


def _guess_header(
    numbers: pd.DataFrame, texts: pd.DataFrame, filled: pd.DataFrame, numeric: pd.Series
) -> int:
    """The row above the data with the most words over columns of numbers, or 0 if none has any."""
    words, values = texts.loc[:, numeric].sum(axis=1), numbers.loc[:, numeric].sum(axis=1)
    is_data = (values > words) & (values >= min(2, values.max()))
    # A lone row of numbers may be part of the title, so the data begins with two in a row.
    rows = is_data[filled.any(axis=1)]
    pairs = rows & rows.shift(-1, fill_value=False)
    first = (pairs if pairs.any() else rows).idxmax() if rows.any() else len(words)
    widths = filled.sum(axis=1)
    above = words[(widths > max(widths[first] / 2, 1)) & ~is_data].loc[: first - 1]
    return int(above[::-1].idxmax()) if above.any() else 0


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


def _plain(name: Any) -> str:
    """A name without its case or padding, and with spaces for underscores."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ").split())


def _list(rows: pd.Index) -> str:
    more = f" and {len(rows) - 20:,} more" if len(rows) > 20 else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:20]))}{more}"
