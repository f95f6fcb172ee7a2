"""The built site in Chromium, under a sub-path of a plain static host."""

import json
import re
import shutil
from hashlib import sha256

import nbformat
import openpyxl
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from course_utils.launcher.copies import WIDGET_VIEW, lectures
from scripts.website import __main__ as command, runtime
from scripts.website.packages import Package, Pyodide, course, unzipped, zipped
from tests.host import hosted
from tests.lab import PANEL, SHOWN, Lab

FIRST, LAST = "01_hypothesis.ipynb", "12_your_own_data.ipynb"
FOR_CHINESE = "zh|noto|babel|text.po|page.woff2"


def opened(browser, url, name=FIRST):
    return Lab(browser.new_page(), f"{url}lab/index.html?path={name}")


def printed(cells):
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    problems = [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    assert not problems, str(problems)
    return "".join("".join(o.get("text") or o["data"]["text/plain"]) for o in outputs)


def wait_until_saved(lab):
    lab.page.wait_for_function(f"!{PANEL}.context.model.dirty")


def test_every_lecture_prints_what_it_does_when_installed(browser, host, pyodide):
    lab, has_it = opened(browser, host.url), "scikit-learn" in Pyodide(pyodide).lock["packages"]
    for lecture in [path for path in lectures() if has_it or "scikit" not in path.name]:
        assert any("pandas" in name for name, _ in host.sent) == (lecture.name > LAST)
        lab.open(lecture.name)
        lab.run_all()
        assert printed(lab.cells()) == printed(nbformat.read(lecture, 4).cells), lecture.name
        expect(lab.explorer().locator(".linreg-stage, .widget-upload")).to_be_visible()
    assert [name for name, _ in host.sent if re.search(FOR_CHINESE, name)] == []


def test_progress_and_a_learners_own_step(browser, host):
    lab = opened(browser, host.url)
    lab.scratch("import course_utils as cu", "cu.check('price_by_hand', 215)")
    lab.command("docmanager:save")
    lab.open("02_cost.ipynb")
    step = "def step(theta, x, y, alpha):\n    while True: pass"
    figure = "cu.explore.descent(cu.load('houses'), step=step)"
    lab.scratch("from numpy import *\nimport course_utils as cu", "cu.progress()", step, figure)
    assert re.search("(?s)1 of 36.*✓ price_by_hand.*far more work", printed(lab.cells()))


def test_the_chinese_edition_is_one_click_away(browser, host):
    page = opened(browser, host.url, "03_cost_curve.ipynb").page
    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/lab/index.html?path=03_cost_curve.ipynb")
    lab = Lab(page)
    lab.run_all()
    assert "还没" in printed(lab.cells())  # and a missing letter would have raised a warning
    expect(page.locator("#jp-MainMenu")).to_contain_text("运行")
    expect(page.locator("#course-bar")).to_contain_text("下载")
    expect(page.locator(".linreg-slides-button")).to_contain_text("幻灯片")
    expect(lab.explorer().get_by_text("完整曲线")).to_be_visible()
    lab.command("docmanager:save")
    lab.scratch("import json; json.load(open('02_cost.ipynb'))['metadata']['linreg_language']")
    assert printed(lab.cells()) == "'zh'"  # Python sees this edition's files
    scopes = "async () => (await navigator.serviceWorker.getRegistrations()).map(r => r.scope)"
    assert host.url in page.evaluate(scopes)  # an English tab would still need it
    page.goto(f"{host.url}zh/read/05_gradient_descent.html")
    expect(page.locator("img[alt*=梯度]").first).to_be_visible()
    page.get_by_role("link", name="English").click()
    page.wait_for_url(f"{host.url}read/05_gradient_descent.html")


def test_scikit_learn_is_fetched_on_import_where_the_pyodide_has_it(
    browser, pyodide, tmp_path, monkeypatch
):
    def wheel_of(name, module, source):
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n".encode()
        return zipped({module: source, f"{name.replace('-', '_')}-1.dist-info/METADATA": about})

    wheels = {
        "scikit-learn": wheel_of("scikit-learn", "sklearn.py", b"from its_base import name"),
        "its-base": wheel_of("its-base", "its_base.py", b"name = 'a stand-in'"),
    }

    class WithIt(Pyodide):
        def __init__(self, place):
            super().__init__(place)
            for name, content in wheels.items():
                wheel = f"{name.replace('-', '_')}-1-py3-none-any.whl"
                package = Package(wheel, unzipped(content), ["its-base"] * (name != "its-base"))
                self.lock["packages"][name] = package.lock_entry(name, wheel, content)

        def read(self, name):
            return wheels.get(name.split("-")[0].replace("_", "-")) or super().read(name)

    monkeypatch.setattr(runtime, "Pyodide", WithIt)
    command.build(tmp_path / "site", pyodide, translations=False)
    with hosted(tmp_path / "site") as host:
        lab = opened(browser, host.url)
        lab.scratch("import course_utils")
        assert not any("scikit_learn-" in name for name, _ in host.sent)
        lab.scratch("import sklearn", "sklearn.name")
        assert "a stand-in" in printed(lab.cells())


def test_from_the_front_page_to_a_drag_a_link_and_the_slides(browser, host):
    page = browser.new_page()
    page.goto(host.url)
    assert sum(size for _, size in host.sent) < 600_000
    page.get_by_text("Start lecture 1").click()
    expect(page.locator("#course-bar progress")).to_be_visible()
    lab = Lab(page)
    expect(page.locator("#course-bar")).to_contain_text("saved in this browser only")
    lab.run_all()
    assert sum(size for _, size in host.sent) < 22e6
    explorer = lab.explorer()
    lab.drag(explorer.locator(".linreg-zone"), (0.85, 0.5), (0.85, 0.2))
    expect(explorer.locator(".linreg-caption")).not_to_contain_text("+ 0·x")

    lab.page.evaluate(f"{PANEL}.content.scrollToItem({len(lab.cells()) - 1})")
    page.get_by_role("link", name="2. The cost").click()
    page.wait_for_url("**/lab/index.html?path=02_cost.ipynb")
    slides = lab.present()  # while its Python is still starting
    expect(page.locator(SHOWN).first).to_contain_text("2. The cost")
    assert page.evaluate("document.elementFromPoint(20, 20).closest('#course-bar')") is None
    expect(slides.locator("footer [role=status]")).to_be_empty()
    caption = page.locator(SHOWN).locator(".linreg-caption")
    expect(slides.locator(".linreg-caption").first).not_to_be_empty()
    for _ in range(20):
        if not caption.count():
            page.keyboard.press("PageDown")
    before = caption.inner_text()
    lab.drag(page.locator(SHOWN).locator(".linreg-zone").first, (0.85, 0.5), (0.85, 0.2))
    expect(caption).not_to_have_text(before)
    page.keyboard.press("Escape")
    expect(slides).to_have_count(0)


def test_the_checker_files_and_pictures(browser, host):
    lab = opened(browser, host.url)
    endless = "def cost(theta, x, y):\n while True:\n  try: x + y\n  except: pass"
    figure = "view = cu.explore.line(cu.load('cars'))"
    lab.scratch(
        f"import course_utils as cu, inspect\n{endless}\nprint(cu.check('cost', cost).mistake)",
        f"{figure}\nfor kind in ('png', 'svg', 'pdf'): view.save(f'line.{{kind}}')",
        "open('mine.csv', 'w').write('a;b\\n1,5;2\\n3;7'); print(cu.read_table('mine.csv').x)",
        "print('errors**2' in inspect.getsource(cu.cost))",
        "import matplotlib.pyplot as plt; plt.loglog([1, 100]); plt.title('$x^2$'); plt.show()",
    )
    assert printed(lab.cells()).startswith("never-finishes\n[1.5 3. ]\nTrue\n<Figure")
    for kind in ("png", "svg", "pdf"):
        size = f"async () => (await jupyterapp.serviceManager.contents.get('line.{kind}')).size"
        assert lab.page.evaluate(size) > 5000
    count = "from ipywidgets.widgets.widget import _instances; print(len(_instances))"
    lab.scratch(f"{figure}\n{count}")
    before = printed(lab.cells())
    lab.run_all()
    assert printed(lab.cells()) == before


def test_uploads_on_plain_http_where_there_is_no_service_worker(browser, host, tmp_path):
    lab = opened(browser, host.url.replace("127.0.0.1", "school.test"), LAST)
    expect(lab.page.locator("#course-files")).to_contain_text("cannot read or write your files")
    lab.run_all()
    lab.explorer()
    book = openpyxl.Workbook()
    for row in [["span", "height"], [18, 160], [21, 178], [20, 171]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    (tmp_path / "房价.csv").write_text("size,房屋价格\n1,2\n3,7\n", encoding="gbk")
    for name, shown in [
        ("class.xlsx", "predict height from span"),
        ("房价.csv", "predict 房屋价格"),
    ]:
        with lab.page.expect_file_chooser() as chooser:
            lab.page.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / name)
        expect(lab.page.locator(".widget-html-content")).to_contain_text(shown)


def test_a_browser_that_stores_nothing(browser, host):
    browser.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new DOMException("denied") }})
        ServiceWorkerContainer.prototype.register = () => Promise.reject(new DOMException(""))"""
    )
    lab = opened(browser, host.url)
    expect(lab.page.locator("#course-storage")).to_contain_text("will not save your work")
    lab.run_all()
    expect(lab.explorer().locator(".linreg-stage")).to_be_visible()


@pytest.mark.parametrize("lost", ["numpy-", "pyodide.asm.wasm", "boot.mjs", "bundle.js"])
def test_a_failed_download_is_no_dead_page(browser, host, lost):
    host.is_broken = lambda name: lost in name
    page = browser.new_page()
    page.goto(f"{host.url}lab/index.html?path={FIRST}")
    expect(page.locator("#course-failed")).to_contain_text("did not load")
    host.is_broken = lambda name: False
    with page.expect_navigation():
        page.get_by_text("Try again").click()
    Lab(page)


def test_work_survives_and_can_be_taken_away_and_brought_back(browser, host, tmp_path):
    lab = opened(browser, host.url)
    lab.scratch("import course_utils as cu  # mine", "cu.explore.line(cu.load('cars'))")
    wait_until_saved(lab)
    lab.page.close()
    host.sent.clear()
    lab = opened(browser, host.url)
    assert sum(size for _, size in host.sent) < 100_000
    expect(lab.explorer()).to_contain_text("bring it to life")

    with lab.page.expect_download() as download:
        lab.page.get_by_text("Download my work").click()
    download.value.save_as(tmp_path / FIRST)
    notebook = nbformat.read(tmp_path / FIRST, 4)
    assert "# mine" in notebook.cells[0].source and WIDGET_VIEW not in str(notebook)
    NotebookClient(notebook).execute()  # in the installed course, by the kernel's name

    lab.page.get_by_text("Get a fresh copy").click()
    expect(lab.page.locator("#course-kept")).to_contain_text("01_hypothesis (my copy 1).ipynb")
    assert "".join(lab.cells()[0]["source"]).startswith("# 1. The hypothesis")
    nbformat.write(notebook, tmp_path / FIRST)
    lab.page.locator("#course-bar input").set_input_files(tmp_path / FIRST)
    expect(lab.page.locator("#course-kept")).to_contain_text("(my copy 2)")
    lab.page.reload()
    assert "# mine" in "".join(Lab(lab.page).cells()[0]["source"])


def test_a_new_edition_runs_and_leaves_the_learners_work(
    browser, site, pyodide, tmp_path, monkeypatch
):
    def newer_course():
        package = course()
        package.files["course_utils/__init__.py"] += b"EDITION = 2\n"
        return package

    newer = shutil.copytree(lectures()[0].parent, tmp_path / "lectures")
    (newer / FIRST).write_text(
        (newer / FIRST).read_text("utf-8").replace("fair price", "just price"), "utf-8"
    )
    monkeypatch.setattr(runtime, "course", newer_course)
    for module in ("lab", "pages"):
        monkeypatch.setattr(
            f"scripts.website.{module}.lectures", lambda: sorted(newer.glob("*.ipynb"))
        )
    command.build(tmp_path / "second", pyodide, solutions=False, translations=False)
    assert "<summary>Solution" not in "".join(
        p.read_text("utf-8") for p in tmp_path.glob("second/[fr]*/01_*")
    )

    with hosted(site) as host:
        lab = opened(browser, host.url)
        lab.open("02_cost.ipynb")  # and leave it untouched
        lab.open(FIRST)
        lab.scratch("import course_utils as cu; print(getattr(cu, 'EDITION', 1))")
        wait_until_saved(lab)
        lab.page.close()
        host.folder = tmp_path / "second"
        host.sent.clear()
        lab = opened(browser, host.url)
        lab.run_all()
        assert printed(lab.cells()) == "2\n"
        assert not any("numpy" in name for name, _ in host.sent)
        lab.page.get_by_text("Get it, and keep my copy").click()
        expect(lab.page.locator("#course-kept")).to_contain_text("my copy 1")
        assert "just price" in "".join(lab.cells()[0]["source"])
        lab.open("02_cost.ipynb")
        assert "<summary>Solution" not in str(lab.cells())


def test_the_pages_fit_a_phone_and_need_no_script(browser, host):
    page = browser.new_page()
    page.set_viewport_size({"width": 390, "height": 800})
    for address in ["", *(f"read/{lecture.stem}.html" for lecture in lectures())]:
        page.goto(host.url + address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, address
        assert not re.search(r"\$\$|\\theta|\*\*[A-Z]", page.inner_text("body")), address
        assert page.locator("script:not([type='application/json'])").count() == 0
        for link in set(page.locator("a").evaluate_all("links => links.map(a => a.href)")):
            assert page.request.get(link).ok, link


def test_a_release_at_a_url_is_checked_against_its_lock(tmp_path):
    entry = {"file_name": "a-1.whl", "sha256": sha256(b"the wheel").hexdigest(), "depends": []}
    lock = {"info": {"python": "3.14.2"}, "packages": {"a": entry}}
    (tmp_path / "pyodide-lock.json").write_text(json.dumps(lock))
    (tmp_path / "a-1.whl").write_bytes(b"the whe")
    with hosted(tmp_path) as host:
        with pytest.raises(ValueError, match="does not match its digest"):
            Pyodide(host.url).package("a")
        with pytest.raises(OSError, match="PYODIDE=folder"):
            Pyodide(f"{host.url}elsewhere")


def test_a_folder_of_other_files_is_never_replaced(tmp_path, pyodide):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="other files"):
        command.build(tmp_path, pyodide)
