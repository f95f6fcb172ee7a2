"""Totals and codes for "missing" are told by their numbers, and innocent rows are left alone."""

from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, strategies as st

import course_utils as cu

NORTH = [(123, 2310.5), (457, 5127.25), (289, 3348.0)]
SOUTH = [(562, 6471.75), (348, 4109.5)]
WEST = [(914, 9862.25)]
ALL = NORTH + SOUTH + WEST


def read(rows, above="", **options):
    lines = "".join(f"row {i}号,{a},{b}\n" for i, (a, b) in enumerate(rows))
    return cu.read_table(BytesIO(f"{above}name,a,b\n{lines}".encode()), "a", "b", **options)


def total(rows):
    return [np.sum(rows, axis=0)]


def mean(rows):
    return [np.mean(rows, axis=0).round(1)]


@pytest.mark.parametrize(
    "rows",
    [
        ALL + total(ALL),
        total(ALL) + ALL,
        NORTH + total(ALL) + SOUTH + WEST,
        ALL + mean(ALL),
        ALL + total(ALL) + mean(ALL),
        mean(ALL) + [np.std(ALL, axis=0).round(2)] + ALL,
        ALL + [(6, 6), np.min(ALL, axis=0)] + mean(ALL) + [np.median(ALL, axis=0)],
        ALL + [(mean(ALL)[0][0], total(ALL)[0][1])],  # a mean beside a sum
        ALL + [(500, total(ALL)[0][1])],  # a weighted rate beside a sum
        ALL + [(2694, 31229)],  # a total of values that were rounded afterwards
        NORTH + total(NORTH) + SOUTH + total(SOUTH) + WEST + WEST + total(ALL),
        total(NORTH) + NORTH + total(SOUTH) + SOUTH + WEST + WEST + total(ALL),  # a pivot table
        ALL + mean(ALL) + [(np.std(ALL, axis=0, ddof=1) / np.sqrt(6)).round(2)],  # a standard error
        NORTH + mean(NORTH) + SOUTH + WEST + mean(SOUTH + WEST),
    ],
)
def test_summaries_are_left_out(rows):
    data = read(rows)
    assert list(zip(data.x, data.y)) == ALL and "sums up other rows" in data.notes[0]


@pytest.mark.parametrize(
    ("rows", "suspects"),
    [
        (ALL + [(2750, 32000)], [8]),  # it counts a row that the table hides
        (ALL + [np.min(ALL, axis=0), np.max(ALL, axis=0)], [8, 9]),
        (ALL + total(NORTH + WEST) + total(SOUTH) + total(ALL), [8, 9, 10]),
    ],
)
def test_doubtful_summaries_are_asked_about(rows, suspects):
    with pytest.raises(ValueError, match=r"summaries=\[.*8.*\]"):
        read(rows)
    assert read(rows, summaries=suspects).m == 6 and read(rows, summaries=[]).m == len(rows)


@pytest.mark.parametrize(
    "rows",
    [
        [(k, 2 * k) for k in range(1, 10)],
        [(k / 10, round(k / 30, 6)) for k in range(11)],
        [(2**k, 3 * 2**k) for k in range(12)],
        [(k, round(np.sin(k), 5)) for k in range(-4, 5)],
        [(miles, 1.609344 * miles) for miles in (1, 2, 3, 5, 10, 26)],
        [(miles, 1.609344 * miles) for miles in (1, 2, 4, 7)],
        [row for row in ALL for _ in range(3)],
        [*ALL, (700, 90_000)],  # a lone outlier
        list(enumerate([1, 1, 2, 2, 3, 4, 6, 9, 15, 40, 120, 120])),  # a heavy tail
        list(enumerate([1, 1, 2, 2, 3, 4, 6, 9, 15, 40, 150, 150], 200)),
        [*zip(range(1, 9), [3, 1, 4, 5, 2, 6, 8, 7]), (150, 150)],  # one outlier, and no code
        [(1, 3), (4, 2), (2, 5), (5, 1), (3, 4), (2, 2), (1, 1), (5, 5)],  # ratings
        list(enumerate([3, 5, -9, 4, 6, -9, 2, 7, 1, 3])),  # frosts
        list(enumerate([0, 0, 0, 0, 160, 240, 410, 520, 700, 900])),  # no garage
        list(enumerate([61, 72, 99, 55, 68, 99, 74, 80])),
        [(dose, k) for k, dose in enumerate([0, 1, 10, 100, 1000] * 3)],
        [(12, 31), (45, 22), (28, 57), (35, 18), (30, 32)],  # the mean, by luck
        [(-12.5, 3.25), (4.25, -7.5), (8.25, 4.25), (0, 0)],  # centred values add up to 0
    ],
)
def test_innocent_rows_stay(rows):
    assert read(rows, above="Scores out of 100\n").m == len(rows)


