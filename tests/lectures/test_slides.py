"""The slides, as someone with a clicker meets them."""

from itertools import pairwise

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from course_utils.launcher.copies import lectures
from tests.lab import PANEL, SCREEN, SHOWN, needs_chromium

pytestmark = needs_chromium
expect.set_options(timeout=20_000)
SLIDE, FRAGMENT = ({"slideshow": {"slide_type": kind}} for kind in ("slide", "fragment"))
LEAST_PROSE, LEAST_CODE = 21, 16.5  # pixels, on a screen 768 high

# What is in view, as the browser has drawn it.
LOOK = """() => {
    const blocks = [...document.querySelector(".linreg-slides > main").children];
    const seen = (node) => node.checkVisibility({visibilityProperty: true, opacityProperty: true});
    const isCut = (node) => getComputedStyle(node).overflow !== "visible"
        && (node.scrollWidth > node.clientWidth + 2 || node.scrollHeight > node.clientHeight + 2);
    return blocks.filter((node) => node.offsetHeight && seen(node)).map((node) => {
        const {left, top, right, bottom, width} = node.getBoundingClientRect();
        const words = node.querySelector("pre, .cm-line, p, li");
        const size = words && parseFloat(getComputedStyle(words).fontSize);
        return {
            index: blocks.indexOf(node), left, top, right, bottom,
            text: node.innerText,
            size: size && size * width / node.offsetWidth,
            isProse: node.matches(".linreg-slides-text:not(:has(pre, table))"),
            isFigure: !!node.querySelector("img"),
            isLive: !!node.querySelector(".linreg-explorer input"),
            isQuestion: !!node.querySelector("blockquote"),
            isFold: !!node.querySelector("details[open]"),
            isCut: [...node.querySelectorAll("pre, table, p, .cm-scroller")].some(isCut),
        };
    });
}"""


@pytest.fixture
def lab(lab):
    yield lab
    leave(lab)
    lab.page.set_viewport_size(SCREEN)


def leave(lab):
    lab.page.keyboard.press("Escape")
    lab.page.wait_for_function("!document.querySelector('.linreg-slides, :fullscreen')")


def settle(lab):
    """Wait until the cells have run, and their figures and formulas are drawn."""
    lab.page.wait_for_function(
        """() => {
            const all = (selector) => [...document.querySelectorAll(`.linreg-slides ${selector}`)];
            return all("footer output")[0]?.textContent
                && !all("footer [role=status]")[0].textContent
                && all(".jp-OutputArea-output").every((output) => output.offsetHeight)
                && all(".linreg-explorer").every((e) => e.matches(":has(img):has(input)"))
                && all("img").every((image) => image.complete)
                && all(".linreg-slides-text").every((text) => !text.textContent.includes("$$"));
        }"""
    )
    sizes = []
    while len(sizes) < 2 or sizes[-1] != sizes[-2]:
        sizes.append(lab.page.evaluate("document.querySelector('.linreg-slides').innerHTML.length"))
        lab.page.wait_for_timeout(150)


def place(lab):
    """The number of the screen in view, and of the last."""
    counter = lab.page.evaluate("document.querySelector('.linreg-slides footer output').value")
    return tuple(map(int, counter.split("/")))


def walk(lab, key):
    """Yields each screen until the key leads no further."""
    number, last = place(lab)
    yield lab.page.evaluate(LOOK)
    while number != (last if key == "PageDown" else 1):
        lab.page.keyboard.press(key)
        previous, (number, last) = number, place(lab)
        assert number != previous, f"{key} did nothing at screen {number}"
        yield lab.page.evaluate(LOOK)


def touch(lab):
    """Work the figure in view, and leave the focus on one of its controls."""
    shown = lab.page.locator(SHOWN)
    caption = shown.locator(".linreg-caption").first
    control = shown.locator("[type=range], [type=checkbox]").first
    before, box = caption.inner_text(), control.bounding_box()
    across = control.evaluate("e => (e.value - e.min < e.max - e.value ? 0.7 : 0.3)")
    lab.page.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
    expect(caption).not_to_have_text(before)


