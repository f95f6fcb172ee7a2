"""One small table, saved in the ways that people save it."""

import datetime
import re
from io import BytesIO

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st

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
    "statistics": "town,"
    + written(end="\nx,").removesuffix("x,")
    + "Max,15300,1200000\nStd Dev,6872.6,599991.4",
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
        ("7,20,5\n31,9,8\n", (), "x= and y="),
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


@pytest.mark.parametrize(
    "text",
    [
        "# Gauge 12, 2001 to 2004\n#\n#  decimal  level\n#  date\n" + written("   ", header=()),
        "% made by logger 7\n" + written(end="\n# checked, 5\n"),
        "area\tprice\n" + "".join(f"{i + 1}\t{X[i]}\t{Y[i]}\n" for i in range(4)),
        written(header=("area,price\n(m2)", "(k)")),
        written(header=("area,price\n(1)", "(2)")),
        written(header=("area,price\n1000年", "1001年")),
        written(spell="{}[3]".format),
        written(spell="{}*".format),
        written(end="\n").replace("980.25,1200000.0", "980.25,1200000.0" + "," * 3000 + "7"),
        written() + "\n" * 30 + "5,6\n",
    ],
)
def test_what_lacks_the_shape_of_data_is_passed_over(read, text):
    data = read(text, *((-2, -1) if "\t" in text else (0, 1)))
    assert (data.x.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    "header", ["town,2021,2020", "town,2010,2015", "town,1时,2时", ",0,1", "town,a,b\n,2020,2020"]
)
def test_a_header_of_numbers_is_no_example(read, header):
    assert read(f"{header}\n#1 Fan,7,20\nOak,31,9\nAsh,12,45\n", 1, 2).x.tolist() == [7, 31, 12]


def test_a_first_row_that_counts_may_be_data(read):
    assert read("x,y\n1,2\n4,3\n9,7\n").m == read("1,2\n4,3\n9,7\n").m == 3
    assert read("street,built,area\nElm,2001,2005\nOak,1987,950\nAsh,1960,1400\n").m == 3


def test_names_and_remarks_in_spaced_columns(read):
    text = "city a b\nRome 1 2\nNew York 3 4\nOslo 5 6* provisional\nBern 7 9\nLima 2 1\n"
    assert read(text, "a", "b").y.tolist() == [2, 4, 6, 9, 1]
    assert read("a b c\n1 2 3\n4   6\n7 8 9\n5 5 5\n", "a", "c").y.tolist() == [3, 6, 9, 5]


@pytest.mark.parametrize(
    ("cell", "settled", "y"),
    [
        ("14 e", {"flags": ["e"]}, [3, 14, 9]),
        ("<5", {"flags": ["<"]}, [3, 5, 9]),
        ("<5", {"missing": ["<5"]}, [3, 9]),
    ],
)
def test_a_flag_is_asked_about(read, cell, settled, y):
    text = f"x,y\n1,3\n2,{cell}\n4,9\n"
    ((name, value),) = settled.items()
    with pytest.raises(ValueError, match=re.escape(f"{name}={value}")):
        read(text)
    assert read(text, **settled).y.tolist() == y


def test_money(read):
    assert read("x,y\n1, $-  \n2,$4.50\n").y.tolist() == [0, 4.5]
    assert read('x,y\n1,"₹1,20,000"\n2,₹900\n').y.tolist() == [120000, 900]
    for text in (
        "x,y\n1,$120.000\n2,$135.500\n",
        "x;y\n1;$4,000\n2;$7,500\n",
        "x\ty\n1\t950\n2\t1.200",
    ):
        with pytest.raises(ValueError, match="decimals or thousands"):
            read(text)


