"""Notice a number such as −999 that stands for "missing"."""

import re
from itertools import product

import numpy as np

from ..numerics.inputs import Array

NUMBER = r"(?<![\w.-])-?\d+(?:\.\d+)?(?![\d-])"
ABSENCE = re.compile(
    r"miss|no.?data|fill|n/a|not |unknown|invalid|fehl|manq|缺|无效", re.IGNORECASE
)


def suspected_codes(column: Array, table: Array, preamble: str) -> list[float]:
    """Extreme values that repeat far from all the rest, or that the text above the table names."""
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    declared = [
        (float(found), bool(ABSENCE.search(line)))
        for line in preamble.replace("−", "-").splitlines()
        for found in re.findall(NUMBER, line)
    ]
    codes = {value for value, explained in declared if explained and value in values[[0, -1]]}

    def is_code(place: int, rest: Array) -> bool:
        value, width = values[place], np.ptp(rest)
        gap = max(rest[0] - value, value - rest[-1])
        cells = np.argwhere(table == value)  # (100, 100) is one outlier, but (−99, −99) is a code
        repeated = len(cells if value < 0 else set(cells[:, 0])) > 1
        if value in dict(declared) or (repeated and re.fullmatch(r"-?99+\.?9*", f"{value:g}")):
            return gap > width / 2 or value < 0 <= rest[0]
        if value < 0 <= rest[0] and len(rest) > 10 and gap > 3 * (rest[10] - rest[0]):
            return repeated  # the only value below 0, and far below where the others thin out
        positive = rest[rest > 0]
        if value > rest[-1] > 0 and value / rest[-1] < (rest[-1] / np.median(positive)) ** 1.5:
            return False  # a heavy tail, whose gaps grow by factors
        stands_out = counts[place] > np.median(counts)  # in an experiment, every level repeats
        return repeated and gap > width * (1.5 if stands_out else 5)

    for low, high in product(range(3), repeat=2):  # a file may use two codes at either end
        rest, ends = values[low : len(values) - high], [*range(low), *range(-high, 0)]
        if len(rest) >= 3 and all(is_code(place, rest) for place in ends):
            codes.update(values[ends].tolist())
    return sorted(codes)
