"""A messy table goes through lecture 12's picker by clicks alone, in real JupyterLab."""

from playwright.sync_api import expect

from tests.lab import PANEL, Lab, browser_page, needs_chromium, server

pytestmark = needs_chromium
expect.set_options(timeout=20_000)
CELL = 'import course_utils as cu\ncu.explore.table(cu.sample_path("houses"))'
MESSY = "день;цена\n" + "".join(f"{k};{12 + k % 5},5\n" for k in range(20, 28)) + "28;-999\n"


def overflow(output):
    """The controls and texts that reach past the right edge of the output."""
    return output.evaluate(
        """output => [...output.querySelectorAll("input, select, button, .tex2jax_ignore")]
            .filter(it => it.getBoundingClientRect().right > output.getBoundingClientRect().right)
            .map(it => it.outerHTML.slice(0, 80))"""
    )


def test_upload_settle_and_come_back_on_a_phone(tmp_path):
    (tmp_path / "prices.csv").write_text(MESSY, encoding="cp1251")
    with server(tmp_path) as address, browser_page() as page:
        lab = Lab(page, address)
        lab.command("application:toggle-left-area")
        page.set_viewport_size({"width": 390, "height": 844})
        lab.scratch(CELL)
        picker = lab.explorer()
        shown = picker.locator(".widget-html-content")
        expect(picker.get_by_label("header")).to_be_hidden()
        assert overflow(picker) == []

        with page.expect_file_chooser() as chooser:
            picker.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / "prices.csv")
        expect(picker.get_by_role("alert")).to_contain_text("missing=[-999]")
        expect(picker.get_by_label("file", exact=True)).to_have_value("prices.csv")
        picker.get_by_text("How to read the file").click()
        picker.get_by_label("encoding").fill("cp1251")
        page.keyboard.press("Enter")
        expect(shown).to_contain_text("In цена")
        assert overflow(picker) == []
        picker.get_by_role("button", name="missing=[-999]").click()
        expect(shown).to_contain_text("8 rows: predict цена from день.")
        expect(picker.get_by_role("button", name="missing=")).to_have_count(0)

        page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")
        page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        page.reload()
        lab.wait_for_kernel()
        lab.run_all()
        picker = lab.explorer()
        expect(shown).to_contain_text("113 rows")
        picker.get_by_label("file", exact=True).select_option("prices.csv")
        picker.get_by_role("button", name="missing=[]").click()
        expect(shown).to_contain_text("9 rows")
    assert (tmp_path / "my-course/prices.csv").read_text("cp1251") == MESSY
