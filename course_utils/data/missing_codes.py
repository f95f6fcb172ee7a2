"""Notice a number such as −999 that stands for "missing"."""

import re
from itertools import product

import numpy as np

from ..numerics.inputs import Array

NUMBER = re.compile(r"(?<![\w.-])-?\d+(?:\.\d+)?(?![\d-])")  # but no part of a date or a range
ABSENCE = re.compile(r"(?i)miss|no.?data|fill|n/a|not |unknown|invalid|fehl|manq|缺|无效")


def suspected_codes(column: Array, table: Array, remarks: str) -> list[float]:
    """Extreme values that repeat far from all the rest, or that the remarks name."""
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    remarks = remarks.replace("−", "-")
    mentioned = set(map(float, NUMBER.findall(remarks)))
    about_absence = " ".join(filter(ABSENCE.search, remarks.splitlines()))
    codes = set(map(float, NUMBER.findall(about_absence))) & {np.nanmin(column), np.nanmax(column)}

    def is_code(place: int, rest: Array) -> bool:
        value, low, high = values[place], rest[0], rest[-1]
        gap = max(low - value, value - high)
        rows, _ = np.nonzero(table == value)  # (100, 100) is one outlier, but (−99, −99) is a code
        repeated = len(rows if value < 0 else set(rows)) > 1 or value in mentioned
        only_negative = value < 0 <= low
        nines = re.fullmatch(r"-?99+\.?9*", f"{value:g}")
        if (nines and repeated) or (value < 0 and (nines or value in mentioned)):
            return gap > high - low or only_negative
        crowd = np.ptp(rest[:11])  # the room that the lowest of the others take up
        if only_negative and (low > crowd / 2 or (len(rest) > 10 and gap > 3 * crowd)):
            return repeated  # the others keep well clear of 0, or of this value
        if value > high > 0 and value / high < (high / np.median(rest[rest > 0])) ** 1.5:
            return False  # a heavy tail, whose gaps grow by factors
        far = (high - low) * (1.5 + 8 / len(rest))  # a few values say little about their range
        stands_out = counts[place] > np.median(counts)  # in an experiment, every level repeats
        return repeated and gap > (far if stands_out else 3 * far)

    for lowest, highest in product(range(3), repeat=2):  # a file may use two codes at either end
        rest = values[lowest : len(values) - highest]
        ends = [*range(lowest), *range(-highest, 0)]
        if len(rest) >= 3 and all(is_code(place, rest) for place in ends):
            codes.update(values[ends].tolist())
    return sorted(map(float, codes))
