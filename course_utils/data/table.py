"""A learner's table: pick its columns, and make a Dataset of them."""

import re
from numbers import Integral
from typing import Any

import numpy as np

from ..dataset import Dataset
from ..numerics.inputs import as_list
from ..text import plain, refusal, say
from .column import Column
from .cutting import SAMPLE
from .files import read_grid
from .header import find_layout
from .number_formats import is_number
from .rows import Ledger

INDEX_NAME = re.compile(r"|unnamed: 0|index|id|no\.?|nr\.?|#|row|rownames|序号|编号")
MOST_WITNESSES = 12  # columns that were not chosen, but help to tell a total or a code
LONG_TABLE = 30_000  # rows, from which witnesses would take too long to read


class Table:
    """A table as it was saved. Any names in `x` and `y` help to find its sheet and header."""

    def __init__(self, source: Any, x: Any, y: Any, header: int | None, **reading: Any) -> None:
        wanted = {plain(key) for key in (*as_list(x), y) if isinstance(key, str)}
        self.grid = read_grid(source, wanted, **reading)
        self.layout = find_layout(self.grid, wanted, header)
        names = (" ".join(name.split()) for name in self.layout.names)
        self.labels = [name or say("column {j:d}", j=j) for j, name in enumerate(names)]

    def dataset(
        self, x: Any, y: Any, decimal: str | None, missing: Any, flags: Any, summaries: Any
    ) -> Dataset:
        if decimal not in (None, ".", ","):
            raise refusal('decimal must be "." or ",", not {decimal!r}.', decimal=decimal)
        chosen = self._choose(as_list(x), y)
        everyone = self._columns(chosen, missing, as_list(flags))
        columns = everyone[: len(chosen)]
        for column in columns:
            column.require_numbers(self.grid.in_pandas)

        ledger = Ledger(self.layout, columns)
        ledger.leave_out_what_follows()
        proofs = [column.marks(ledger.used & ledger.complete) for column in everyone]
        proofs = [own or self._shared_marks(proofs, len(chosen)) for own in proofs]
        marks = [decimal or ("," if proven == {","} else ".") for proven in proofs]
        values = np.column_stack([column.read(mark) for column, mark in zip(everyone, marks)])
        ledger.leave_out_summaries(values, None if summaries is None else as_list(summaries))
        examples_with_gaps = values[ledger.used]
        ledger.leave_out_gaps(values)
        notes = self.layout.notes + ledger.notes
        for column, proven in zip(columns, proofs):
            notes += column.check(ledger.used, decimal, proven, self.grid.separator)
        if missing is None:
            ledger.require_no_codes(examples_with_gaps)

        note = '{key:d} was taken as a position. For the column called {key:d}, write "{key:d}".'
        for key, j in zip((*as_list(x), y), chosen):
            if isinstance(key, Integral) and str(key) in self.labels and self.labels[j] != str(key):
                notes.append(say(note, key=key))
        *x_names, y_name = (column.name for column in columns)
        table = values[ledger.used, : len(chosen)]
        return Dataset(table[:, :-1], table[:, -1], x_names=x_names, y_name=y_name, notes=notes)

    def _columns(self, chosen: list[int], missing: Any, flags: list[str]) -> list[Column]:
        """The chosen columns, and then the witnesses."""
        body = self.layout.body
        spare = [j for j, numeric in enumerate(self.layout.numeric) if numeric and j not in chosen]
        places = chosen + spare[:MOST_WITNESSES] if len(body) < LONG_TABLE else chosen
        if isinstance(missing, dict):
            absent = {self.find(key): as_list(codes) for key, codes in missing.items()}
        else:
            absent = dict.fromkeys(places, as_list(missing))
        return [Column(self.labels[j], body.iloc[:, j], flags, absent.get(j, [])) for j in places]

    def _shared_marks(self, own: list[set[str]], chosen: int) -> set[str]:
        """The decimal marks that the chosen columns prove, or else those that the witnesses do."""
        near, far = set().union(*own[:chosen]), set().union(*own[chosen:])
        if far == {","} and self.grid.separator == ",":
            return near or {".", ","}  # in such a file, a column of "1,2" may be lists
        return near or (far if len(far) == 1 else set())

    def candidates(self) -> list[int]:
        """The columns of numbers, without one that only counts the rows."""
        names, found = self.layout.names, np.flatnonzero(self.layout.numeric).tolist()
        counts_rows = len(found) > 2 and found[0] == 0 and INDEX_NAME.fullmatch(plain(names[0]))
        return found[1:] if counts_rows and any(names) else found

    def _choose(self, x: list[Any], y: Any) -> list[int]:
        xs, ys = [self.find(key) for key in x], [] if y is None else [self.find(y)]
        pool = range(2) if len(self.labels) == 2 else self.candidates()
        spare = [j for j in pool if j not in xs + ys]
        if not (xs and ys):
            if len(spare) != [xs, ys].count([]):  # one for each that was not given
                raise self._listing(say("Say which columns to use, with x= and y=."))
            xs, ys = xs or spare[:1], ys or spare[-1:]
        if ys[0] in xs:
            raise refusal("{name} is both x and y. Change one of them.", name=self.labels[ys[0]])
        return xs + ys

    def find(self, key: Any) -> int:
        places = range(len(self.labels))
        if isinstance(key, Integral) and int(key) in range(-len(places), len(places)):
            return places[int(key)]
        found = [j for j in places if self.labels[j] == str(key)]
        found = found or [j for j in places if plain(key) == plain(self.labels[j].lstrip("#"))]
        found = [j for j in found if self.layout.numeric[j]] or found
        head = self.layout.body.head(SAMPLE)  # twins that hold the same numbers leave no doubt
        if len({tuple(filter(is_number, head.iloc[:, j])) for j in found}) > 1:
            twins = "The columns {found} are all called {key!r}. Give one by position."
            raise refusal(twins, found=found, key=key)
        if found:
            return found[0]
        if isinstance(key, str) and plain(key) in map(plain, head.iloc[:, :4].to_numpy().flat):
            row = "{key!r} names a row: the table lies sideways. Transpose it in a spreadsheet."
            raise refusal(row, key=key)
        raise self._listing(say("There is no column {key!r}.", key=key))

    def _listing(self, problem: str) -> ValueError:
        listed = [f"{j}: {label!r}" for j, label in enumerate(self.labels[:SAMPLE])]
        said = [problem, say("The columns, by position and name, are {listed}.", listed=listed)]
        if self.grid.encoding:
            assumed = "It was read as {encoding}. If names are garbled, give its encoding=."
            said.append(say(assumed, encoding=self.grid.encoding.replace("_", "-")))
        return ValueError(" ".join(said + self.layout.notes))
