"""Where examples come from: the bundled data sets, or a learner's own table."""

from collections.abc import Sequence
from typing import Any

from ..dataset import Dataset
from .bundled import load, sample_path


def read_table(
    path: Any,
    x: str | int | Sequence[str | int] | None = None,
    y: str | int | None = None,
    *,
    decimal: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    missing: Sequence[float | str] | dict[str, Sequence[float | str]] | None = None,
    flags: Sequence[str] = (),
    summaries: Sequence[int] | None = None,
) -> Dataset:
    """Read a CSV, TSV, text or xlsx file, or a pandas DataFrame. See the result's `notes`.

    Columns go by name or by position from 0; a table of two columns needs neither. The other
    arguments are for when a message asks for them. `header` is a row number from 1, or 0 for none.
    """
    from .table import Table  # pandas is slow to import, and most lectures do without it

    table = Table(path, x, y, header, separator=separator, sheet=sheet, encoding=encoding)
    return table.dataset(x, y, decimal, missing, flags, summaries)
