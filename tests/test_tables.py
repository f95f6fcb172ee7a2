"""One small table, saved in the ways that people save it."""

import datetime

import numpy as np
import pandas as pd
import pytest

import course_utils as cu

X, Y = [1204.5, 980.25, 15300.0, 2750.75], [-3.5, 1200000.0, 48.125, 7.0]


def european(value, pattern="{:,}"):
    return pattern.format(value).translate(str.maketrans(",.", ".,"))


def written(separator=",", spell=str, header=("area", "price"), before="", end="\n"):
    rows = [header] * bool(header) + [(spell(x), spell(y)) for x, y in zip(X, Y)]
    return before + "".join(separator.join(row) + end for row in rows)


@pytest.fixture
def read(tmp_path):
    def read(content, *columns, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cu.read_table(path, *columns, **options)

    return read


SAVINGS = {
    "plain": written(),
    "tabs": written("\t"),
    "bars": written("|"),
    "spaces": written("   "),
    "padded": written(" , "),
    "names with spaces": written("    ", header=("floor area", "sale price")),
    "decimal commas": written(";", lambda v: european(v, "{}")),
    "decimal commas and spaces": written(" ", lambda v: european(v, "{}")),
    "quoted decimal commas": written(",", lambda v: european(v, '"{}"')),
    "thousands points": written(";", european),
    "thousands commas": written(",", '"{:,}"'.format),
    "thousands spaces": written(";", lambda v: european(v).replace(".", "\u202f")),
    "thousands apostrophes": written(";", lambda v: f"{v:,}".replace(",", "'")),
    "dollars": written(",", '"${:,}"'.format),
    "euros in Windows-1252": written(";", lambda v: european(v) + " €").encode("cp1252"),
    "accounting": written("\t", lambda v: f"${v}" if v > 0 else f"(${-v})"),
    "percent": written(",", "{}%".format),
    "exponents": written(",", "{:.8E}".format),
    "true minus": written().replace("-", "−"),
    "BOM and CRLF": written(end="\r\n").encode("utf-8-sig"),
    "old Mac": written(end="\r"),
    "UTF-16": written("\t", end="\r\n").encode("utf-16"),
    "titles": written(before="Sales, 2024\nSource: the town hall\n\n"),
    "padded title": written(before="Sales,\nYear,2024\n,\n"),
    "separator hint": written(";", before="sep=;\n"),
    "no header": written(header=()),
    "title and no header": written(header=(), before="Sales\n"),
    "blank rows and columns": written(end=",,\n\n,,,\n"),
    "footer": written() + "\nSource: census 2020\n",
    "pandas index": pd.DataFrame({"area": X, "price": Y}).to_csv(),
    "printed DataFrame": pd.DataFrame({"area": X, "price": Y}).to_string(),
    "savetxt": written(" ", before="# "),
    "units in spaced names": written(" ", header=("area (m2)", "price (k)")),
    "thousands commas and spaces": written(" ", "{:,}".format),
    "Chinese commas": written("，"),
    "a second table": written() + "\nyear,sales\n2020,5\n2021,6\n",
    "statistics": "town," + written(end="\nx,").removesuffix("x,") + "Max,5,6\nStd Dev,1,2",
    "R row labels": "area price\n" + "".join(f'"{i + 1}" {X[i]} {Y[i]}\n' for i in range(4)),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_every_saving_reads_as_the_clean_table(read, name):
    data = read(SAVINGS[name])
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_chinese_names(read, encoding):
    data = read(written(header=("房屋面积", "成交价格")).encode(encoding), "房屋面积", "成交价格")
    assert data.x_names == ("房屋面积",)


def test_columns_by_forgiving_name_or_position(read):
    data = read("Floor_Area , rooms,Price\n1,2,3\n4,5,7", ["floor area", 1], " PRICE")
    assert data.x.tolist() == [[1, 2], [4, 5]] and data.y.tolist() == [3, 7]


def test_names_that_are_numbers(read):
    data = read("town,2019,2020\na,1,2\nb,3,5\n", "2019", "2020")
    assert data.x.tolist() == [1, 3]
    assert read("town,2019,2020\na,1,2\nb,3,5\n").x.tolist() == [1, 3]


def test_rows_left_out_are_listed_with_their_reasons(read):
    data = read("town,x,y\na,1,2\nb,N/A,3\nc,4,\nd,soon,5\n\ne,6,7\nTotal,11,17\n", "x", "y")
    assert data.x.tolist() == [1, 6]
    for note in ["x is missing: row 3", "y is missing: row 4", "number: row 5", "rows: row 8"]:
        assert note in repr(data)


def test_data_that_only_sounds_like_a_total_is_kept(read):
    assert read("quality,x,y\naverage,1,2\npoor,3,6\naverage,4,9\n").m == 3
    assert read("name,x,y\nAnn,1,2\nBo,3,6\nMax,5,9\n").m == 3
    assert "If it is a total" in read("x,y\n1,2\n3,6\n5,9\n9,17\n").notes[0]


def test_a_dash_for_no_cents_is_no_minus(read):
    assert read("x;y\n12.-;1\n13,-;2\n14-;3\n").x.tolist() == [12, 13, -14]


def test_a_gap_in_spaced_columns_does_not_shift_the_values(read):
    data = read("a b c\n1 2 3\n4   6\n7 8 9\n5 5 5\n", "a", "b")
    assert data.y.tolist() == [2, 8, 5] and "row 3" in data.notes[0]


def test_an_ambiguous_number_is_settled_by_the_argument_that_is_named(read):
    text = "x;y\n1.204;5\n2.750;7\n"
    with pytest.raises(ValueError, match=r"row 2 has '1\.204'.*decimal="):
        read(text)
    assert read(text, decimal=",").x.tolist() == [1204, 2750]
    assert read(text, decimal=".").x.tolist() == [1.204, 2.75]
    assert read(text.replace(";5", ";5,5")).x.tolist() == [1204, 2750]


@pytest.mark.parametrize(
    ("text", "columns", "words"),
    [
        ("a,b\n1,2\n", ("a", "c"), "0: 'a', 1: 'b'"),
        ("a,b,c\n1,2,3\n", (), "x= and y="),
        ("a,a,b\n1,2,3\n", ("a", "b"), "by position"),
        ("a,b,c\nred,2,3\nblue,3,4\n", ("a", "b"), "holds text"),
        ("a,b,c\n2024-01-05,2,3\n2024-02-05,3,4\n", ("a", "b"), "dates"),
        ("a;b;c\n05.01.2024;2;3\n05.02.2024;3;4\n", ("a", "b"), "dates"),
        ("a,b\n5k,1\n2M,2\n", (), "one unit"),
        ("a,b\n5%,1\n0.07,2\n", (), "one unit"),
        ("a,b\n17,210,000\n19,190,000\n", ("a", "b"), "3 cells"),
        ('a,b,c\n1,2,"x\n3,4,y\n5,6,z"\n7,8,w\n', ("a", "b"), "quotation mark"),
        ("week,weight\n1,70,5\n2,70,1\n3,69,8\n", ("week", "weight"), "3 cells"),
        ("a,b\n", (), "No rows"),
        ("", (), "empty"),
        (b"\xd0\xcf\x11\xe0\0\0\1\2" * 40, (), "xlsx"),
        (b"PK\3\4 cut short", (), "xlsx"),
    ],
)
def test_refusals_name_the_cause(read, text, columns, words):
    with pytest.raises(ValueError, match=words):
        read(text, *columns)


def test_size_limit_and_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at"):
        cu.read_table(tmp_path / "big.csv")
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(201_000_000)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        cu.read_table(tmp_path / "big.csv")


def test_workbook_with_a_cover_sheet_and_numbers_typed_as_text(tmp_path):
    day = datetime.date(2024, 1, 5)
    table = pd.DataFrame({"day": [day] * 3, "x": [1.234, "2,5", 4], "y": [1, 2, 3]})
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame(["Read me"]).to_excel(book, sheet_name="cover", header=False, index=False)
        table.to_excel(book, sheet_name="data", startrow=2, startcol=1, index=False)
    data = cu.read_table(tmp_path / "book.xlsx", 1, 2)
    assert data.x.tolist() == [1.234, 2.5, 4] and 'sheet "data"' in data.notes[0]
    with pytest.raises(ValueError, match="dates"):
        cu.read_table(tmp_path / "book.xlsx", "day", "y")


def test_dataframe():
    x, y = pd.array([1, None, 3, 4], dtype="Int64"), ["$2", "$3", "$5", np.nan]
    data = cu.read_table(pd.DataFrame({"x": x, "y": y}, index=list("abcd")))
    assert (data.x.tolist(), data.y.tolist()) == ([1, 3], [2, 5])
    assert "row b" in data.notes[0] and "row d" in data.notes[1]
