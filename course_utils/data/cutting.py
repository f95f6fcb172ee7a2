"""Cut text into cells: find the separator, pass over comments, and line up spaced columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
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


class Grid(NamedTuple):
    cells: pd.DataFrame
    separator: str = ""
    notes: tuple[str, ...] = ()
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
    has_comments = any(re.search(r"\d", line) for line in sample)  # or every row begins with a #
    sample = sample if has_comments else head[:SAMPLE]
    separator = separator or max(SEPARATORS, key=lambda candidate: _merit(sample, candidate))
    rows = [_split(line, separator) for line in sample]
    width = _usual_width(rows)
    comments = "\n".join(filter(COMMENT.match, head))
    if has_comments and ("#" in text or "//" in text or "%" in text):
        text = _without_comments(text, separator, width)
    # R and pandas give no name to the column of row labels. In a CSV, only quotes prove that.
    names = len(_split(sample[0], " " if separator in SPACED else separator))
    labelled = sample[-1].startswith('"') or (separator != "," and is_number(rows[-1][-1]))
    if labelled and names == width - 1 == len(rows[-1]) - 1 and not any(map(is_number, rows[0])):
        text = text.replace(sample[0], f'""{separator}{sample[0]}', 1)

    if separator in SPACED:
        text = "\n".join(map(_liner(sample, separator, width), text.split("\n")))
    delimiter = separator if separator.isascii() and separator not in SPACED else "\t"
    text = text if separator.isascii() else text.replace(separator, "\t")  # ASCII is quicker
    columns = range(max(width_in_use(rows), width + 1))
    try:
        cells = pd.read_csv(
            StringIO(f"{delimiter * len(columns)}\n{text}"),  # a row 0 that fixes the width
            sep=delimiter,
            header=None,
            usecols=columns,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
        folded = [c for c in cells.to_numpy().flat if "\n" in c] if '"' in text else []
        hidden = (line for cell in folded for line in cell.split("\n"))
        if not any(sum(map(is_number, _split(line, delimiter))) > 1 for line in hidden):
            return Grid(cells, separator, comments=comments, ragged=len(set(map(len, rows))) > 1)
    except pd.errors.ParserError:
        pass
    stray = "A quotation mark is not closed, which hides the rows after it. Remove that mark."
    raise refusal(stray)


def width_in_use(rows: Sequence[Sequence[Any]]) -> int:
    """The table ends at the last column with two cells in it. One stray cell does not widen it."""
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
    with_digits = [line for line in lines if re.search(r"\d", line)] or lines
    rows = [_split(line, separator) for line in with_digits]
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    numbers = [sum(map(is_number, row)) for row in rows]
    regular = alike / len(rows) * (width > 1)
    # Commas and spaces also occur inside numbers, so the other separators go first if they work.
    works = regular >= 0.6 and sum(n > 1 for n in numbers) >= len(rows) / 2
    filled = sum(bool(cell.strip()) for row in rows for cell in row)
    words = [line for line in lines[:20] if not re.search(r"\d", line)]
    header_fits = any(len(_split(line, separator)) == width for line in words)
    score = regular * (0.01 + sum(numbers) / max(filled, 1)) * (1.2 if header_fits else 1)
    return separator in "\t;|" and works, score


def _usual_width(rows: list[list[str]]) -> int:
    """The cells in a full row of data. Refuses rows that take turns at being long and short."""
    shapes = [(len(row), numbers) for row in rows if (numbers := sum(map(is_number, row)))]
    width, numbers = mode(shapes or [(1, 0)])
    lengths, counts = np.reshape(shapes, (-1, 2)).T
    for lines in range(2, min(len(shapes) // 3, 6) + 1):
        uneven = max(np.mean(lengths == width), np.mean(counts == numbers)) < 1.05 - 1 / lines
        if uneven and np.mean(counts[lines:] == counts[:-lines]) > 0.85:
            wrapped = "Each record seems wrapped over {lines} lines. Join them, one to a line."
            raise refusal(wrapped, lines=lines)
    named = {len(row) for row in rows if not any(map(is_number, row))}
    return max([width, *(length for length, n in shapes if n > numbers and length in named)])


def _without_comments(text: str, separator: str, width: int) -> str:
    """Comments become blank lines. A line that only begins like one, or is the header, stays."""

    def replacement(comment: re.Match[str]) -> str:
        cells = _split(comment[0].removeprefix("# "), separator)
        if len(cells) != width or re.fullmatch(r"[#%/ ]*[-\d.]+", cells[0]):
            return ""
        if not comment[0].startswith("# "):
            return comment[0]  # #N/A, "#1 Crush" or "% urban"
        before, after = text[: comment.start()][-5000:], text[comment.end() :][:5000].lstrip("\n")
        is_last_of_opening = not COMMENT.sub("", before).strip() and not COMMENT.match(after)
        return comment[0].lstrip("# ") if is_last_of_opening else ""

    return COMMENT.sub(replacement, text)


def _liner(sample: list[str], separator: str, width: int) -> Callable[[str], str]:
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
            glued = numeric[len(cells)] and is_text(word)
            cells[-1:] = [f"{cells[-1]} {word}"] if glued else [cells[-1], word]
        return cells

    def by_place(line: str) -> list[str]:
        cells = [""] * len(spans)
        for word in SPACED[" "].finditer(line):
            under = [j for j, (a, b) in enumerate(spans) if a < word.end() and word.start() < b]
            if len(under) != 1 or (cells[under[0]] and is_number(word[0])):
                return []
            cells[under[0]] = f"{cells[under[0]]} {word[0]}".lstrip()
        return cells

    def with_tabs(line: str) -> str:
        if len(cells := _split(line, separator)) == width:
            return "\t".join(cells)
        words = _split(line, " ")
        names = words[1:] if words and words[0].endswith(":") and all(map(is_text, words)) else []
        ways = [_split(line, "  "), words, names, by_kind(words), by_place(line) * aligned]
        return "\t".join(next((way for way in ways if len(way) == width), [" ".join(words)]))

    return with_tabs
