"""JupyterLab, started by the launcher, in a real Chromium. The benchmarks use this too."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"),
    reason="no Chromium on PATH; install it, or set CHROMIUM to its path",
)
LAUNCHER = [sys.executable, "-m", "course_utils.launcher"]
SCREEN = {"width": 1366, "height": 768}
PANEL = "jupyterapp.shell.currentWidget"
SHOWN = ".linreg-slides > main > :not([inert])"  # the blocks of the slide in view


def is_listening(port):
    """Jupyter prints its address a moment before it accepts connections."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(home, command=None):
    """Yields the address that the server prints. All of Jupyter's files go under `home`."""
    quiet = home / "settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    quiet.parent.mkdir(parents=True, exist_ok=True)
    quiet.write_text(json.dumps({"fetchNews": "false", "checkForUpdates": False}))
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
    }
    options = ["--no-browser", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    log = home / "server.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            [*(command or LAUNCHER), *options],
            cwd=home,
            env=os.environ | {name: str(home / folder) for name, folder in folders.items()},
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        deadline = time.monotonic() + 60
        address = re.compile(r"http://127\.0\.0\.1:(\d+)\S+token=\w+")
        while not ((found := address.search(log.read_text())) and is_listening(int(found[1]))):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield found[0]
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def browser_page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport=SCREEN)
        page.set_default_timeout(60_000)
        yield page
        browser.close()


class Lab:
    def __init__(self, page, address=None):
        self.page = page
        if address:
            page.goto(address)
        self.wait_for_kernel()

    def finish(self, script, argument=None):
        """Playwright would wait on a promise for ever, even behind one of Jupyter's dialogs."""
        late = """new Promise((_, fail) => setTimeout(() => fail(new Error(
            `unfinished; dialog: ${document.querySelector(".jp-Dialog")?.innerText}`)), 90000))"""
        self.page.evaluate(f"(it) => Promise.race([({script})(it), {late}])", argument)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.finish(script, [name, arguments])

    def wait_for_kernel(self):
        kernel = f"window.{PANEL}?.sessionContext?.session?.kernel".replace("app.", "app?.")
        self.page.wait_for_function(f"{kernel}?.status === 'idle'")

    def open(self, name):
        """Close the notebook in view, with its kernel, and open another."""
        self.finish(
            f"""async () => {{
                const panel = {PANEL};
                await panel.context.save();
                await panel.sessionContext.shutdown();
                panel.dispose();
            }}"""
        )
        self.switch_to(name)

    def switch_to(self, name):
        """Bring a notebook to the front, opening it if need be."""
        self.command("docmanager:open", path=name)
        # With no tab left, Jupyter opens its Launcher, which may come to the front after ours.
        in_front = f"""(path) => {{
            const panels = [...jupyterapp.shell.widgets("main")];
            const panel = panels.find((each) => each.context?.path === path);
            if (panel !== {PANEL}) jupyterapp.shell.activateById(panel.id);
            return panel === {PANEL} && panel.sessionContext.session?.kernel?.status === "idle";
        }}"""
        self.page.wait_for_function(in_front, arg=name)

    def scratch(self, *sources):
        """Put this code in place of the open notebook's cells, and run it."""
        script = f"""(sources) => {{
            const model = {PANEL}.model.sharedModel;
            model.deleteCellRange(0, model.cells.length);
            model.insertCells(0, sources.map((source) => ({{cell_type: "code", source}})));
        }}"""
        self.page.evaluate(script, sources)
        self.run_all()

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()

    def explorer(self, index=0, settle=500):
        """Scroll to a cell that makes an explorer, and return its output."""
        script = f"""async (index) => {{
            const notebook = {PANEL}.content;
            const cell = notebook.widgets.filter(
                (cell) => cell.model.type === "code"
                    && cell.model.sharedModel.source.includes("cu.explore."))[index];
            notebook.activeCellIndex = notebook.widgets.indexOf(cell);
            await notebook.scrollToCell(cell, "start");
        }}"""
        output = self.page.locator(".jp-Cell.jp-mod-active .jp-OutputArea-output")
        picture, deadline = output.locator("img").first, time.monotonic() + 60
        while True:  # a late scroll of Jupyter's own can take the cell out of the page again
            self.page.evaluate(script, index)
            self.page.wait_for_timeout(100)
            if picture.is_visible():
                break
            assert time.monotonic() < deadline, f"explorer {index} shows no picture"
        output.evaluate("element => element.scrollIntoView({block: 'center'})")
        self.page.wait_for_timeout(settle)  # cells change height as they come into view
        return output

    def drag(self, element, start, end, steps=10):
        """Positions are fractions of the element, from its top left corner."""
        box = element.bounding_box()
        (x0, y0), (x1, y1) = (
            (box["x"] + across * box["width"], box["y"] + down * box["height"])
            for across, down in (start, end)
        )
        self.page.mouse.move(x0, y0)
        self.page.mouse.down()
        self.page.mouse.move(x1, y1, steps=steps)
        self.page.mouse.up()

    def present(self):
        """Press the Slides button, and return the slides without waiting for the cells to run."""
        self.page.get_by_role("button", name="Slides", exact=True).click()
        self.page.locator(SHOWN).first.wait_for()
        return self.page.locator(".linreg-slides")