def test_an_encoding_that_cannot_be_told_is_named(read):
    content = written(";", header=("площадь", "цена")).encode("cp1251")
    with pytest.raises(ValueError, match="was read as .* encoding="):
        read(content, "площадь", "цена")
    assert read(content, "площадь", "цена", encoding="cp1251").x.tolist() == X
    assert read("m²;€\n1;2 €\n2;5 €", "m²", "€").y.tolist() == [2, 5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("".join(f"{k} {k * k} 7 1.5\n {k + 9} 3\n" for k in range(6)), "wrapped over 2 lines"),
        ("year,2001,2002,2003\na,5,7,8\nb,3,1,9\n", "sideways"),
        ("\n<!doctype html>\n<td>1</td> <td>2</td>", "web page"),
        (",".join(["1"] * 20_000) + "\n", "limit is 16,384"),
    ],
    ids=["wrapped", "sideways", "html", "wide"],
)
def test_what_is_no_table_is_named(read, text, words):
    with pytest.raises(ValueError, match=words):
        read(text, "a", "b")


def test_hidden_sheets_and_stray_cells_do_not_matter(tmp_path):
    book = openpyxl.Workbook()
    book.active.sheet_state, shown = "hidden", book.create_sheet("shown")
    for sheet, y in [(book.worksheets[0], 0), (shown, 7)]:
        for row in [["a", "b"], [1, y], [3, 2 * y + 1]]:
            sheet.append(row)
    shown["XFD9"], book.active = "note", 1
    book.save(tmp_path / "book.xlsx")
    assert cu.read_table(tmp_path / "book.xlsx").y.tolist() == [7, 15]


def test_columns_that_were_not_chosen_may_hold_anything(read):
    frame = pd.DataFrame({"a": [1, 2], "b": [2, 5], "day": pd.date_range("2020", periods=2)})
    frame = frame.assign(kind=pd.Categorical(["x", "y"]), tags=[[1, 2], {}])
    assert cu.read_table(frame, "a", "b").y.tolist() == [2, 5]
    assert read("a,b,a,c\n1,2,u,5k\n3,7,v,-999\n4,8,w,<2", "a", "b").x.tolist() == [1, 3, 4]


CELLS = [
    "1",
    "2",
    "0",
    "-7",
    "2.5",
    "1,200",
    "1.200",
    "2020",
    "(3)",
    "4 kg",
    "5*",
    "$ -",
    "<5",
    "1e999",
]
CELLS += ["a", "b", "", "", "n/a", "#", "# c", '"', "%", " ", "٣", "2020-01-05"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=7), st.sampled_from(",; \t"))
def test_any_text_is_read_or_refused_in_our_own_words(rows, separator):
    content = BytesIO("\n".join(map(separator.join, rows)).encode())
    try:
        assert np.isfinite(cu.read_table(content, 0, 1).x).all()
    except ValueError as error:
        assert re.fullmatch(r"\S.* [A-Z].*\.", str(error), re.DOTALL)  # a cause, and a cure


def test_lists_in_another_column_do_not_settle_the_decimal_mark(read):
    with pytest.raises(ValueError, match="decimals or thousands"):
        read('a,b,rooms\n1.204,5,"1,2"\n2.750,7,"3,4"\n', "a", "b")


def test_a_header_of_years_may_come_again_on_each_page(read):
    page = "town,2020,2021\nElm,7,20\nOak,31,9\n"
    assert read(page + page, "2020", "2021").x.tolist() == [7, 31, 7, 31]


CARS = pd.DataFrame({"size": [1500, 2000, 3500, 4000, 2500, 1800], "driver's side": list("fr4fr4")})
CARS["mpg"] = 40 - CARS["size"] / 250 + CARS["driver's side"].map({"4": 0, "f": 5, "r": 2})


