"""Lecture 12's picker: whatever a file needs can be set by hand, and uploads are kept."""

import inspect
from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest

import course_utils as cu

CLEAN = "a,b\n1,2\n4,3\n9,7\n"
READINGS = "a,b\n" + "".join(f"{k},{12 + k % 5}.5\n" for k in range(20, 28))
TOWNS = "town,a,b\nElm,123,2310.5\nOak,457,5127.25\nAsh,289,3348\nYew,562,6471.75\nFir,348,4109.5\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    return tmp_path / "course"


@pytest.fixture
def picker(folder):
    return cu.explore.table(cu.sample_path("houses"), ["area_sqft", "age_years"], "price_usd")


def upload(picker, content, name="t.csv"):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    picker.upload.set_state({"value": [file | {"content": memoryview(content)}]})


def click(picker, label):
    (button,) = (it for it in picker.suggestions.children if it.description == label)
    button.click()


def test_a_bad_upload_shows_its_message_and_the_next_one_works(picker):
    upload(picker, b"just some words")
    assert "No rows of numbers" in picker.preview.value
    with pytest.raises(ValueError, match="not ready"):
        _ = picker.data
    upload(picker, b"name;<b>a;b;c\nu;1,5;2;7\nv;2,5;4;8\nw;3,5;9;6")
    assert picker.data.x.tolist() == [1.5, 2.5, 3.5] and picker.data.y.tolist() == [7, 8, 6]
    assert "<b>" not in picker.preview.value
    picker.x.value = (0,)
    assert "holds text" in picker.preview.value and not picker.suggestions.children
    picker.x.value = (1, 2)
    assert picker.data.x_names == ("<b>a", "b")


def test_every_argument_of_read_table_has_a_control(picker):
    assert {"path", "x", "y", *picker.settings} == set(inspect.signature(cu.read_table).parameters)
    assert picker.file.value.startswith("houses.csv") and not picker.suggestions.children


@pytest.mark.parametrize(
    ("text", "clicks", "last_rows"),
    [
        ("a;b\n5;1.204\n7;2.750\n", ['decimal=","'], [1204, 2750]),
        ("a;b\n5;1.204\n7;2.750\n", ['decimal="."'], [1.204, 2.75]),
        (READINGS + "28,-999\n", ["missing=[-999]"], [13.5, 14.5]),
        (READINGS + "28,-999\n", ["missing=[]"], [14.5, -999]),
        (READINGS + "28,0\n29,0\n30,0\n0,13.5\n", ["missing={'b': [0]}"], [14.5, 13.5]),
        (CLEAN + "5,<5\n6,>90\n", ["missing=['<5']", "missing=['>90']"], [3, 7]),
        (CLEAN + "5,<5\n6,[a]8\n", ["flags=['<']", "flags=['[a]']"], [5, 8]),
        (TOWNS + "All,1850,22000\n", ["summaries=[7]"], [6471.75, 4109.5]),
        (TOWNS + "All,1850,22000\n", ["summaries=[]"], [4109.5, 22000]),
        ("0,1\n20,30\n45,70\n", ["header=0"], [1, 30, 70]),
    ],
)
def test_what_a_refusal_suggests_is_a_click_away(picker, text, clicks, last_rows):
    upload(picker, text)
    for label in clicks:
        assert 'role="alert"' in picker.preview.value
        click(picker, label)
    assert picker.data.y.tolist()[-len(last_rows) :] == last_rows


