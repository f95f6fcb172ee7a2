"""Find the row of names in a grid, and the rows of data under it."""

from collections.abc import Sequence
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
    numeric: list[bool]
    notes: list[str]
    remarks: str = ""  # what is written above and below the table
    is_file: bool = False  # so its rows are numbered, and a gap means blank rows


def find_layout(grid: Grid, wanted: Sequence[str], header: int | None) -> Layout:
    """The names that are `wanted` settle any doubt about which row is the header."""
    cells = grid.cells if grid.names else _without_blank_rows(grid.cells)
    sample = cells.head(min(SAMPLE, 10 + 50_000 // max(cells.shape[1], 1)))
    head, rows, notes = sample.to_numpy(dtype=object), sample.index, list(grid.notes)
    numbers, texts = (np.frompyfunc(test, 1, 1)(head).astype(bool) for test in (is_number, is_text))
    if not numbers.any():
        none = "No rows of numbers were found. Is it the right file? If so, name its separator=."
        raise refusal(none)
    if grid.names:
        return Layout(grid.names, cells, _numeric(numbers, texts).tolist(), notes)
    if header and header not in rows:
        raise refusal("header must be the number of a row with names in it, or 0 for none.")

    names = rows.get_loc(header) if header else _row_naming(head, numbers, wanted)
    names, start = (None, 0) if header == 0 else _find_header(head, numbers, texts, names)
    if start == len(head):
        raise refusal("No rows of numbers were found under the header. Check the header= argument.")

    titles, body = [""] * head.shape[1], cells.iloc[start:]
    if names is None:
        notes.append(say("No header was found, so the first row counts as data too."))
    else:
        if numbers[start - 1].any():
            counted = "Row {row:d} was read as a header. If it is data, pass header=0."
            notes.append(say(counted, row=rows[start - 1]))
        titles = [str(cell).strip() for cell in head[names]]
        _require_names_to_fit(titles, body, grid)
        for label in head[names:start][numbers[names:start].any(axis=1)]:  # repeated on each page
            body = body[(body.to_numpy() != label).any(axis=1)]
    if names:
        passed = "Passed over {above:# row|# rows} above the header in row {row:d}."
        notes.append(say(passed, above=names, row=rows[names]))
    in_use = (head[start:] != "")[numbers[start:].any(axis=1)].any(axis=0)
    keep = [j for j, title in enumerate(titles) if title or in_use[j]]
    numeric = _numeric(numbers[start:], texts[start:])[keep].tolist()
    above = [" ".join(map(str, row)) for row in head[: names or 0]]
    below = [cell for cell in body.tail(10).iloc[:, 0].astype(str) if "=" in cell or ":" in cell]
    remarks = "\n".join([grid.comments, *above, *filter(is_text, below)])
    return Layout([titles[j] for j in keep], body[keep], numeric, notes, remarks, is_file=True)


def _find_header(
    head: np.ndarray, numbers: np.ndarray, texts: np.ndarray, names: int | None
) -> tuple[int | None, int]:
    """The places of the row of `names`, which may be known already, and of the first data."""
    first = _first_data(numbers, texts)
    if names is None:
        names = _row_of_words(head[:first], texts[:first], numbers[first:])
    start = 0 if names is None else names + 1
    first = max(first, start)
    if _counts_columns(head[first:], numbers[first:], alone=names is None):
        return first if names is None else names, first + 1
    while start < first and not numbers[start].any():
        start += 1  # a row of units, or a rule
    return names, start


def _without_blank_rows(cells: pd.DataFrame) -> pd.DataFrame:
    blank = np.arange(len(cells))
    for _, column in cells.items():
        blank = blank[column.to_numpy()[blank] == ""]
    return cells.drop(cells.index[blank])


def _numeric(numbers: np.ndarray, texts: np.ndarray) -> np.ndarray:
    return numbers.sum(axis=0) > texts[numbers.any(axis=1)].sum(axis=0)


def _first_data(numbers: np.ndarray, texts: np.ndarray) -> int:
    """A lone row of numbers may be part of the title, so the data begins with two in a row."""
    values, words = (kind[:, _numeric(numbers, texts)].sum(axis=1) for kind in (numbers, texts))
    is_data = (values > words) & (values >= min(2, values.max()))
    pairs = is_data[:-1] & is_data[1:]
    return int((pairs if pairs.any() else is_data).argmax()) if is_data.any() else len(numbers) - 1


def _row_naming(head: np.ndarray, numbers: np.ndarray, wanted: Sequence[str]) -> int | None:
    """One name alone proves nothing in a row of numbers."""
    names = set(map(plain, wanted))
    rows = (i for i in range(len(head)) if names and (len(names) > 1 or not numbers[i].any()))
    return next((i for i in rows if names <= set(map(plain, head[i]))), None)


def _row_of_words(above: np.ndarray, texts: np.ndarray, numbers: np.ndarray) -> int | None:
    """The row with the most different words over columns of numbers. Units are not such words."""

    def merit(i: int) -> tuple[int, bool, int]:
        words = {str(cell).strip() for cell in above[i, texts[i] & numbers.any(axis=0)]}
        is_wide = (above[i] != "").sum() > max(numbers[0].sum() / 2, 1)
        names = [word for word in words if word[0] not in "([（"]
        return len(names) * is_wide, any(len(name) > 3 for name in names), i

    best = max(map(merit, range(len(above))), default=(0, False, 0))
    return best[-1] if best[0] else None


def _counts_columns(rows: np.ndarray, numbers: np.ndarray, alone: bool) -> bool:
    """Is the first row a header of numbers: years, hours, or (1), (2), (3)?

    It must count along, and stand apart from the rows under it. Less will do if it is `alone`.
    """
    if len(rows) < 2 or not (labels := _counting(rows[0, numbers[0]])):
        return False
    for j, column in enumerate(rows[:20].T):
        top, under = _kind(column[0]), set(map(_kind, column[1:]))
        if len(under) == 1 and under != {top} and under != {""} and (top or j == 0):
            return True
    below = rows[1:20, numbers[0]]
    if len(set(labels)) == 1 or sum(bool(_counting(row)) for row in below) > len(below) / 2:
        return False
    values = set(map(_whole, below.flat))
    if set(labels) <= YEARS:
        return alone or not values & YEARS
    apart = labels[0] < 2 and not values & set(range(10))
    if alone and apart and len(labels) == 2:
        raise refusal("Is the first row, which counts along, a header? Pass header=1, or header=0.")
    return len(labels) > (2 if apart else 3) and (alone or apart)


def _whole(cell: Any) -> int | None:
    digits = str(cell)[spelling.digits] if (spelling := spelling_of(str(cell))) else ""
    return int(digits) if digits.isdecimal() else None


def _counting(cells: np.ndarray) -> list[int]:
    """The numbers in the cells, if they go in even steps, or are years in order."""
    values = [value for value in map(_whole, cells) if value is not None]
    steps = set(np.diff(values).tolist()) if len(values) == len(cells) else set()
    even = len(steps) == 1 and (len(values) > 2 or steps <= {-1, 0, 1})
    in_order = steps <= set(range(1, 11)) or steps <= set(range(-10, 0))
    return values if steps and (even or (set(values) <= YEARS and in_order)) else []


def _kind(cell: Any) -> str:
    if spelling := spelling_of(str(cell)):
        return "number" + "()" * ("(" in str(cell)) + spelling.unit * (not spelling.is_money)
    return "word" if is_text(cell) else ""


def _require_names_to_fit(titles: list[str], body: pd.DataFrame, grid: Grid) -> None:
    """A comma inside a number or a name puts the cuts in the wrong places."""
    width = max((j + 1 for j, title in enumerate(titles) if title), default=len(titles))
    if grid.separator == "," and grid.ragged and width < len(titles):
        extra = body[width][body[width] != ""].head(SAMPLE)
        for row in extra.index[extra.map(is_number).astype(bool)][:1]:
            raise refusal(
                "Row {row:d} has {n} cells ({cells}), more than the header. Is a comma also "
                "used inside a number or a name? Save the file again from a spreadsheet, name "
                "every column, or give the right separator= or header=.",
                row=row,
                n=(body.loc[row] != "").sum(),
                cells=" | ".join(body.loc[row].head(12)).strip(" |"),
            )