@pytest.mark.parametrize(
    "save",
    [
        lambda path: CARS.to_csv(path, index=False),
        lambda path: CARS.map(lambda v: v if isinstance(v, str) else european(v)).to_csv(
            path, sep=";", index=False, encoding="utf-16"
        ),
        lambda path: CARS.to_excel(path, sheet_name="cars", index=False),
        None,
    ],
    ids=["csv", "semicolons", "xlsx", "DataFrame"],
)
def test_the_recipe_for_a_column_of_text_works(save, tmp_path):
    path = tmp_path / "cars.xlsx"
    if save:
        save(path)
    with pytest.raises(ValueError, match="one-hot columns, as lecture 13") as refusal:
        cu.read_table(path if save else CARS, ["size", "driver's side"], "mpg")
    recipe, new = re.search(r"(pd.get_dummies.*\)), .* such as (.*)\.", str(refusal.value)).groups()
    table = eval(recipe, {"pd": pd, "path": path, "your_table": CARS})
    data = cu.read_table(table, ["size", "driver's side_f", eval(new)], "mpg")
    assert cu.normal_equation(data) == pytest.approx([40, -1 / 250, 5, 2])


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ('"a","b"\n"r1",7,20\n"r2",31,9\n', "a", "b"),  # R's row labels have no name
        ("a;b\nr1;7;20\nr2;31;9\n", "a", "b"),
        ("a;b\n7;20;\n31;9;\n", "a", "b"),
        ("a,b,\n7,20,5\n31,9,8\n", "a", "b"),
        ("7;20;a;b;c;d;e;f;1,5,2\n31;9;a;b;c;d;e;f;2,5,7\n", 0, 1),
        ("# Survey 3\n# a,b\n7,20\n31,9\n", "a", "b"),
        ("#a,b\n7,20\n31,9\n", "a", "b"),
        ("id,a,b\n1,7,20\n#2,8,8\n3,31,9\n", "a", "b"),  # a row that was struck out
        ("rank,a,b\n#1,7,20\n#2,31,9\n", "a", "b"),
        ("floor area  sale price\n7 20\n31 9\n", "floor area", "sale price"),
        ("a,b\n2020,2021\n7,20\n31,9\n", "a", "b"),
        ("2020,2021\n7,20\n31,9\n", 0, 1),
        ("1990,2005\n7,20\n31,9\n", "1990", "2005"),
        ("1,2,3,4\n7,20,3,44\n31,9,15,8\n", 0, 1),
        ("Data: b a\n20 7\n9 31\n", "a", "b"),  # as NIST writes it
        ("Year,2020\n\ntown,2019,2020\nElm,7,20\nOak,31,9\n", 1, "2020"),
        ("a,b,a\n7,20,7\n31,9,31\n", "a", "b"),
        ("a,b\n$7,20\n31,9\n", "a", "b"),
        ("town,a,b\nElm,7,20\nOak,31,9\ntown,c,d\nElm,2,5\n", "a", "b"),  # a second table
        ("a,b\n7,20\nshut,closed\n31,9\n", "a", "b"),
        ("a,b\n7,20\n\nshut,shut\n31,9\n", "a", "b"),
        ("a,b\n7,20\n31,9\nSource: census 2020\n", "a", "b"),
        ("a b\nr1  7  20\nr2  31  9\n", "a", "b"),
        ('7.0   20.0   3\t"ford torino"\n31.0   9.0   4\t"vw pickup"\n', 0, 1),
        ("a,b,tags\n7,20,new;red\n31,9,old;blue\n", "a", "b"),
        ("Sales\nby town\nfrom the hall\nnot revised\na;b\n7;20\n31;9\n", "a", "b"),
        ("2024,12\nSales by town,\na,b\n7,20\n31,9\n", 0, 1),
        ("a,b\n7,20\n31,9\n,,checked by Ann\n", 0, -1),
        ("a,b\n5,\n\nlow,high\n7,20\n31,9\n", "a", "b"),  # no table has ended yet
    ],
)
def test_two_examples_are_found_in_an_awkward_layout(read, text, x, y):
    data = read(text, x, y)
    assert (data.x.tolist(), data.y.tolist()) == ([7, 31], [20, 9])


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("0,0,0\n15,20,31\n22,47,50\n", [0, 15, 22]),
        ("2001,2002\n2005,2006\n2003,2004\n", [2001, 2005, 2003]),
        ("1950,1987\n1961,2004\n1920,1999\n", [1950, 1961, 1920]),
        ("a,b\n2001,2002\n1961,2004\n1920,1999\n", [2001, 1961, 1920]),
        ("2020,2021\n1950,7\n31,9\n", [1950, 31]),
        ("1950,1987,1961\n1961,2004,1990\n1920,1999,1925\n", [1950, 1961, 1920]),
        ("x y\n12 345,6\n47 120,5\n", [12, 47]),  # not 12 345 and 6
        ("a  b  c\n1  2\n4  7\n9  5  3\n", [1, 4, 9]),
        ("x;y;z\n1.204;5;0,5\n2.750;7;1,5\n", [1204, 2750]),
        ("x;y\n1,204;5\n0,750;7\n", [1.204, 0.75]),
        ("7;20\n31;9;5\n4;6;8\n", [7, 31, 4]),
        ("a,b,marks\n7,20,3;4;5\n31,9,2;6;8;1\n4,6,1;2;3;4;5\n", [7, 31, 4]),
        ("a b\n7 20\n31 9\n1 250 6\n4 8\n", [7, 31, 4]),  # 1 250 and 6, or 1 and 250?
        ("a,b,c\n1,2,\n7,20,5\n31,9,8\n", [1, 7, 31]),
        ("a,b,note\n1,2,first\n7,20,\n31,9,\n", [1, 7, 31]),
        ("1850,1990\n1420,1510\n2300,2480\n", [1850, 1420, 2300]),  # areas, and no years
    ],
)
def test_the_other_cells_show_what_a_row_means(read, text, x):
    assert read(text, 0, 1).x.tolist() == x


