"""Decide which rows of a table are examples, and say why the others are not."""

import re

import numpy as np
import pandas as pd

from ..wording import count
from .grid import SPACES, Grid
from .header import Layout, plain
from .spelling import Column

SUBTOTAL = re.compile(r"sub-? ?total|小计", re.IGNORECASE)
SUMMARY = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|mean|average|avg|median|std|stdev)\b|合计|总计|平均"
)
STATISTIC = re.compile(r"(min|max)(imum)?\b|count\b|sd\b|variance\b")  # Max may be a person
LOOK_BACK = 5000  # rows from the end, among which totals are looked for


def account_for_rows(
    grid: Grid, layout: Layout, columns: list[Column]
) -> tuple[np.ndarray, list[str]]:
    """Which rows to use, and a sentence for each reason that others were left out."""
    body, reasons = layout.body, {}
    blank = np.all([column.missing for column in columns], axis=0) & (grid.names is None)
    blank[blank] = body[blank].map(lambda cell: not str(cell).strip()).all(axis=1)
    complete = np.all([column.readable for column in columns], axis=0)

    reasons["a second table seems to begin"] = _second_table(columns, blank, complete)
    if grid.separator in SPACES:
        # Spaces leave no trace of an empty cell, so the values after one slip to the left.
        lengths = (body != "").sum(axis=1).to_numpy()
        usual = np.bincount(lengths, minlength=3)[2:].argmax() + 2
        named = sum(map(bool, layout.names))
        reasons["its cells do not match the columns"] = lengths != max(usual, named)
    reasons["it sums up other rows"] = _summaries(layout, complete)
    for column in columns:
        reasons[f"{column.name} is missing"] = column.missing
        reasons[f"{column.name} is not a number"] = ~column.readable

    used, notes = ~blank, []
    for reason, applies in reasons.items():
        if len(rows := body.index[used & applies]):
            notes.append(f"Left out {count(len(rows), 'row')}, where {reason}: {_list(rows)}.")
            used &= ~applies
    return used, notes


def note_on_totals(table: np.ndarray) -> list[str]:
    """A total without a label cannot be told from data for certain, so it is only pointed out."""
    if (
        len(table) > 3
        and table[-1].all()
        and np.allclose(table[:-1].sum(axis=0), table[-1], atol=0)
    ):
        return ["The last row equals the sum of the others. If it is a total, delete it."]
    return []


def _second_table(columns: list[Column], blank: np.ndarray, complete: np.ndarray) -> np.ndarray:
    """The rows from a new header on: other names, after a blank row and right above numbers."""
    words = np.all([~column.readable & ~column.missing for column in columns], axis=0)
    after = np.zeros(len(blank), dtype=bool)
    for place in np.flatnonzero(words[:-1] & complete[1:]):
        renamed = any(plain(column.cells[place]) != plain(column.name) for column in columns)
        if renamed and blank[max(place - 3, 0) : place].any() and complete[:place].any():
            after[place:] = True
            break
    return after


def _summaries(layout: Layout, complete: np.ndarray) -> np.ndarray:
    """Subtotals, and the totals at the very end. A label that data rows use too is a category."""
    body = layout.body.loc[:, np.logical_not(layout.numeric)].tail(LOOK_BACK)
    places = np.flatnonzero(complete[-LOOK_BACK:]).tolist()
    labels = [
        [plain(cell) for cell in row if isinstance(cell, str)] for row in body.itertuples(name=None)
    ]
    found = [place for place in places if any(map(SUBTOTAL.search, labels[place]))]
    ending: dict[int, str] = {}
    for place in places[::-1]:
        label = next(
            (text for text in labels[place] if SUMMARY.match(text) or STATISTIC.match(text)), ""
        )
        if not label or sum(label in row for row in labels) > 1:
            break
        ending[place] = label
    if len(ending) > 1 or any(map(SUMMARY.match, ending.values())):
        found += ending
    summaries = np.zeros(len(complete), dtype=bool)
    summaries[-LOOK_BACK:][found] = True
    return summaries


def _list(rows: pd.Index) -> str:
    more = f" and {len(rows) - 20:,} more" if len(rows) > 20 else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:20]))}{more}"