@pytest.mark.parametrize(
    "text",
    [
        "12,31\n45,22\n28,57\n33,19\n130,140\n",  # a little over the total
        "120,350\n150,200\n180,500\n230,150\n170,300\n",  # the mean, in few true digits
        "4,13\n24,82\n28,96\n",  # nearly the total, by luck
    ],
)
def test_a_last_row_with_no_label_needs_more_proof(text):
    assert cu.read_table(BytesIO(f"a,b\n{text}".encode())).m == text.count("\n")


def test_subtotals_of_pairs_are_no_block_of_statistics():
    north, south = [(41.5, 110), (72.25, 145)], [(60, 185), (97, 200)]
    data = read(north + total(north) + south + total(south) + total(north + south))
    assert list(zip(data.x, data.y)) == north + south


def test_nines_that_repeat_are_a_code_even_near_the_others():
    with pytest.raises(ValueError, match=r"missing=\[99\]"):
        read(list(enumerate([21, 35, 99, 44, 28, 99, 50, 39])))


@given(st.integers(0, 10_000), st.integers(4, 60), st.integers(0, 2))
def test_random_tables_lose_their_total_and_nothing_else(seed, m, decimals):
    random = np.random.default_rng(seed)
    rows = random.lognormal(5, 0.6, (m, 2)).round(decimals)
    assert read(rows).m == read([*rows, rows.sum(axis=0).round(decimals)]).m == m


READINGS = [12.5, 14.1, 13.2, 15.8, 11.9, 16.4, 14.7, 12.2]


@pytest.mark.parametrize(
    ("values", "above", "codes"),
    [
        ([-200, -200], "", [-200]),
        ([9999, 9999], "", [9999]),
        ([-999], "", [-999]),
        ([-1, -1], "", [-1]),
        ([0, 0, 0], "", [0]),
        ([99, 99], "", [99]),
        ([-999, -888, -888, -999, 1e20, 1e20], "", [-999, -888, 1e20]),
        ([10], "# Missing readings are given as 10\n", [10]),
        ([-7], "Fehlkennung -7\n", [-7]),
    ],
)
def test_a_code_is_named_and_settled_either_way(values, above, codes):
    rows = list(enumerate(READINGS[:3] + values + READINGS[3:], 20))
    with pytest.raises(ValueError, match="missing=") as refusal:
        read(rows, above)
    assert f"missing=[{', '.join(f'{code:g}' for code in codes)}]" in str(refusal.value)
    assert read(rows, above, missing=codes).y.tolist() == READINGS
    assert read(rows, above, missing=[]).m == len(rows)


def test_a_code_in_one_column_may_be_a_value_in_another():
    rows = list(enumerate(READINGS + [0, 0]))
    with pytest.raises(ValueError, match=r"missing=\{'b': \[0\]\}"):
        read(rows)
    assert read(rows, missing={"b": [0]}).y.tolist() == READINGS


def test_a_code_close_to_a_wide_range_of_readings():
    readings = np.random.default_rng(1).gamma(2, 150, 500).round()
    with pytest.raises(ValueError, match="-200"):
        read(list(enumerate([*readings, -200, -200])))


@pytest.mark.parametrize(
    ("last", "above", "below"),
    [
        ("5,-99", "", ""),  # it is near for such a range, but the only negative value
        ("5,-7", "Code -7\n", ""),
        ("5,90000", "Code 90000\n", ""),
        ("5,0", "", "Missing = 0\n"),
        ("-50000,-50000", "", ""),
    ],
)
def test_a_code_that_occurs_in_one_row(last, above, below):
    text = f"{above}a,b\n3,120\n8,940\n{last}\n4,310\n9,770\n6,450\n{below}"
    with pytest.raises(ValueError, match=rf"missing=\[{last.split(',')[1]}\]"):
        cu.read_table(BytesIO(text.encode()), "a", "b")


def test_one_group_alone_may_have_a_subtotal():
    rows = np.random.default_rng(0).lognormal(8, 0.5, (20, 2)).round(2)
    data = read([*rows[:4], rows[:4].sum(axis=0).round(2), *rows[4:]])
    assert data.y.tolist() == rows[:, 1].tolist()