@pytest.mark.parametrize(
    ("content", "key", "typed", "expected"),
    [
        ("a:b\n1:2\n4:3\n", "separator", ":", "2 rows: predict b from a."),
        ("a,b\nc,d\n1,2\n4,3\n", "header", "1", "2 rows: predict b from a."),
        ("а;цена\n1;2\n4;3".encode("cp1251"), "encoding", "cp1251", "2 rows: predict цена from а."),
        (CLEAN, "missing", "2, 3", "1 row: predict b from a."),
        (CLEAN + "5,6 e\n6,8 p\n", "flags", "e, p", "5 rows: predict b from a."),
        (CLEAN, "summaries", "4", "2 rows: predict b from a."),
    ],
)
def test_a_setting_is_typed_plainly_and_goes_with_its_file(picker, content, key, typed, expected):
    upload(picker, content)
    assert repr(picker) != expected
    picker.settings[key].value = typed
    assert repr(picker) == expected
    picker.file.index = 0
    assert picker.settings[key].value == "" and picker.data.x_names == ("area_sqft", "age_years")


def test_a_mistyped_setting_is_explained_and_can_be_taken_back(picker):
    picker.settings["header"].value = "top"
    picker.settings["decimal"].value = "."
    assert "header must be the number of a row" in picker.preview.value
    picker.settings["header"].value = ""
    assert picker.data.m == 113


def test_the_sheets_are_offered_even_from_one_without_numbers(picker):
    book = BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, b in [("cover", list("uv")), ("2020", [2, 3]), ("2021", [5, 8])]:
            pd.DataFrame({"a": b[::-1], "b": b}).to_excel(writer, sheet_name=name, index=False)
    upload(picker, book.getvalue(), "book.xlsx")
    assert picker.data.y.tolist() == [2, 3]
    picker.settings["sheet"].label = "cover"
    assert "No rows of numbers" in picker.preview.value
    picker.settings["sheet"].label = "2021"
    assert picker.data.y.tolist() == [5, 8]
    upload(picker, CLEAN)
    assert picker.data.m == 3 and len(picker.settings["sheet"].options) == 1


def test_an_upload_is_kept_once_and_replaces_nothing(picker, folder):
    (folder / "t.csv").write_text("mine")
    for content, name in [(CLEAN, "t (2).csv"), (READINGS, "t (3).csv"), (CLEAN, "t (2).csv")]:
        upload(picker, content)
        assert picker.file.value == name
    kept = {path.name: path.read_text() for path in folder.iterdir()}
    assert kept == {"t.csv": "mine", "t (2).csv": CLEAN, "t (3).csv": READINGS}
    afresh = cu.explore.table()
    assert afresh.data.m == 113
    afresh.file.value = "t (2).csv"
    assert afresh.data.y.tolist() == [2, 3, 7]


def test_an_upload_keeps_a_name_that_a_file_may_have(picker):
    upload(picker, CLEAN, "(2020) a.csv")
    assert picker.file.value == "(2020) a.csv"


def test_the_same_upload_again_brings_its_table_back(picker):
    upload(picker, CLEAN)
    picker.file.index = 0
    upload(picker, CLEAN)
    assert picker.data.m == 3


@pytest.mark.parametrize(
    "name", ["../x", "../x.csv", r"..\x.csv", "a/b.csv", "..", "", ".x.csv", "numpy.py", "房价.CSV"]
)
def test_any_name_gives_a_table_in_the_folder(picker, folder, name):
    upload(picker, CLEAN, name)
    (saved,) = (path for path in folder.parent.rglob("*") if path.is_file())
    assert saved.parent == folder and saved.suffix.lower() in (".csv", ".txt")
    assert saved.name in cu.explore.table().file.options and picker.data.m == 3


def test_an_upload_that_cannot_be_saved_still_works(picker, monkeypatch):
    def full_disk(path, content):
        path.write_text("a,b\n1,2\n")
        raise OSError

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    for content, m in [(CLEAN, 3), (READINGS, 8)]:
        upload(picker, content)
        assert picker.data.m == m and picker.file.value == "t.csv (not saved)"
    assert len(cu.explore.table().file.options) == 1


def test_a_dataframe_and_a_wrong_name_in_the_cell(folder):
    picker = cu.explore.table(pd.DataFrame({"a": [1, 4], "b": [2, 3]}), "c", "b")
    assert "There is no column" in picker.preview.value
    picker.x.value = (0,)
    assert picker.data.x.tolist() == [1, 4]
