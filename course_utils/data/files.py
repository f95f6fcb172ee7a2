"""From a file to a grid of cells, with rows numbered as a spreadsheet would number them."""

import re
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from ..text import plain, refusal, say
from .cutting import SAMPLE, Grid, cut, width_in_use
from .number_formats import is_number

MOST_MEGABYTES = 200
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
WEB_PAGE = re.compile(r"\s*<(!|\?xml|(html|head|body|meta|table|div)\b)", re.IGNORECASE)


def read_grid(source: Any, wanted: set[str], separator: Any, sheet: Any, encoding: Any) -> Grid:
    if isinstance(source, pd.DataFrame):
        levels = [name for name in source.index.names if name is not None and name not in source]
        frame = source.assign(**{str(name): source.index.get_level_values(name) for name in levels})
        return Grid(frame.set_axis(range(frame.shape[1]), axis=1), names=list(map(str, frame)))
    raw = _read_bytes(source)
    if raw.startswith(b"PK\3\4"):  # a zip archive, which is what an xlsx file is
        return _from_workbook(raw, wanted, sheet)
    if encoding is None:  # what is valid UTF-8 is UTF-8, whichever guess looks best
        guesses = from_bytes(raw, cp_isolation=ENCODINGS, threshold=99)
        encoding = min((g.encoding for g in guesses), key=lambda e: e != "utf_8", default="utf_8")
    text = raw.decode(encoding, errors="replace").removeprefix("\ufeff")
    if "\0" in text:
        other = "This is not text or xlsx (an old .xls?). Save it as xlsx, or give its encoding=."
        raise refusal(other)
    if WEB_PAGE.match(text):
        page = "This file is a web page, not a table. Download it by its Raw or Download link."
        raise refusal(page)
    grid = cut(text, separator)
    is_usual = (grid.separator, encoding) == (",", "utf_8")
    options = "" if is_usual else f", sep={grid.separator!r}, encoding={encoding!r}, dtype=str"
    in_pandas = f"pd.read_csv(path{options})"
    return grid._replace(encoding="" if text.isascii() else encoding, in_pandas=in_pandas)


def _read_bytes(source: Any) -> bytes:
    if not isinstance(source, str | PathLike | BytesIO):
        raise TypeError(say("Give a file's path or a DataFrame. For arrays, use cu.Dataset(x, y)."))
    if isinstance(source, BytesIO):
        size, read = source.getbuffer().nbytes, source.getvalue
    elif (path := Path(source).expanduser()).is_file():
        size, read = path.stat().st_size, path.read_bytes
    else:
        nowhere = "There is no file at {path}. Check its name, or put it beside the notebook."
        raise FileNotFoundError(say(nowhere, path=path.absolute()))
    if size > MOST_MEGABYTES * 1e6:
        large = "The file is too large: the limit is {most} MB. Pass it as a pandas DataFrame."
        raise refusal(large, most=MOST_MEGABYTES)
    return read()


def _from_workbook(raw: bytes, wanted: set[str], sheet: Any) -> Grid:
    """The sheet that is asked for, or else the first visible one with the wanted columns."""
    import openpyxl

    def merit(name: str) -> tuple[bool, bool]:
        head = list(book[name].iter_rows(max_row=SAMPLE, values_only=True))
        has_numbers = any(sum(map(is_number, row)) > 1 for row in head)
        return has_numbers, wanted <= {plain(cell) for row in head for cell in row if cell}

    try:
        book = openpyxl.load_workbook(BytesIO(raw), read_only=True, data_only=True)
        for page in book.worksheets:
            page.reset_dimensions()  # or one stray far cell would pad every row out to it
        names = [page.title for page in book.worksheets]
        visible = [page.title for page in book.worksheets if page.sheet_state == "visible"]
        name = dict(enumerate(names)).get(sheet, sheet) or max(visible, key=merit)
        lines = book[name].iter_rows(values_only=True) if name in names else ()
        rows = {number: row for number, row in enumerate(lines, 1) if row}
    except Exception:  # damage shows as a zip, XML, key or value error
        raise refusal("This xlsx workbook is damaged. Save it again, as xlsx or CSV.") from None
    if name not in names:
        raise refusal("There is no sheet {it!r}. The sheets are: {names}.", it=sheet, names=names)
    width = width_in_use(list(rows.values())[:SAMPLE])
    filled = [["" if cell is None else cell for cell in row[:width]] for row in rows.values()]
    cells = pd.DataFrame([row + [""] * (width - len(row)) for row in filled], [*rows], dtype=object)
    note = 'Read the sheet "{it}" of {names}. For another, pass sheet=.'
    notes = [say(note, it=name, names=visible)] if sheet is None and len(visible) > 1 else []
    return Grid(cells, notes=notes, sheets=visible, in_pandas=f"pd.read_excel(path, {name!r})")
