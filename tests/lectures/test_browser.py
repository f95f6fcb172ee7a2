"""The real thing: the launcher, JupyterLab and Chromium, on a 1366 × 768 screen."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from course_utils.launcher.copies import WIDGET_VIEW
from tests.lab import PANEL, SCREEN, needs_chromium

pytestmark = needs_chromium
expect.set_options(timeout=20_000)
ACTIVE = f"{PANEL}.content.activeCellIndex"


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
    intercept, slope = map(
        float, (box.input_value() for box in explorer.get_by_role("textbox").all())
    )
    assert slope > 30
    expect(caption).to_have_text(f"h(x) = {intercept:g} + {slope:g}·x")

    lab.command("docmanager:save")
    saved = nbformat.read(home / "my-course/01_hypothesis.ipynb", as_version=4)
    outputs = str([cell.get("outputs") for cell in saved.cells])
    assert "bring it to life" in outputs and WIDGET_VIEW not in outputs


def test_hands(lab):
    lab.open("06_learning_rate.ipynb")
    lab.run_all()
    explorer = lab.explorer(1)
    caption, box = explorer.locator(".linreg-caption"), explorer.get_by_role("textbox", name="α")
    for typed, used in [("0.45", "0.45"), ("0,123", "0.123"), ("oops", "0.123")]:
        box.press("ControlOrMeta+a")
        lab.page.keyboard.type(typed)
        box.press("Enter")
        lab.page.wait_for_timeout(300)
        expect(caption).to_contain_text(f"α = {used} ")
        expect(box).to_have_value(used)

    lab.drag(explorer.locator(".linreg-zone").first, (0.5, 0.5), (0.8, 0.2))
    here, counts = lab.page.evaluate(ACTIVE), [cell.get("execution_count") for cell in lab.cells()]
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function(f"{ACTIVE} === {here + 1}")
    assert counts == [cell.get("execution_count") for cell in lab.cells()]


def test_the_player_and_waking_up(lab):
    lab.open("11_beyond_batch.ipynb")
    lab.run_all()
    explorer = lab.explorer()
    step, press = explorer.get_by_role("textbox", name="step"), explorer.get_by_role
    for button, value in [("Back", "0"), ("Step", "1"), ("Step", "2"), ("Back", "1")]:
        press("button", name=button).click()
        expect(step).to_have_value(value)
    press("button", name="Play").click()
    expect(step).to_have_value(re.compile(r"[5-9]|\d\d"))
    press("button", name="Rewind").click()
    lab.page.wait_for_timeout(600)
    expect(explorer.locator(".linreg-caption")).to_contain_text("step 0:")

    lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    expect(explorer.get_by_text("choose Run ▸ Run All Cells")).to_be_visible()
    expect(step).to_be_hidden()
    lab.run_all()
    expect(lab.explorer().get_by_text("choose Run ▸ Run All Cells")).to_be_hidden()


@pytest.mark.parametrize(("width", "least_scale"), [(1024, 0.8), (683, 0.75), (390, 0.42)])
def test_small_screens(lab, width, least_scale):
    lab.open("04_contour_and_surface.ipynb")
    lab.page.set_viewport_size({"width": width, "height": 768})
    lab.page.evaluate("jupyterapp.shell.collapseLeft()" if width < 1000 else "0")
    lab.run_all()
    try:
        explorer = lab.explorer()
        for control in explorer.locator("input").all():
            box = control.bounding_box()
            assert box["x"] + box["width"] < width
            assert box["width"] >= 120 or control.get_attribute("type") == "text"
        caption = explorer.locator(".linreg-caption")
        assert caption.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 13
        assert explorer.locator("img").first.bounding_box()["width"] / 900 >= least_scale
        before, contours = caption.inner_text(), explorer.locator(".linreg-tile").nth(1)
        contours.scroll_into_view_if_needed()
        lab.drag(contours, (0.5, 0.4), (0.7, 0.3))
        expect(caption).not_to_have_text(before)
    finally:
        lab.page.set_viewport_size(SCREEN)


def test_a_second_finger_does_not_take_over(lab):
    explorer, touch = lab.explorer(), lab.page.context.new_cdp_session(lab.page)
    box = explorer.locator(".linreg-zone").nth(1).bounding_box()
    first = {"id": 1, "x": box["x"] + 0.3 * box["width"], "y": box["y"] + 0.3 * box["height"]}
    second = {"id": 2, "x": first["x"] + 60, "y": first["y"] + 40}

    def caption_after(kind, *fingers):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        lab.page.wait_for_timeout(400)
        return explorer.locator(".linreg-caption").inner_text()

    held = caption_after("touchStart", first)
    assert caption_after("touchStart", first, second) == held
    assert caption_after("touchMove", first, second | {"x": second["x"] + 30}) == held
    assert caption_after("touchMove", first | {"x": first["x"] + 30}, second) != held
    caption_after("touchEnd")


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
