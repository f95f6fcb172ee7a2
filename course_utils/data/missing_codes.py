"""Notice a number such as −999 that stands for "missing"."""

import re
from itertools import product

import numpy as np

from ..numerics.inputs import Array

NUMBER = r"(?<![\w.-])-?\d+(?:\.\d+)?(?![\d-])"
ABSENCE = re.compile(
    r"miss|no.?data|fill|n/a|not |unknown|invalid|fehl|manq|缺|无效", re.IGNORECASE
)


def suspected_codes(column: Array, table: Array, remarks: str) -> list[float]:
    """Extreme values that repeat far from all the rest, or that the remarks name."""
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    declared = [
        (float(found), bool(ABSENCE.search(line)))
        for line in remarks.replace("−", "-").splitlines()
        for found in re.findall(NUMBER, line)
    ]
    codes = {value for value, explained in declared if explained and value in values[[0, -1]]}

    def is_code(place: int, rest: Array) -> bool:
        value, width = values[place], np.ptp(rest)
        gap = max(rest[0] - value, value - rest[-1])
        cells = np.argwhere(table == value)  # (100, 100) is one outlier, but (−99, −99) is a code
        repeated = len(cells if value < 0 else set(cells[:, 0])) > 1 or value in dict(declared)
        only_negative, nines = value < 0 <= rest[0], re.fullmatch(r"-?99+\.?9*", f"{value:g}")
        if (nines and (repeated or value < 0)) or (value in dict(declared) and value < 0):
            return gap > width or only_negative
        if only_negative and len(rest) > 10 and gap > 3 * (rest[10] - rest[0]):
            return repeated  # it lies far below the place where the others thin out
        positive = rest[rest > 0]
        if value > rest[-1] > 0 and value / rest[-1] < (rest[-1] / np.median(positive)) ** 1.5:
            return False  # a heavy tail, whose gaps grow by factors
        stands_out = counts[place] > np.median(counts)  # in an experiment, every level repeats
        return repeated and gap > width * (1.5 + 8 / len(rest)) * (1 if stands_out else 3)

    for low, high in product(range(3), repeat=2):  # a file may use two codes at either end
        rest, ends = values[low : len(values) - high], [*range(low), *range(-high, 0)]
        if len(rest) >= 3 and all(is_code(place, rest) for place in ends):
            codes.update(values[ends].tolist())
    return sorted(codes)
