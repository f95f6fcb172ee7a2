"""Find the rows that sum up other rows, from their numbers alone.

An example may equal the sum of some others by luck, as 3 is 1 + 2. So each match is weighed: the
evidence is the logarithm of the odds against such luck, and is greater the more digits agree.
"""

import warnings
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ..numerics.inputs import Array

SURE, DOUBTFUL = np.log(1000), np.log(150)
REACH = 20_000  # the most rows that a subtotal, or a statistic other than sum and mean, may cover
STATISTICS: list[Any] = [np.nanmedian, np.nanmin, np.nanmax, np.nanstd, partial(np.nanstd, ddof=1)]


def find_summaries(values: Array, chosen: int, labelled: Any) -> Array:
    """The evidence for each row. The first columns are the `chosen` ones; any others help."""
    evidence, rows = np.zeros(len(values)), np.arange(len(values))
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # empty columns
        judge = _Judge(values, chosen, labelled)
        while len(rows) > 2:  # once the subtotals are out, the grand total adds up
            rules = judge.subtotals(rows), judge.subtotals(rows[::-1])[::-1], judge.foot(rows)
            found = max(*rules, judge.overall(rows), key=np.max)
            evidence[rows] = found
            if found.max() < SURE:
                break
            rows = rows[found < SURE]
    return evidence


class _Judge:
    def __init__(self, values: Array, chosen: int, labelled: np.ndarray) -> None:
        self.values, self.chosen, self.labelled = values, chosen, labelled
        sample = np.vstack([values[:1000], values[1000:][-20:]])
        digit = np.nanmin(_last_digit(sample), axis=0)
        steps = np.nan_to_num((sample - np.nanmin(sample, axis=0)) / digit, posinf=0).round()
        self.grain = np.gcd.reduce(steps.astype(np.int64)) * digit  # 5 for 120, 135, 175
        self.spread = 2 * np.subtract(*np.nanpercentile(sample, [75, 25], axis=0))
        self.typical = np.nanmedian(np.where(sample == 0, np.nan, abs(sample)), axis=0)
        # In 1, 2, 3 and in 1, 2, 4, sums and means turn up by rule.
        self.regular = np.array([_is_regular(column[np.isfinite(column)]) for column in sample.T])

    def weigh(self, rows: np.ndarray, count: Array, total: Array, other: Array) -> Array:
        """The evidence that each row is `total` in some columns and `other` in the rest."""
        values = self.values[rows]
        tolerance = _last_digit(values) / 2 + 1e-9 * abs(values)

        def odds(expected: Array, slack: Array, room: Array) -> Array:
            miss = abs(values - expected)
            agrees = (miss <= tolerance + slack) & (count > 1) & ~self.regular
            return np.where(agrees, np.fmin(room / np.fmax(2 * miss, self.grain), 2000), np.nan)

        rounding = self.grain * np.minimum(count / 2, np.sqrt(count))  # of the rows in the sum
        as_sum = odds(total, rounding, abs(values)) * np.clip(abs(values) / self.typical, 1, count)
        best = np.fmax(as_sum, odds(other, self.grain / 2, self.spread * (values != 0)))
        missed = np.isnan(best) & np.isfinite(values)
        penalty = 1 + 10 * missed.sum(axis=-1, keepdims=True)  # as a column of rates is missed
        evidence = np.log(np.fmax(best / penalty, 1)).sum(axis=-1)
        is_sum = (as_sum > 10).any(axis=-1)
        evidence -= np.log(5) * (2 - is_sum - self.labelled[rows])
        return np.where(is_sum | ~missed[..., : self.chosen].any(axis=-1), evidence, -np.inf)

    def overall(self, rows: np.ndarray) -> Array:
        """Each row against all the others. Luck has many tries in the middle, and one at an end."""
        values, evidence = self.values[rows], np.zeros(len(rows))
        count, total = np.isfinite(values).sum(axis=0), np.nansum(values, axis=0)
        # Weighing takes time, so of a long table only the rows nearest to a match are weighed.
        gaps = (np.nansum(abs(values - v) / abs(total), axis=1) for v in (total / 2, total / count))
        near = np.concatenate([gap.argpartition(min(20, len(rows) - 1))[:20] for gap in gaps])
        near = np.r_[0, len(rows) - 1, near]
        rest = total - np.nan_to_num(values[near])
        tries = np.where(near % (len(rows) - 1), 3 * len(rows), 1)
        evidence[near] = self.weigh(rows[near], count - 1, rest, rest / (count - 1)) - np.log(tries)
        return evidence

    def foot(self, rows: np.ndarray) -> Array:
        """The last few rows, each as another statistic of all the rows above them."""
        evidence = np.zeros(len(rows))
        for cut in range(len(rows) - 1, max(len(rows) - (9 if len(rows) < REACH else 3), 1), -1):
            above, last = self.values[rows[:cut]], rows[cut:]
            count, total = np.isfinite(above).sum(axis=0), np.nansum(above, axis=0)
            expected = [total / count]
            repeats = (self.values[last] == above[-1]).all(axis=1).any()  # as the maximum may
            if self.labelled[last].all() and len(rows) < REACH and not repeats:
                expected += [count, *(statistic(above, 0) for statistic in STATISTICS)]
            together = self.weigh(last, count, total, np.array(expected)[:, None]).max(axis=0).sum()
            evidence[cut:] = np.fmax(evidence[cut:], together)
        return evidence

    def subtotals(self, rows: np.ndarray) -> Array:
        """Rows that each close a group. If they part the whole table, they vouch for each other."""
        evidence, start = np.zeros(len(rows)), 0
        while (evidence[:start] > 0).sum() < 20 if evidence.max() < DOUBTFUL else True:
            # The group may begin a row or two later, after the total of a larger group.
            for skipped, reach in product(range(3), (64, REACH)):
                group = rows[start + skipped :][:reach]
                if len(group) > 1 and (found := self._closing(group, rows[-1])).max() > 0:
                    break
            else:
                break
            start += skipped + int(found.argmax()) + 2
            evidence[start - 1] = found.max()
        return np.where(evidence > 0, evidence.sum(), 0) if start > len(rows) - 3 else evidence

    def _closing(self, group: np.ndarray, last: int) -> Array:
        """For each row but the first, the evidence that it sums up those before it."""
        values = self.values[group]
        count, total = np.isfinite(values[:-1]).cumsum(axis=0), np.nancumsum(values[:-1], axis=0)
        tries = np.where(group[1:] == last, 1, 10 * np.arange(1, len(group)) ** 2)
        evidence = self.weigh(group[1:], count, total, total / count) - np.log(tries)
        alone = self.labelled[group[1]] and np.array_equal(values[0], values[1], True)
        evidence[0] = (
            0.01 * alone
        )  # the total of one row is no evidence, but may be part of a chain
        return evidence


def _last_digit(values: Array) -> Array:
    """0.1 for 290.8 and 1 for 160. For more than six decimals, next to nothing."""
    digit = np.where(np.isfinite(values), 1e-9 * abs(values), np.nan)
    for decimals in range(6, -1, -1):
        digit[values.round(decimals) == values] = 10.0**-decimals
    return digit


def _is_regular(column: Array) -> bool:
    changes = (np.diff(column), np.diff(np.log(abs(column))))
    return len(column) > 2 and any(np.allclose(c, c[0], rtol=0.01, atol=0) for c in changes)
