"""Build the site: python -m scripts.website [FOLDER] [--pyodide FOLDER_OR_URL] [--no-solutions]"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from . import lab, pages, runtime
from .packages import OFFICIAL

MARKER = "jupyter-lite.json"


def build(target: Path, pyodide: str, solutions: bool = True) -> None:
    """The old site stays until the new one is whole."""
    if target.exists() and any(target.iterdir()) and not (target / MARKER).exists():
        raise ValueError(f"{target} holds other files than a site. Name an empty folder.")
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        boot = runtime.write(site, pyodide)
        lab.write(site, boot, solutions)
        pages.write_site(site, solutions)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(site, target, copy_function=shutil.copyfile, dirs_exist_ok=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("make site", description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", nargs="?", default="site", type=Path)
    parser.add_argument("--pyodide", default=OFFICIAL, help="the folder or URL of a Pyodide")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions")
    settings = parser.parse_args()
    try:
        build(settings.folder, settings.pyodide, not settings.no_solutions)
    except (OSError, ValueError) as problem:
        sys.exit(f"The site was not built. {problem}")
    print(f"The site is in {settings.folder}. To see it: make serve")