def check(screens, cells, width):
    seen = set()
    for number, screen in enumerate(screens, 1):
        where = f"screen {number} at {width} pixels: {screen[0]['text'][:40]}"
        fresh = [block for block in screen if block["index"] not in seen]
        seen |= {block["index"] for block in screen}
        assert any(block["text"].strip() or block["isFigure"] for block in fresh), where
        assert screen[0]["top"] >= 0 and screen[-1]["bottom"] <= 768 - 30, where
        assert all(above["bottom"] <= below["top"] for above, below in pairwise(screen)), where
        for block in screen:
            assert block["left"] >= 0 and block["right"] <= width and not block["isCut"], where
            if block["size"] and not block["isFigure"]:
                assert block["size"] >= (LEAST_PROSE if block["isProse"] else LEAST_CODE), where
        assert not any(block["isFold"] for block in fresh[1:]), f"a fold came unasked on {where}"

    blocks = {block["index"]: block for screen in screens for block in screen}.values()
    assert sum(b["isFold"] for b in blocks) == sum(c.source.count("<details") for c in cells)
    asked = [pair for pair in pairwise(cells) if "\n> **" in f"\n{pair[0].source}"]
    questions = [block for block in blocks if block["isQuestion"]]
    for question, (_, following) in zip(questions, asked, strict=True):
        vote = next(
            screen for screen in screens if question["index"] in [b["index"] for b in screen]
        )
        if following.cell_type == "code":  # where the options are, if the question has not got them
            assert following.source.splitlines()[-1] in "\n".join(b["text"] for b in vote)


@pytest.mark.parametrize("lecture", lectures(), ids=lambda path: path.stem)
def test_a_clicker_pages_through_the_lecture(lab, lecture):
    cells = nbformat.read(lecture, as_version=4).cells
    lab.open(lecture.name)
    slides = lab.present()
    settle(lab)
    expect(slides.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    screens, is_touched = [], False
    for screen in walk(lab, "PageDown"):
        screens.append(screen)
        if not is_touched and any(block["isLive"] for block in screen):
            touch(lab)
            is_touched = True
    assert is_touched
    assert screens[0][0]["text"] == cells[0].source.splitlines()[0].removeprefix("# ")
    check(screens, cells, 1366)

    leave(lab)
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.page.keyboard.press("F5")
    settle(lab)
    lab.page.keyboard.press("End")
    check(list(walk(lab, "PageUp"))[::-1], cells, 1024)


def present(lab, home, name, *cells):
    notebook = new_notebook(cells=list(cells))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, home / "my-course" / name)
    lab.open(name)
    return lab.present()


def in_view(lab):
    return "\n".join(lab.page.locator(SHOWN).all_inner_texts())


def test_the_page_keys_work_wherever_the_focus_is(lab, home):
    present(
        lab,
        home,
        "focus.ipynb",
        new_code_cell("import course_utils as cu\ncu.explore.hops(cu.Dataset([1, 2], [1, 2]))"),
        new_markdown_cell(
            "<details><summary>Why</summary>\n\nBecause.\n\n</details>", metadata=SLIDE
        ),
        new_markdown_cell("The end", metadata=SLIDE),
    )
    settle(lab)
    shown, press = lab.page.locator(SHOWN), lab.page.keyboard.press
    for control in [".cm-content", ".linreg-zone", "button", "[type=range]", "[type=text]"]:
        shown.locator(control).first.click()
        press("PageDown")
        assert "Because." in in_view(lab), control
        press("PageUp")
        assert place(lab) == (1, 3)

    shown.get_by_role("button", name="Rewind").click()
    shown.get_by_role("slider", name="step").press("ArrowRight")
    expect(shown.get_by_role("textbox", name="step")).to_have_value("1")
    shown.get_by_role("button", name="Step").press("Space")
    expect(shown.get_by_role("textbox", name="step")).to_have_value("2")
    press("ArrowRight")
    shown.get_by_text("Why").click()
    assert "Because." in in_view(lab)
    press("Space")
    assert in_view(lab) == "The end"


