"""Decide which rows of a table are examples, and say why the others are not."""

import re

import numpy as np

from ..numerics.inputs import Array
from ..text import plain, refusal, say
from .column import Column
from .header import Layout
from .missing_codes import suspected_codes
from .number_formats import is_text
from .summaries import DOUBTFUL, SURE, find_summaries


class Ledger:
    """`used` marks the rows that are still in, and `notes` accounts for the others."""

    def __init__(self, layout: Layout, columns: list[Column]) -> None:
        self.layout, self.columns, self.rows = layout, columns, layout.body.index
        self.used = np.ones(len(self.rows), dtype=bool)
        self.complete = np.all([column.readable for column in columns], axis=0)
        self.notes: list[str] = []

    def _leave_out(self, applies: np.ndarray, reason: str, name: str = "") -> None:
        if len(rows := self.rows[self.used & applies]):
            listed = [*rows[:20], "…"] if len(rows) > 20 else list(rows)
            note = "Left out {n:# row|# rows}, where {reason}: {rows:row #|rows #}."
            self.notes.append(say(note, n=len(rows), reason=say(reason, name=name), rows=listed))
            self.used &= ~applies

    def leave_out_what_follows(self) -> None:
        """Another header right above numbers, or a stray row or two far below."""
        places = np.arange(len(self.rows))
        stray = (self.layout.blanks_above > 5) & (places >= max(len(places) - 2, 3))
        self._leave_out(stray.cumsum() > 0, "it stands far below the table")
        words = np.all([column.words for column in self.columns], axis=0)
        for place in np.flatnonzero(words[:-1] & self.complete[1:]):
            names = [plain(column.cells[place]) for column in self.columns]
            renamed = len(set(names)) > 1 and names != [plain(c.name) for c in self.columns]
            texts = filter(is_text, self.layout.body.iloc[place])
            shares_a_name = any(str(text) in self.layout.names for text in texts)
            after_a_gap = self.layout.blanks_above[max(place - 2, 0) : place + 1].any()
            if renamed and (shares_a_name or after_a_gap) and self.complete[:place].any():
                self._leave_out(places >= place, "a second table seems to begin")
                return

    def require_no_codes(self, table: Array) -> None:
        suspects = (suspected_codes(c, table, self.layout.remarks) for c in table.T)
        found = {column.name: codes for column, codes in zip(self.columns, suspects) if codes}
        if found:
            codes = sorted(set().union(*found.values()))
            innocent = [c for c, column in zip(table.T, self.columns) if column.name not in found]
            advice = repr(found if np.isin(innocent, codes).any() else codes)
            raise refusal(
                'In {names}, an extreme value looks like a code for "missing": it is far from all '
                "the others, or the file's remarks name it. To leave its rows out, pass "
                "missing={advice}. If all the numbers are real, pass missing=[].",
                names=list(found),
                advice=re.sub(r"\.0(?=[],])", "", advice),  # -999, not -999.0
            )

    def leave_out_summaries(self, values: Array, given: list[int] | None) -> None:
        evidence = np.where(self.rows.isin(given or []), SURE, 0)
        rows = self.used & np.isfinite(values).any(axis=1)
        if given is None and rows.sum() > 2:
            has_gap = np.asarray(np.isnan(values[rows]).any(axis=1))  # where a label would stand
            labelled = has_gap | (not self.layout.numeric.all())
            evidence[rows] = find_summaries(values[rows], len(self.columns), labelled)
        if ((evidence >= DOUBTFUL) & (evidence < SURE) & self.complete).any():
            raise refusal(
                "{rows:Row #|Rows #} may hold totals or statistics of the other rows. If so, pass "
                "summaries=[{rows}], or list just those that do. If none does, pass summaries=[].",
                rows=self.rows[evidence >= DOUBTFUL].tolist(),
            )
        self._leave_out(evidence >= SURE, "it sums up other rows")

    def leave_out_gaps(self, values: Array) -> None:
        gaps = np.isnan(values[:, : len(self.columns)])
        for column in self.columns:  # a row with several gaps is lost anyway
            column.require_no_marked_numbers(self.used & (gaps.sum(axis=1) == 1))
        for column, is_gap in zip(self.columns, gaps.T):
            self._leave_out(is_gap & ~column.words, "{name} is missing", column.name)
            self._leave_out(column.words, "{name} is not a number", column.name)
        if not self.used.any():
            why = " ".join(self.notes)
            raise refusal("No row has a number in every chosen column. {why}", why=why)
