"""Runs in the browser before the first cell, while the learner reads the first paragraph."""

import importlib
import os
import site
import sys
from io import BytesIO
from typing import Any
from zipfile import ZipFile

PACKAGES = site.getsitepackages()[0]


class OnDemand:
    """Fetches pandas, and the seldom used parts of other packages, when they are imported."""

    def __init__(self, wheels: dict[str, list[str]]) -> None:
        self.wheels, self.fetched = wheels, set[str]()

    def find_spec(self, name: str, path: Any, *_: Any) -> Any:
        """Python asks only when it has not found the module by itself."""
        urls = [url for url in self.wheels.get(name, []) if url not in self.fetched]
        for url in urls:
            ZipFile(BytesIO(download(url))).extractall(PACKAGES)
            self.fetched.add(url)
            importlib.invalidate_caches()
        return importlib.machinery.PathFinder.find_spec(name, path) if urls else None


def download(url: str) -> bytes:
    from course_site import fetch_now

    if not (content := fetch_now(url)):
        raise ImportError("A part of Python did not download. Check the connection, and reload.")
    return content.to_bytes()


sys.meta_path.append(OnDemand(globals().get("ON_DEMAND", {})))  # boot.mjs passes them in
os.environ["MPLCONFIGDIR"] = f"{PACKAGES}/matplotlib/cache"  # its list of fonts is ready there
kernel = importlib.import_module("pyodide_kernel")  # first, so that the widgets find it
kernel.ipython_shell.Completer.use_jedi = False  # IPython's own completer spares 1.7 MB
for module in ("piplite", "course_utils.explore"):
    importlib.import_module(module)