@pytest.mark.parametrize("units", ["(cm),(kg)", "cm,kg"])
def test_units_are_neither_names_nor_a_row_left_out(read, units):
    data = read(f"span,mass\n{units}\n7,20\n31,9\n")
    assert data.y_name == "mass" and not data.notes


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("0,1\n17,20\n31,19\n", {}, "header=1, or header=0"),
        ("town,1,2,3\nRome,6,87,14\nOslo,21,82,73\n", {}, "header=1, or header=0"),
        ("a;b\n1,5;2\n2,5;7\n", {"decimal": "."}, "no number if decimal"),
    ],
)
def test_doubt_about_the_header_or_the_mark_is_named(read, text, options, words):
    with pytest.raises(ValueError, match=words):
        read(text, **options)


def test_a_position_that_is_also_a_name_is_pointed_out(read):
    data = read("town,2,1\nElm,7,20\nOak,31,9\n", 1, 2, header=1)
    assert data.x.tolist() == [7, 31] and "taken as a position" in data.notes[-1]


def test_a_cell_more_than_the_header_is_no_row_label_if_some_rows_lack_it(read):
    assert read("a;b\n7;20;5\n31;9;8\n4;6\n", "a", "b").x.tolist() == [7, 31, 4]


def test_regular_gaps_are_no_wrapped_records(read):
    rows = "".join(f"{k * k + 3},{40 - k},{'' if k % 2 else k + 5}\n" for k in range(8))
    assert read(f"a,b,c\n{rows}", "a", "b").y.tolist() == [40 - k for k in range(8)]


def test_only_the_last_comment_can_be_the_header(read):
    data = read("# Gauge 12\n# not checked\n# depth and flow\n7 20\n31 9\n")
    assert data.y_name == "column 1" and data.y.tolist() == [20, 9]


def test_a_percentage_typed_as_text_among_fractions_is_refused():
    with pytest.raises(ValueError, match="'5%'.*one unit"):
        cu.read_table(pd.DataFrame({"a": [0.07, "5%", 0.02], "b": [1, 2, 4]}))


def test_a_named_index_is_a_column():
    frame = pd.DataFrame({"year": [2001, 2004], "sales": [7, 31]}).set_index("year")
    assert cu.read_table(frame, "year", "sales").x.tolist() == [2001, 2004]


def test_the_sheet_with_the_wanted_names_is_read(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"c": [1, 2], "d": [3, 5]}).to_excel(book, sheet_name="other")
        pd.DataFrame({"a": [7, 31], "b": [20, 9]}).to_excel(book, sheet_name="data")
    assert cu.read_table(tmp_path / "book.xlsx", "a", "b").x.tolist() == [7, 31]
