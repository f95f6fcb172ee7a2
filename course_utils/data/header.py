"""Find the row of names in a grid, and the rows of data under it."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..text import plain, refusal, say
from .cutting import SAMPLE, Grid
from .number_formats import is_number, is_text, spelling_of

YEARS = set(range(1800, 2101))


class Layout(NamedTuple):
    names: list[str]
    body: pd.DataFrame
    numeric: np.ndarray  # for each column, whether it holds more numbers than words
    notes: list[str]
    blanks_above: np.ndarray  # for each row, how many blank rows stand right above it
    remarks: str = ""  # what is written above and below the table


def find_layout(grid: Grid, wanted: set[str], header: int | None) -> Layout:
    """The names that are `wanted` settle any doubt about which row is the header."""
    cells = grid.cells if grid.names else grid.cells[(grid.cells.to_numpy() != "").any(axis=1)]
    head = _Head(cells)
    notes = list(grid.notes)
    if not head.numbers.any():
        none = "No rows of numbers were found. Is it the right file? If so, name its separator=."
        raise refusal(none)
    if grid.names:
        return Layout(grid.names, cells, head.numeric(), notes, np.zeros(len(cells)))
    if header and header not in cells.index[: len(head.cells)]:
        raise refusal("header must be the number of a row with names in it, or 0 for none.")

    known = cells.index.get_loc(header) if header else head.row_naming(wanted)
    top, start = (None, 0) if header == 0 else head.header_and_start(known)
    if start == len(head.cells):
        raise refusal("No rows of numbers were found under the header. Check the header= argument.")
    body = cells.iloc[start:]
    if top is None:
        names = [""] * cells.shape[1]
        notes.append(say("No header was found, so the first row counts as data too."))
    else:
        names = [str(cell).strip() for cell in head.cells[top]]
        _require_names_to_fit(names, body, grid)
        if head.has_numbers[start - 1]:
            counted = "Row {row:d} was read as a header. If it is data, pass header=0."
            notes.append(say(counted, row=cells.index[start - 1]))
        for heading in head.cells[top:start][head.has_numbers[top:start]]:
            body = body[(body.to_numpy() != heading).any(axis=1)]  # it may come again on each page
    if top:
        passed = "Passed over {above:# row|# rows} above the header in row {row:d}."
        notes.append(say(passed, above=top, row=cells.index[top]))

    in_use = (head.cells[start:] != "")[head.has_numbers[start:]].any(axis=0)
    keep = [j for j, name in enumerate(names) if name or in_use[j]]
    above = [" ".join(map(str, row)) for row in head.cells[: top or 0]]
    below = [cell for cell in body.tail(10).iloc[:, 0].astype(str) if "=" in cell or ":" in cell]
    remarks = "\n".join([grid.comments, *above, *filter(is_text, below)])
    blanks = np.diff(body.index, prepend=body.index[:1] - 1) - 1
    names = [names[j] for j in keep]
    return Layout(names, body[keep], head.numeric(start)[keep], notes, blanks, remarks)


class _Head:
    """The first rows of a grid, and which of their cells are numbers and which are words."""

    def __init__(self, cells: pd.DataFrame) -> None:
        rows = min(SAMPLE, 10 + 50_000 // max(cells.shape[1], 1))  # fewer, if they are very wide
        self.cells = cells.head(rows).to_numpy(dtype=object)
        self.numbers = np.vectorize(is_number, otypes=[bool])(self.cells)
        self.words = np.vectorize(is_text, otypes=[bool])(self.cells)
        self.has_numbers = self.numbers.any(axis=1)

    def numeric(self, start: int = 0) -> np.ndarray:
        words_in_data = self.words[start:][self.has_numbers[start:]]
        return self.numbers[start:].sum(axis=0) > words_in_data.sum(axis=0)

    def row_naming(self, wanted: set[str]) -> int | None:
        """The first row with all the wanted names. One alone proves nothing among numbers."""
        rows = (i for i, row in enumerate(self.cells) if wanted and wanted <= set(map(plain, row)))
        return next((i for i in rows if len(wanted) > 1 or not self.has_numbers[i]), None)

    def header_and_start(self, known: int | None) -> tuple[int | None, int]:
        """The places of the row of names, which may be `known` already, and of the first data."""
        first = self._first_data()
        top = self._row_of_words(first) if known is None else known
        start = 0 if top is None else top + 1
        first = max(first, start)
        if _counts_columns(self.cells[first:], self.numbers[first:], alone=top is None):
            return first if top is None else top, first + 1
        while start < first and not self.has_numbers[start]:
            start += 1  # a row of units, or a rule
        return top, start

    def _first_data(self) -> int:
        """A lone row of numbers may be part of the title, so the data begins with two in a row."""
        numbers = self.numbers[:, self.numeric()].sum(axis=1)
        words = self.words[:, self.numeric()].sum(axis=1)
        data = np.flatnonzero((numbers > words) & (numbers >= min(2, numbers.max())))
        followed_by_data = data[:-1][np.diff(data) == 1]
        return int([*followed_by_data, *data, len(self.cells) - 1][0])

    def _row_of_words(self, first: int) -> int | None:
        """The row with the most different words over the numbers that begin at `first`."""
        over_numbers = self.words & self.numbers[first:].any(axis=0)
        merits = []
        for i, row in enumerate(self.cells[:first]):
            words = {str(cell).strip() for cell in row[over_numbers[i]]}
            names = [word for word in words if word[0] not in "([（"]  # "(cm)" is a unit
            is_wider_than_title = (row != "").sum() > max(self.numbers[first].sum() / 2, 1)
            if names and is_wider_than_title:  # on a tie, short words such as "kg" are units too
                merits.append((len(names), max(map(len, names)) > 3, i))
        return max(merits)[-1] if merits else None


def _counts_columns(rows: np.ndarray, numbers: np.ndarray, alone: bool) -> bool:
    """Is the first row a header such as years or hours? It is `alone` if no names are above it."""
    if len(rows) < 2 or not (labels := _counting(rows[0, numbers[0]])):
        return False
    for j, column in enumerate(rows[:20].T):
        top, under = _kind(column[0]), set(map(_kind, column[1:]))
        if (top or j == 0) and len(under) == 1 and not under & {top, None}:
            return True  # as "town" over numbers, (1) over 54.5, or an empty corner over names
    below = rows[1:20, numbers[0]]
    others_count_too = sum(bool(_counting(row)) for row in below) > len(below) / 2
    if others_count_too or len(set(labels)) == 1:
        return False
    values = set(map(_whole, below.flat))
    if set(labels) <= YEARS:
        return alone or not values & YEARS
    apart = labels[0] <= 1 and not values & set(range(10))  # 1, 2, 3 over larger numbers
    is_header = len(labels) >= 3 if apart else alone and len(labels) >= 4
    if alone and not is_header and (apart or labels in ([0, 1, 2], [1, 2, 3])):
        raise refusal("Is the first row, which counts along, a header? Pass header=1, or header=0.")
    return is_header


def _whole(cell: Any) -> int | None:
    digits = str(cell)[spelling.digits] if (spelling := spelling_of(str(cell))) else ""
    return int(digits) if digits.isdecimal() else None


def _counting(cells: np.ndarray) -> list[int]:
    """The numbers in the cells, if they go in even steps, or are years in order."""
    values = [value for value in map(_whole, cells) if value is not None]
    steps = set(np.diff(values).tolist()) if len(values) == len(cells) else set()
    even = len(steps) == 1 and (len(values) > 2 or steps <= {-1, 0, 1})
    in_order = steps <= set(range(1, 11)) or steps <= set(range(-10, 0))  # a decade at most
    return values if steps and (even or (set(values) <= YEARS and in_order)) else []


def _kind(cell: Any) -> tuple[bool, str] | str | None:
    """Numbers are of one kind if they agree in having brackets, and in their unit."""
    if spelling := spelling_of(str(cell)):
        return "(" in str(cell), "" if spelling.is_money else spelling.unit
    return "word" if is_text(cell) else None


def _require_names_to_fit(names: list[str], body: pd.DataFrame, grid: Grid) -> None:
    """A comma inside a number or a name puts the cuts in the wrong places."""
    width = max((j + 1 for j, name in enumerate(names) if name), default=len(names))
    if grid.separator == "," and grid.ragged and width < len(names):
        for row, extra in body[width][body[width] != ""].head(SAMPLE).items():
            if is_number(extra):
                raise refusal(
                    "Row {row:d} has {n} cells ({cells}), more than the header. Is a comma also "
                    "used inside a number or a name? Save the file again from a spreadsheet, name "
                    "every column, or give the right separator= or header=.",
                    row=row,
                    n=(body.loc[row] != "").sum(),
                    cells=" | ".join(body.loc[row].head(12)).strip(" |"),
                )
