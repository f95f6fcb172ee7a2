"""The Chinese edition: it runs, prints the English numbers, and leaves no English or box behind."""

import csv
import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import course_utils as cu
from course_teaching import handouts, marks
from course_utils.launcher import main
from course_utils.launcher.copies import lectures
from tests.lab import LAUNCHER, Lab, browser_page, needs_chromium, server

ENGLISH = re.compile(r"\b[A-Za-z][a-z]+ [a-z]{2,} [a-z]{2,}\b")
NUMBER = re.compile(r"-?\d[\d.,]*\d|\d")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    cu.language("en")


def printed(cell):
    assert not [o for o in cell.outputs if o.get("name") == "stderr"]  # a missing letter warns
    return "".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)


@pytest.mark.parametrize("path", lectures(), ids=lambda path: path.stem)
def test_a_lecture_runs_and_prints_the_same_numbers(path, capfd):
    cu.language("zh")
    both = zip(handouts.with_outputs(path), nbformat.read(path, 4).cells, strict=True)
    assert capfd.readouterr().err == ""  # the kernel's log stays off the teacher's terminal
    for chinese, english in both:
        if chinese.cell_type == "code":
            ours, theirs = printed(chinese), printed(english)
            assert sorted(NUMBER.findall(ours)) == sorted(NUMBER.findall(theirs)), chinese.source
            assert not ENGLISH.search(ours) or "Expected 2D array" in ours
        else:
            prose = re.sub(
                r"(?s)<(code|pre).*?</\1>|<img.*?>", "", handouts.markdown(chinese.source)
            )
            assert "*" not in prose  # bold beside Chinese punctuation may fail to render


def test_identifiers_stay_english_and_the_switch_goes_back():
    cu.language("zh")
    explorer, feedback = cu.explore.descent(cu.load("houses")), cu.check("cost_by_hand", 3.5)
    assert explorer.controls["start θ₀"].description != "start θ₀"
    assert feedback.mistake == "missing-half" and not ENGLISH.search(feedback.message)
    with pytest.raises(ValueError, match="en, zh|en、zh"):
        cu.language("chinese")
    cu.language("en")
    assert "twice what it should be" in cu.check("cost_by_hand", 3.5).message


def test_figures_need_no_font_of_the_system(tmp_path):
    code = """
import course_utils as cu
from matplotlib.font_manager import fontManager
fontManager.ttflist = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
cu.language("zh")
cu.explore.landscape(cu.load("houses")).save("saved.png")
"""
    subprocess.run(
        [sys.executable, "-W", "error::UserWarning", "-c", code], cwd=tmp_path, check=True
    )


def test_english_loads_no_catalog():
    code = "import sys, course_utils as cu; cu.plots.fit(cu.load('cars')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert not re.search(r"babel|noto_cjk|text\.po", loaded)


@pytest.mark.parametrize(("first", "other"), [("zh", "en"), ("en", "zh")])
def test_a_folder_keeps_its_language(tmp_path, first, other):
    main([str(tmp_path), "--copy-only", "--language", first])
    (lost := tmp_path / "02_cost.ipynb").unlink()
    with pytest.raises(SystemExit, match=first):
        main([str(tmp_path), "--copy-only", "--language", other])
    assert not lost.exists()
    main([str(tmp_path), "--copy-only"])
    assert ('cu.language("zh")' in nbformat.read(lost, 4).cells[1].source) == (first == "zh")


@pytest.mark.parametrize(
    ("language", "words"), [("zh", "[\u4e00-\u9fff]{6}"), ("en", "twice what")]
)
def test_feedback_is_in_the_teachers_language(tmp_path, monkeypatch, language, words):
    monkeypatch.chdir(tmp_path)
    main(["work/小明", "--copy-only", "--language", "zh"])
    path = tmp_path / "work/小明/02_cost.ipynb"
    path.write_bytes(path.read_bytes().replace(b"cost_by_hand = ...", b"cost_by_hand = 3.5"))
    marks.main(["work", "--language", language])
    with open("marks/marks.csv", encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [["student", "cost", "cost_by_hand"], ["小明", "0", "0"]]
    page = (tmp_path / "marks/feedback/小明.html").read_text("utf-8")
    assert re.search(f"✗[^<]*{words}", page) and f'lang="{language}"' in page


@needs_chromium
def test_menus_and_a_font_in_a_browser_that_has_none(tmp_path, monkeypatch):
    only_latin = tmp_path / "fonts.conf"
    only_latin.write_text("<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(only_latin))
    with server(tmp_path, [*LAUNCHER, "--language", "zh"]) as address, browser_page() as page:
        Lab(page, address)
        expect(page.locator("#jp-MainMenu")).to_contain_text("运行")
        expect(page.locator(".linreg-slides-button")).to_contain_text("幻灯片")
        loaded = (
            "[...document.fonts].some((f) => /Chinese/.test(f.family) && f.status === 'loaded')"
        )
        page.wait_for_function(loaded)
