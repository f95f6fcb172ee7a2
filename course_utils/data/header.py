"""Find the row of names in a grid, and the columns under it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from ..wording import count
from .grid import SAMPLE, SPACES, Grid
from .spelling import is_number, is_text


class Layout(NamedTuple):
    names: list[str]
    body: pd.DataFrame
    numeric: list[bool]
    notes: list[str]


def plain(name: Any) -> str:
    """A name without its case or padding, and with spaces for underscores."""
    name = unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ")
    return " ".join(name.split()).removeprefix("# ")


def find_layout(grid: Grid, wanted: Sequence[str] = (), header: int | None = None) -> Layout:
    """The names that are `wanted` settle any doubt about which row is the header."""
    head, notes = grid.cells.head(SAMPLE).astype(object), list(grid.notes)
    numbers, texts = head.map(is_number).astype(bool), head.map(is_text).astype(bool)
    with_numbers = numbers.any(axis=1)
    if not with_numbers.any():
        raise ValueError(
            "No rows of numbers were found. Check that this is the right file; if its cells "
            "are parted by something unusual, name that with separator=."
        )
    numeric = numbers.sum() > texts[with_numbers].sum()
    if grid.names is not None:
        return Layout(grid.names, grid.cells, numeric.tolist(), notes)

    filled = head.map(lambda cell: bool(str(cell).strip()))
    if header is None:
        header = (
            _row_naming(head if len(wanted) > 1 else head[~with_numbers], wanted)
            or _row_of_years(head, numbers)
            or _row_of_words(numbers.loc[:, numeric], texts.loc[:, numeric], filled)
        )
    if header not in range(len(head) + 1):
        raise ValueError(f"header must be a row number from 1 to {len(head)}, or 0 for none.")
    header, titles = int(header), [""] * head.shape[1]
    body = grid.cells.loc[header + 1 :]
    if header:
        titles = _line_up([str(cell).strip() for cell in head.loc[header]], body, grid, notes)
    else:
        notes.append("No header was found, so the first row counts as data too.")
    if header and numbers.loc[header].any():
        notes.append(f"Row {header} was read as the header. If it is data, pass header=0.")
    if above := filled.loc[: header - 1].any(axis=1).sum():
        notes.append(f"Passed over {count(above, 'row')} above the header in row {header}.")

    in_use = filled[with_numbers].loc[header + 1 :].any()
    keep = [j for j, title in enumerate(titles) if title or in_use[j]]
    return Layout([titles[j] for j in keep], body[keep], numeric[keep].tolist(), notes)


def _row_naming(rows: pd.DataFrame, wanted: Sequence[str]) -> int:
    names = set(map(plain, wanted))
    found = (row for row, *cells in rows.itertuples() if names <= set(map(plain, cells)))
    return next(found, 0) if names else 0


def _row_of_years(head: pd.DataFrame, numbers: pd.DataFrame) -> int:
    """As in "country, 2019, 2020": the first numbers are years in a run, and no others are."""

    def is_run_of_years(row: int) -> bool:
        cells = [str(cell).strip() for cell in head.loc[row, numbers.loc[row]]]
        if len(cells) < 2 or not re.fullmatch(r"(19|20)\d\d", cells[0]):
            return False
        return cells == [str(int(cells[0]) + k) for k in range(len(cells))]

    first, *others = head.index[numbers.any(axis=1)]
    beside_word = head.loc[first].map(is_text).any()
    return (
        first
        if beside_word and is_run_of_years(first) and not any(map(is_run_of_years, others))
        else 0
    )


def _row_of_words(numbers: pd.DataFrame, texts: pd.DataFrame, filled: pd.DataFrame) -> int:
    """The row above the data with the most words over columns of numbers, or 0 if none has any."""
    words, values = texts.sum(axis=1), numbers.sum(axis=1)
    is_data = (values > words) & (values >= min(2, values.max()))
    # A lone row of numbers may be part of the title, so the data begins with two in a row.
    rows = is_data[filled.any(axis=1)]
    pairs = rows & rows.shift(-1, fill_value=False)
    first = (pairs if pairs.any() else rows).idxmax() if rows.any() else len(words)
    widths = filled.sum(axis=1)
    above = words[(widths > max(widths[first] / 2, 1)) & ~is_data].loc[: first - 1]
    return int(above[::-1].idxmax()) if above.any() else 0


def _line_up(titles: list[str], body: pd.DataFrame, grid: Grid, notes: list[str]) -> list[str]:
    """Where the separator also occurs in names or numbers, the cuts may be in the wrong places."""
    if grid.separator not in (",", *SPACES):
        return titles
    width = max((j for j, title in enumerate(titles) if title), default=len(titles) - 1) + 1
    lengths = (body.head(SAMPLE) != "").sum(axis=1)
    usual = max(lengths[lengths > 1].mode(), default=width)
    if grid.separator in SPACES and usual < width and (lengths != width).all():
        names = re.findall(r"\S+(?: [(\[][^)\]]*[)\]])?", " ".join(titles))  # "Area (m2)" is one
        if len(names) != usual:
            notes.append("The header has more words than there are columns, so it gave no names.")
        return (names * (len(names) == usual) + [""] * len(titles))[: len(titles)]

    beyond = body.iloc[:, width:]
    longer = (beyond != "").any(axis=1)
    if not longer.any():
        return titles
    if grid.labelled and usual == width + 1 and (beyond.iloc[:, 1:] == "").all(axis=None):
        notes.append("The first column has no name, so it was taken for row labels.")
        return ["", *titles[:-1]]
    fits = body[longer].iloc[:SAMPLE, :width].map(is_number).all(axis=None)
    if fits and not beyond[longer].head(SAMPLE).map(is_number).any(axis=None):
        return titles  # remarks in the margin
    row = longer.idxmax()
    cells = [cell for cell in body.loc[row] if cell]
    raise ValueError(
        f"Row {row} has {len(cells)} cells ({' | '.join(cells[:12])}) but the header has "
        f"{width}. Is the separator also used inside a number or a name? Save the file again "
        "from a spreadsheet, name every column, or give the right separator= or header=."
    )
