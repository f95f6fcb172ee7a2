"""Find the rows that sum up other rows, from their numbers alone.

An example may equal the sum of some others by luck, as 3 is 1 + 2. So each match is weighed: the
evidence is the logarithm of the odds against such luck, and is greater the more digits agree.
"""

import warnings
from itertools import product

import numpy as np
import pandas as pd

from ..numerics.inputs import Array

SURE, DOUBTFUL = np.log(1000), np.log(150)
REACH = 20_000  # the most rows that a subtotal, or a block of statistics, may cover


def find_summaries(values: Array, chosen: int, labelled: np.ndarray) -> Array:
    """The evidence for each row. The first columns are the `chosen` ones; any others help."""
    evidence, rows = np.zeros(len(values)), np.arange(len(values))
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # empty columns
        judge = _Judge(values, chosen, labelled)
        while len(rows) > 2:  # once the subtotals are out, the grand total adds up
            downward = judge.subtotals(rows), judge.foot(rows), judge.overall(rows)
            upward = judge.subtotals(rows[::-1])[::-1], judge.foot(rows[::-1])[::-1]
            found = max(*downward, *upward, key=lambda rule: rule[rule >= DOUBTFUL].sum())
            evidence[rows] = np.where(evidence[rows] < DOUBTFUL, found, np.fmax(found, DOUBTFUL))
            if found.max() < SURE:
                break
            rows = rows[found < SURE]
        if len(rows) > 4:
            ending = judge.unproved_ending(rows)
            evidence[ending] = np.where(labelled[ending], DOUBTFUL, 0)
    return evidence


