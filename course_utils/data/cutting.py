"""Cut text into cells: find the separator, pass over comments, and line up spaced columns."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from io import StringIO
from statistics import mode
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..text import refusal
from .number_formats import is_number, is_text

SAMPLE = 300  # rows that are looked at to work out the layout
MOST_COLUMNS = 16_384  # as in a spreadsheet
SPACED = {  # cells that are parted by wide gaps, and by any gap
    "  ": re.compile(r"[^ \t]+(?: [^ \t]+)*"),
    " ": re.compile(r'"[^"]*"|[^ \t]+(?: [(\[][^\d)\]][^)\]]*[)\]])?'),  # "Area (m2)" is one
}
SEPARATORS = ["\t", ";", "|", ",", "，", "；", *SPACED]
COMMENT = re.compile(r"(?m)^[ \t]*(?:#|//|%).*")
DIGIT = re.compile(r"\d")


class Grid(NamedTuple):
    cells: pd.DataFrame
    separator: str = ""
    notes: Sequence[str] = ()
    names: list[str] | None = None  # if they are known, and so not among the cells
    comments: str = ""
    encoding: str = ""
    ragged: bool = False  # the lines have different numbers of cells
    sheets: Sequence[str] = ()
    in_pandas: str = "your_table"  # the code that a learner would write to get a DataFrame


def cut(text: str, separator: str | None) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    head = [line for line in text[:500_000].split("\n")[: 3 * SAMPLE] if line.strip()]
    if not head:
        raise refusal("The file is empty. Check that it was saved with its rows.")
    if separator is not None and separator not in SEPARATORS and len(separator) != 1:
        raise refusal('separator must be one character, such as ";", not {it!r}.', it=separator)
    sample = [line for line in head if not COMMENT.match(line)][:SAMPLE]
    hash_is_data = not any(map(DIGIT.search, sample))  # as when the rows are #1, #2, #3
    sample = head[:SAMPLE] if hash_is_data else sample
    separator = separator or max(SEPARATORS, key=lambda candidate: _merit(sample, candidate))
    rows = [_split(line, separator) for line in sample]
    width = _usual_width(rows)
    if not hash_is_data and any(mark in text for mark in ("#", "//", "%")):
        text = _without_comments(text, separator, width)
    # R and pandas give no name to the column of row labels. In a CSV, only quotes prove that.
    names = _split(sample[0], " " if separator in SPACED else separator)
    one_short = len(names) + 1 == width == len(rows[-1]) and not any(map(is_number, rows[0]))
    labelled = sample[-1].startswith('"') or (separator != "," and is_number(rows[-1][-1]))
    if one_short and labelled:
        text = text.replace(sample[0], f'""{separator}{sample[0]}', 1)

    if separator in SPACED:
        text = _with_tabs(text, sample, separator, width)
    elif not separator.isascii():  # pandas is quick only with ASCII
        text = text.replace(separator, "\t")
    delimiter = separator if separator.isascii() and separator not in SPACED else "\t"
    cells = _read_cells(text, delimiter, max(width_in_use(rows), width + 1))
    comments = "\n".join(filter(COMMENT.match, head))
    return Grid(cells, separator, comments=comments, ragged=len(set(map(len, rows))) > 1)


def _read_cells(text: str, sep: str, width: int) -> pd.DataFrame:
    file = StringIO(f"{sep * width}\n{text}")  # a row 0, which fixes the width
    as_typed = {"header": None, "dtype": object, "na_filter": False, "skip_blank_lines": False}
    with suppress(pd.errors.ParserError):
        cells = pd.read_csv(file, sep=sep, usecols=range(width), skipinitialspace=True, **as_typed)
        folded = [cell for cell in cells.to_numpy().flat if "\n" in cell] if '"' in text else []
        hidden = (_split(line, sep) for cell in folded for line in cell.split("\n"))
        if not any(sum(map(is_number, row)) > 1 for row in hidden):
            return cells
    stray = "A quotation mark is not closed, which hides the rows after it. Remove that mark."
    raise refusal(stray)


def width_in_use(rows: Sequence[Sequence[Any]]) -> int:
    """Up to the last column with two cells, and one spare. One stray cell does not widen it."""
    filled = Counter(j for row in rows for j, cell in enumerate(row) if cell not in ("", None))
    return 2 + max((j for j, cells in filled.items() if cells >= min(2, len(rows))), default=0)


def _split(line: str, separator: str) -> list[str]:
    if separator in SPACED:
        return SPACED[separator].findall(line)
    return next(csv.reader([line[:130_000]], delimiter=separator, skipinitialspace=True), [])


def _merit(lines: list[str], separator: str) -> tuple[bool, float]:
    """A good separator cuts rows to one width, and into cells that are numbers."""
    if len(separator) == 1 and len(re.findall(f"[^{separator}]+", lines[0])) > MOST_COLUMNS:
        wide = "There are too many columns: the limit is {most}. Save just those that you need."
        raise refusal(wide, most=MOST_COLUMNS)
    rows = [_split(line, separator) for line in list(filter(DIGIT.search, lines)) or lines]
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    regular = alike / len(rows) if width > 1 else 0
    numbers = [sum(map(is_number, row)) for row in rows]
    filled = sum(bool(cell.strip()) for row in rows for cell in row)
    score = regular * (0.01 + sum(numbers) / max(filled, 1))
    if any(len(_split(line, separator)) == width for line in lines[:20] if not DIGIT.search(line)):
        score *= 1.2  # a row of names fits too, which decides a close call
    # Commas and spaces also occur inside numbers, so the other separators go first if they work.
    works = regular >= 0.6 and sum(n > 1 for n in numbers) >= len(rows) / 2
    return separator in "\t;|" and works, score


def _usual_width(rows: list[list[str]]) -> int:
    """The cells in a full row of data. Refuses rows that take turns at being long and short."""
    shapes = [(len(row), numbers) for row in rows if (numbers := sum(map(is_number, row)))]
    width, numbers = mode(shapes or [(1, 0)])
    lengths, counts = np.reshape(shapes, (-1, 2)).T
    for lines in range(2, min(len(shapes) // 3, 6) + 1):
        alike = max(np.mean(lengths == width), np.mean(counts == numbers))
        repeats = np.mean(counts[lines:] == counts[:-lines]) > 0.85
        if repeats and alike < 1.05 - 1 / lines:  # one line of each record is the odd one
            wrapped = "Each record seems wrapped over {lines} lines. Join them, one to a line."
            raise refusal(wrapped, lines=lines)
    named = {len(row) for row in rows if not any(map(is_number, row))}  # most rows may have gaps
    return max([width, *(length for length, n in shapes if n > numbers and length in named)])


def _without_comments(text: str, separator: str, width: int) -> str:
    """Comments become blank lines. A line that only begins like one, or is the header, stays."""
    opening = re.match(r"(?:\s*(?:#|//|%).*)+", text)  # its last line may be the header

    def replacement(comment: re.Match[str]) -> str:
        cells = _split(comment[0].removeprefix("# "), separator)
        if len(cells) != width or re.fullmatch(r"[#%/ ]*[-\d.]+", cells[0]):
            return ""  # prose, or a row of numbers that was struck out
        if not comment[0].startswith("# "):
            return comment[0]  # #N/A, "#1 Crush" or "% urban"
        return comment[0].lstrip("# ") if opening and comment.end() == opening.end() else ""

    return COMMENT.sub(replacement, text)


def _with_tabs(text: str, sample: list[str], separator: str, width: int) -> str:
    """Spaces leave no trace of an empty cell, and also stand inside names. This puts in tabs."""
    full = [list(SPACED[separator].finditer(line)) for line in sample]
    full = [row for row in full if len(row) == width and any(is_number(c[0]) for c in row)]
    numeric = [sum(is_number(cell[0]) for cell in column) > len(full) / 2 for column in zip(*full)]
    spans = [(min(c.start() for c in cells), max(c.end() for c in cells)) for cells in zip(*full)]
    aligned = all(left[1] < right[0] for left, right in zip(spans, spans[1:]))

    def by_kind(words: list[str]) -> list[str]:
        """A word that stands where a number is due belongs to the cell before it."""
        cells = words[:1]
        for word in words[1:]:
            if len(cells) >= len(numeric):  # the rest is a remark in the margin, or one too many
                return [] if is_number(word) and any(numeric[-1:]) else cells
            if numeric[len(cells)] and is_text(word):
                cells[-1] += f" {word}"
            else:
                cells.append(word)
        return cells

    def by_place(line: str) -> list[str]:
        cells = [""] * len(spans)
        for word in SPACED[" "].finditer(line):
            under = [j for j, (a, b) in enumerate(spans) if a < word.end() and word.start() < b]
            if len(under) != 1 or (cells[under[0]] and is_number(word[0])):
                return []
            cells[under[0]] = f"{cells[under[0]]} {word[0]}".lstrip()
        return cells

    def cells_of(line: str) -> list[str]:
        if len(cells := _split(line, separator)) == width:
            return cells
        words = _split(line, " ")
        is_labelled = words and words[0].endswith(":") and all(map(is_text, words))  # "Data: y x"
        names = words[1:] if is_labelled else []
        ways = [_split(line, "  "), words, names, by_kind(words), by_place(line) if aligned else []]
        return next((way for way in ways if len(way) == width), [" ".join(words)])

    return "\n".join("\t".join(cells_of(line)) for line in text.split("\n"))
