"""From a file to a grid of cells, with rows numbered as a spreadsheet would number them."""

import csv
import re
from collections import Counter
from io import BytesIO, StringIO
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import chardet
import pandas as pd

from .spelling import is_number

MOST_MEGABYTES = 200
SAMPLE = 300  # rows that are looked at to work out the layout
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
SPACES = ("  ", " ")  # runs of two or more, and runs of any length
SEPARATORS = ["\t", ";", "|", ",", "，", "；", *SPACES]
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


class Grid(NamedTuple):
    cells: pd.DataFrame
    separator: str = ""
    notes: tuple[str, ...] = ()
    names: list[str] | None = None  # if they are known, and so not among the cells
    labelled: bool = False  # rows seem to begin with a label, as R and pandas print them


def read_grid(source: Any, separator: str | None, sheet: str | int | None) -> Grid:
    if isinstance(source, pd.DataFrame):
        named = [name for name in source.index.names if name is not None and name not in source]
        source = source.assign(**{str(name): source.index.get_level_values(name) for name in named})
        return Grid(source.set_axis(range(source.shape[1]), axis=1), names=list(map(str, source)))
    raw = _read_bytes(source)
    if raw.startswith(b"PK\3\4"):
        grid = _from_workbook(raw, sheet)
    else:
        encoding = chardet.detect(raw, include_encodings=ENCODINGS)["encoding"]
        grid = _from_text(raw.decode(encoding or "utf-8", errors="replace"), separator)
    grid.cells.index += 1
    return grid


def _read_bytes(source: Any) -> bytes:
    if isinstance(source, BytesIO):
        _check_size(source.getbuffer().nbytes)
        return source.getvalue()
    if not isinstance(source, str | PathLike):
        raise TypeError(
            f"Give the path of a file or a pandas DataFrame, not a {type(source).__name__}. "
            "For numbers that are already in Python, use cu.Dataset(x, y)."
        )
    path = Path(source).expanduser()
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file at {path.absolute()}. Check the name and its ending, or put the "
            "file in the same folder as the notebook."
        )
    _check_size(path.stat().st_size)
    return path.read_bytes()


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        raise ValueError(
            f"The file has {size / 1e6:,.0f} MB, and the limit is {MOST_MEGABYTES} MB. Save just "
            "the columns that you need, or read it with pandas and pass the DataFrame."
        )


def _from_workbook(raw: bytes, sheet: str | int | None) -> Grid:
    try:
        workbook = pd.ExcelFile(BytesIO(raw), engine="openpyxl")
    except (BadZipFile, KeyError, OSError, ValueError):
        raise ValueError("This is not a readable xlsx workbook. Save it as xlsx or CSV.") from None
    with workbook:
        names = workbook.sheet_names
        if sheet is not None and sheet not in names and sheet not in range(len(names)):
            raise ValueError(f"There is no sheet {sheet!r}. The sheets are: {', '.join(names)}.")
        for name in names if sheet is None else [sheet]:
            cells = pd.read_excel(workbook, name, header=None, dtype=object, keep_default_na=False)
            if (cells.head(SAMPLE).map(is_number).sum(axis=1) > 1).any():
                break
    others = sheet is None and len(names) > 1
    note = f'Read the sheet "{name}" of {", ".join(names)}. For another, pass sheet=.'
    return Grid(cells, "", (note,) * others)


def _from_text(text: str, separator: str | None) -> Grid:
    if "\0" in text:
        raise ValueError(
            "This file is not text or xlsx (an old .xls, perhaps). Open it in a spreadsheet, and "
            "save it as xlsx or CSV."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = [line for line in text[:500_000].split("\n")[:SAMPLE] if line.strip()]
    if not lines:
        raise ValueError("The file is empty. Check that it was saved with its rows.")
    if separator is not None and separator not in SEPARATORS and len(separator) != 1:
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    separator = separator or max(SEPARATORS, key=lambda candidate: _merit(lines, candidate))
    if separator in SPACES:
        text = re.sub(r"(?m)^# +(?=\D)", "", text)  # np.savetxt writes its header as a comment
    if separator == "  ":
        text = WIDE_GAP.sub("\t", re.sub(r"(?m)^[ \t]+", "", text))
    elif not separator.isascii():  # pandas is quick only with ASCII separators
        text = text.replace(separator, "\t")
    try:
        cells = pd.read_csv(
            StringIO(text),
            sep={"  ": "\t", " ": r"\s+"}.get(
                separator, separator if separator.isascii() else "\t"
            ),
            names=range(max(map(len, _split(lines, separator))) + 1),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise ValueError(
            f"The rows do not line up ({str(error).split('error: ')[-1].strip()}). Look there for "
            "a stray quotation mark or separator, or name the right one with separator=."
        ) from None
    if '"' in text and any(
        "\n" in cell and _swallowed(cell, separator) for cell in cells.to_numpy().flat
    ):
        raise ValueError(
            "A quotation mark opens in one row and closes in a later one, hiding the rows between. "
            "Remove the stray marks, or save the file again from a spreadsheet."
        )
    indented = lines[0].startswith(" ") and not lines[-1].startswith(" ")
    return Grid(cells, separator, labelled=indented or lines[-1].startswith('"'))


def _swallowed(cell: str, separator: str) -> bool:
    """Does this cell of several lines hold what look like rows of the table?"""
    return any(sum(map(is_number, row)) > 1 for row in _split(cell.split("\n")[1:], separator))


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == "  ":
        return [WIDE_GAP.split(line.strip()) for line in lines]
    if separator == " ":
        lines = [" ".join(re.split(r"[ \t]+", line.strip())) for line in lines]
    reader = (
        csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True) for line in lines
    )
    return [next(rows, []) for rows in reader]


def _merit(lines: list[str], separator: str) -> tuple[bool, float]:
    """A good separator cuts rows to one width, and into cells that are numbers."""
    rows = _split([line for line in lines if re.search(r"\d", line)] or lines, separator)
    width, alike = Counter(map(len, rows)).most_common(1)[0]
    numbers = [sum(map(is_number, row)) for row in rows]
    regular = alike / len(rows) * (width > 1)
    # Commas and spaces also occur inside numbers, so the other separators go first if they work.
    works = regular >= 0.6 and sum(n > 1 for n in numbers) >= len(rows) / 2
    filled = sum(bool(cell.strip()) for row in rows for cell in row)
    headers = _split([line for line in lines[:20] if not re.search(r"\d", line)], separator)
    header_fits = any(len(header) == width for header in headers)
    score = regular * (0.01 + sum(numbers) / max(filled, 1)) * (1.2 if header_fits else 1)
    return separator in "\t;|" and works, score