class _Judge:
    def __init__(self, values: Array, chosen: int, labelled: np.ndarray) -> None:
        self.values, self.chosen, self.labelled = values, chosen, labelled
        sample = np.vstack([values[:1000], values[1000:][-20:]])  # the top and the foot
        digit = np.nanmin(_last_digit(sample), axis=0)
        steps = np.nan_to_num((sample - np.nanmin(sample, axis=0)) / digit, posinf=0).round()
        self.grain = np.gcd.reduce(steps.astype(np.int64)) * digit  # 5 for 120, 135, 175
        self.spread = 2 * np.subtract(*np.nanpercentile(sample, [75, 25], axis=0))
        self.typical = np.nanmedian(np.where(sample == 0, np.nan, abs(sample)), axis=0)
        # In 1, 2, 3 and in 1, 2, 4, sums and means turn up by rule.
        self.regular = np.array([_is_regular(column[np.isfinite(column)]) for column in sample.T])
        # Nothing is shown by a value that other rows have too, or by a multiple of a column.
        ratios = sample[:, :, None] / sample[:, None, :]
        multiple = np.tril(np.nanstd(ratios, axis=0) < 0.002 * abs(np.nanmean(ratios, axis=0)), -1)
        common = np.transpose([pd.Index(column).duplicated(keep=False) for column in values.T])
        self.most_odds = np.where(common | (values == 0) | multiple.any(axis=1), 0, 2000)

    def weigh(self, rows: np.ndarray, count: Array, total: Array, other: Array) -> Array:
        """The evidence that each row is `total` in some columns and `other` in the rest."""
        values = self.values[rows]
        tolerance = _last_digit(values) / 2 + 1e-9 * abs(values)

        def odds(expected: Array, slack: Array, room: Array) -> Array:
            miss = abs(values - expected)
            agrees = (miss <= tolerance + slack) & (count > 1) & ~self.regular
            by_digits = np.fmin(room / np.fmax(2 * miss, self.grain), self.most_odds[rows])
            return np.where(agrees, by_digits, np.nan)

        rounding = self.grain * np.minimum(count / 2, np.sqrt(count))  # of the rows in the sum
        as_sum = odds(total, rounding, abs(values)) * np.clip(abs(values) / self.typical, 1, count)
        best = np.fmax(as_sum, odds(other, self.grain / 2, self.spread))
        missed = np.isnan(best) & np.isfinite(values)
        penalty = 1 + 10 * missed.sum(axis=-1, keepdims=True)  # rates, say, do not add up
        evidence = np.log(np.fmax(best / penalty, 1)).sum(axis=-1)
        is_sum = (as_sum > 10 * penalty).any(axis=-1)
        doubts = np.where(is_sum, 0, 1) + np.where(self.labelled[rows], 0, 1)
        evidence -= doubts * np.log(5)  # luck is likelier for a mean, and for a row with no label
        return np.where(is_sum | ~missed[..., : self.chosen].any(axis=-1), evidence, -np.inf)

    def overall(self, rows: np.ndarray) -> Array:
        """Each row against all the others. Luck has many tries in the middle, and one at an end."""
        values, evidence = np.asfortranarray(self.values[rows]), np.zeros(len(rows))
        count, total = np.isfinite(values).sum(axis=0), np.nansum(values, axis=0)
        # Weighing takes time, so of a long table only the rows nearest to a match are weighed.
        gaps = (np.nansum(abs(values - v) / abs(total), axis=1) for v in (total / 2, total / count))
        near = np.concatenate([gap.argpartition(min(20, len(rows) - 1))[:20] for gap in gaps])
        rest = total - np.nan_to_num(values[near])
        tries = np.where(np.isin(near, [0, len(rows) - 1]), 1, 10 * len(rows))
        evidence[near] = self.weigh(rows[near], count - 1, rest, rest / (count - 1)) - np.log(tries)
        return evidence

    def foot(self, rows: np.ndarray) -> Array:
        """A block of statistics at the end. A row in it that matches none of them is doubtful."""
        evidence, values = np.zeros(len(rows)), np.asfortranarray(self.values[rows])  # for speed
        for size in range(1, min(len(rows) - 1, 11 if len(rows) < REACH else 3)):
            above, block = values[:-size], rows[-size:]
            n, total = np.isfinite(above).sum(axis=0), np.nansum(above, axis=0)
            squares = np.nansum((above - total / n) ** 2, axis=0)
            deviations = np.sqrt(squares / [n, n - 1, n * (n - 1)])  # the last: a standard error
            expected = np.array([total / n, *deviations])[:, None]
            found = self.weigh(block, n, total, expected).max(axis=0) - 2 * np.log(size)
            if found.max() > (SURE if size > 1 else 0):
                others = np.array([n, *np.nanpercentile(above, [0, 25, 50, 75, 100], axis=0)])
                known = np.fmax(found, self.weigh(block, n, total, others[:, None]).max(axis=0))
                verdict = np.where(known > -np.inf, np.fmax(found, 0).sum(), DOUBTFUL)
                if verdict.max() > evidence.max():
                    evidence[-size:] = verdict
        return evidence

    def unproved_ending(self, rows: np.ndarray) -> np.ndarray:
        """The last rows, if they are a minimum and a maximum, or a total up to 20% too large."""
        values = self.values[rows, : self.chosen]
        extremes = [np.nanmin(values[:-2], axis=0), np.nanmax(values[:-2], axis=0)]
        seldom_repeat = (self.spread > 10 * self.grain)[: self.chosen].all()
        if seldom_repeat and np.array_equal(np.sort(values[-2:], axis=0), extremes):
            return rows[-2:]
        ratio = values[-1] / np.nansum(values[:-1], axis=0)
        is_total = (ratio > 0.99) & (ratio < 1.21) & ~self.regular[: self.chosen]  # a fifth hidden
        return rows[-1:] if is_total.all() else rows[:0]

    def subtotals(self, rows: np.ndarray) -> Array:
        """Rows that each close a group. If they part the whole table, they vouch for each other."""
        evidence, start = np.zeros(len(rows)), 0  # twenty weak matches in a row end the search
        while (evidence[:start] > 0).sum() < 20 or evidence[:start].max() > DOUBTFUL:
            # The group may begin a row or two later, after the total of a larger one.
            for skipped, reach in product(range(3), (64, REACH)):  # a short look is quicker
                group = rows[start + skipped :][:reach]
                if len(group) > 1 and (found := self._closing(group, rows[-1])).max() > 0:
                    break
            else:
                break
            start += skipped + int(found.argmax()) + 2
            evidence[start - 1] = found.max()
        if start > len(rows) - 3:  # the groups reach the foot of the table
            return np.where(evidence > 0, evidence.sum(), 0)
        return np.where(evidence >= SURE + np.log(100), evidence, 0)  # luck has had many tries

    def _closing(self, group: np.ndarray, last: int) -> Array:
        """For each row but the first, the evidence that it sums up those before it."""
        values = self.values[group]
        count, total = np.isfinite(values[:-1]).cumsum(axis=0), np.nancumsum(values[:-1], axis=0)
        tries = np.where(group[1:] == last, 1, 10 * np.arange(1, len(group)) ** 2)
        evidence = self.weigh(group[1:], count, total, total / count) - np.log(tries)
        is_copy = self.labelled[group[1]] and np.array_equal(values[0], values[1], equal_nan=True)
        evidence[0] = 0.01 if is_copy else 0  # a total of one row proves nothing, but links a chain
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