def test_a_slow_cell_keeps_its_press_and_an_error_stops_nothing(lab, home):
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)\nprint(6 * 7)"
    present(
        lab,
        home,
        "trouble.ipynb",
        new_markdown_cell("> **猜一猜。** 六乘七?"),
        new_code_cell(wait, metadata=FRAGMENT),
        new_markdown_cell("<details><summary>答案</summary>\n\n四十二\n\n</details>"),
        new_code_cell("import json\njson.loads('{')", metadata=SLIDE),
        new_code_cell("print('still', 'here')", metadata=SLIDE),
    )
    lab.page.keyboard.press("PageDown")
    assert place(lab) == (2, 5) and "四十二" not in in_view(lab)
    (home / "my-course/go").touch()
    settle(lab)
    result, answer, error, after = walk(lab, "PageDown")
    assert result[-1]["text"].strip() == "42" and "四十二" in answer[-1]["text"]
    assert "JSONDecodeError" in error[-1]["text"] and error[-1]["size"] >= LEAST_CODE
    assert after[-1]["text"].strip() == "still here"


def test_a_long_slide_is_split_and_going_back_undoes_each_press(lab, home):
    paragraphs = [f"Paragraph {number}." for number in range(40)]
    present(lab, home, "long.ipynb", new_markdown_cell("\n\n".join(paragraphs)))
    forward = list(walk(lab, "PageDown"))
    assert len(forward) > 1 and list(walk(lab, "PageUp")) == forward[::-1]
    assert {block["text"] for screen in forward for block in screen} == set(paragraphs)


def test_code_that_is_changed_and_run_stays_in_view_with_its_output(lab, home):
    hint = new_markdown_cell("<details><summary>Hint</summary>\n\nPrint it.\n\n</details>")
    present(lab, home, "edit.ipynb", new_code_cell("n = 30"), hint)
    settle(lab)
    lab.page.keyboard.press("PageDown")
    lab.page.locator(SHOWN).locator(".cm-content").click()
    lab.page.keyboard.press("End")
    lab.page.keyboard.type("; print(*range(n), 0.5, sep=chr(10))")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.page.locator(SHOWN)).to_contain_text(["n = 30", "29\n0.5", "Print it."])
    expect(lab.page.locator(SHOWN).last).to_be_in_viewport(ratio=0.99)
    assert lab.cells()[0]["source"] == "n = 30; print(*range(n), 0.5, sep=chr(10))"


def test_other_keys_and_pop_ups_do_no_harm_and_the_notebook_is_as_it_was(lab, home):
    def saved():
        lab.command("docmanager:save")
        notebook = nbformat.read(home / "my-course/02_cost.ipynb", as_version=4)
        return notebook.metadata, [(cell.source, cell.metadata) for cell in notebook.cells]

    lab.open("02_cost.ipynb")
    lab.run_all()  # which leaves the notebook at its end
    before, press = saved(), lab.page.keyboard.press
    lab.command("apputils:notify", message="Jupyter news", options={"autoClose": False})
    expect(lab.page.get_by_text("Jupyter news")).to_be_visible()
    slides = lab.present()
    settle(lab)
    expect(lab.page.get_by_text("Jupyter news")).to_be_hidden()
    assert place(lab)[0] == 1

    press("PageDown")
    lit = lab.page.screenshot()
    for key in ["F5", "Shift+F5", "d", "d", "Enter", ".", "b"]:
        press(key)
    assert lab.page.screenshot() == lit
    press(".")
    assert lab.page.screenshot() != lit
    press("PageDown")
    assert lab.page.screenshot() == lit

    leave(lab)
    expect(lab.page.locator(".jp-Notebook")).to_be_visible()
    press("F5")
    settle(lab)
    assert place(lab)[0] == 2
    leave(lab)
    assert saved() == before

    lab.present()
    press("End")
    slides.get_by_role("link", name="3. ").click()
    lab.page.wait_for_function(f"{PANEL}.context.path === '03_cost_curve.ipynb'")
    expect(slides).to_have_count(0)
