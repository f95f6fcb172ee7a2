"""The real thing: the launcher, JupyterLab and Chromium, on a 1366 × 768 screen."""

import os

import nbformat
import pytest
from playwright.sync_api import expect

from course_utils.launcher.copies import WIDGET_VIEW
from tests.lab import CHROMIUM, PANEL, Lab, browser_page, server

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"),
    reason="no Chromium on PATH; install it, or set CHROMIUM to its path",
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def lab(home):
    with server(home) as address, browser_page() as page:
        yield Lab(page, address)


def test_a_drag_changes_the_numbers_and_the_picture(lab, home):
    assert lab.page.evaluate(f"{PANEL}.context.path") == "01_hypothesis.ipynb"
    lab.run_all()
    explorer = lab.explorer()
    caption, stage = explorer.locator(".linreg-caption"), explorer.locator(".linreg-stage")
    expect(caption).to_contain_text("+ 0·x")
    before = stage.screenshot()
    lab.drag(explorer.locator(".linreg-zone"), (0.85, 0.5), (0.85, 0.2))
    expect(caption).not_to_contain_text("+ 0·x")
    lab.page.wait_for_timeout(1000)
    assert stage.screenshot() != before
    intercept, slope = map(float, explorer.locator(".widget-readout").all_inner_texts())
    assert slope > 30
    expect(caption).to_have_text(f"h(x) = {intercept:g} + {slope:g}·x")

    lab.command("docmanager:save")
    saved = nbformat.read(home / "my-course/01_hypothesis.ipynb", as_version=4)
    outputs = str([cell.get("outputs") for cell in saved.cells])
    assert "bring it to life" in outputs and WIDGET_VIEW not in outputs


def test_a_bad_upload_and_then_a_good_one(lab, tmp_path):
    lab.open("12_your_own_data.ipynb")
    lab.run_all()
    lab.explorer()
    for content, shown in [
        ("only words", "No rows of numbers"),
        ("a,b,c\n" + f"1,2,{'c' * 4000}\n" * 3000, "3,000 rows"),  # past Jupyter's 10 MB
        ("$a$;<i>b</i>\n1,5;2\n2,5;5\n", "2 rows: predict <i>b</i> from $a$."),
    ]:
        (tmp_path / "table.csv").write_text(content)
        with lab.page.expect_file_chooser() as chooser:
            lab.page.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / "table.csv")
        expect(lab.page.locator(".widget-html-content")).to_contain_text(shown)


def test_a_walk_through_the_slides(lab, home):
    lab.open("05_gradient_descent.ipynb")
    lab.run_all()
    cells = nbformat.read(home / "my-course/05_gradient_descent.ipynb", as_version=4).cells
    explorers = predictions = formulas = 0
    for shown, cell in zip(lab.present(), cells, strict=True):
        if "**Predict.**" in cell.source:
            predictions += 1
            expect(shown.last).to_contain_text("Predict.")  # so its answer is still hidden
        if "$$" in cell.source:
            formulas += 1
            expect(shown.locator("mjx-container[display]").first).to_be_visible()
        if "cu.explore." in cell.source:
            explorers += 1
            explorer = shown.locator(".linreg-explorer")
            explorer.locator(".noUi-handle").first.focus()
            for step in (1, 2):
                lab.page.keyboard.press("ArrowRight")
                expect(explorer.locator(".linreg-caption")).to_contain_text(f"step {step} ")
            expect(shown.first).to_be_in_viewport(ratio=0.99)
            expect(explorer).to_be_in_viewport(ratio=0.99)
            explorer.locator(".linreg-caption").click()  # gives the keys back to the slides
    assert explorers and predictions and formulas
