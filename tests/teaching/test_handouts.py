"""linreg-handouts: what the pages hold, on screen and on paper."""

import re
import shutil
import subprocess
from html import unescape

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import sync_playwright

from course_teaching.handouts import main, without_answers
from course_utils.launcher.copies import lectures
from tests.lab import CHROMIUM, needs_chromium


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    main([str(folder)])
    return folder


def test_a_students_version_has_hints_and_no_answers(full, tmp_path):
    shutil.copytree(full, tmp_path, dirs_exist_ok=True)
    main([str(tmp_path), "--no-solutions"])
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in full.iterdir()}
    for lecture in lectures():
        ours, theirs = ((f / f"{lecture.stem}.html").read_text("utf-8") for f in (full, tmp_path))
        for answer in ["<summary>What happened", "<summary>Solution"]:
            assert answer in ours and answer not in theirs
        for kept in ["Predict.", "<summary>Hint"]:
            assert theirs.count(kept) == ours.count(kept) > 0
    cost, convergence = (unescape(next(tmp_path.glob(f"0{n}*")).read_text("utf-8")) for n in "27")
    assert "absolute: 4 against 4" not in cost and "total so far = 4" in cost
    clinic = convergence.partition("All four runs")[2].partition("second opinion")[0]
    assert "<img" in clinic


def test_answers_are_found_by_structure_in_any_language():
    def code(source, shown):
        return new_code_cell(source, outputs=[new_output("stream", text=shown)])

    cells = [
        code("cu.plots.fit(a)", "before"),
        new_markdown_cell("正文\n\n> **预测。** 哪条线更好？"),
        code("cu.plots.fit(b)", "the question's figure"),
        code("cu.explore.line(b)", "SECRET"),
        code("cu.plots.fit(c)", "SECRET"),
        new_markdown_cell("<details><summary>结果</summary>\n\nSECRET\n\n</details>\n\n> 再问"),
        code("print(d)", "SECRET"),
        new_markdown_cell("<details><summary>结果</summary>SECRET</details>"),
        code("print(e)", "after"),
        new_markdown_cell("<details><summary>提示</summary>a hint</details>"),
        new_markdown_cell("SECRET", metadata={"tags": ["solution"]}),
    ]
    left = str(without_answers(cells))
    assert "SECRET" not in left
    assert all(text in left for text in ["before", "question's figure", "再问", "after", "a hint"])


def test_other_files_are_never_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my home page")
    main([str(tmp_path)])
    assert (tmp_path / "index.html").read_text() == "my home page"
    assert f"begin at {tmp_path / 'index-new.html'}" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="Name a folder"):
        main([str(tmp_path / "index.html")])


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page()


@needs_chromium
def test_the_pages_need_nothing_else_and_nothing_is_cut_off_on_paper(full, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((full / "index.html").as_uri())
    links = page.locator("a").evaluate_all("links => links.map(a => a.href)")
    assert links == [(full / f"{lecture.stem}.html").as_uri() for lecture in lectures()]
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 670, "height": 1000})  # A4, less its margins
    for link in links:
        page.goto(link)
        assert not re.search(r"\$\$|\\theta|bring it to life", page.inner_text("body")), link
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), link
        too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
        assert page.locator("html, pre, table, .output").evaluate_all(too_wide) == [], link
    assert asked == [(full / "index.html").as_uri(), *links]


@needs_chromium
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
def test_the_print_holds_the_folded_text_and_all_the_code(full, page, tmp_path):
    lecture = lectures()[1]
    page.goto((full / f"{lecture.stem}.html").as_uri())
    assert "It is a tie" not in page.inner_text("body")
    page.pdf(path=tmp_path / "print.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-raw", tmp_path / "print.pdf", "-"], text=True)
    assert "It is a tie" in text and "np.sum(errors**2)" in text
    for cell in nbformat.read(lecture, as_version=4).cells:
        if cell.cell_type == "code":
            assert "".join(cell.source.split()) in "".join(text.split())
