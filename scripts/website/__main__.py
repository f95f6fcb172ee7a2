"""Build the site: python -m scripts.website [FOLDER] [OPTIONS]"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from babel import Locale

from course_utils.text import catalogs, language

from . import lab, pages, runtime
from .packages import OFFICIAL, chinese_font

MARKER = "jupyter-lite.json"


def write_edition(site: Path, code: str, codes: list[str], boot: str, solutions: bool) -> None:
    """English is at the top, and each other language in its own folder. All share one Python."""
    language(code)
    folders = {other: "" if other == "en" else f"{other}/" for other in codes}
    top, folder = "../" * (code != "en"), site / folders[code]
    others = [(c, Locale(c).display_name or c, top + folders[c]) for c in codes if c != code]
    lab.write(folder, top + boot, solutions, others)
    pages.write_site(folder, solutions, others)
    if code == "zh":
        (folder / "page.woff2").write_bytes(chinese_font("woff2"))


def build(target: Path, pyodide: str, solutions: bool = True, translations: bool = True) -> None:
    """The old site stays until the new one is whole."""
    if target.exists() and any(target.iterdir()) and not (target / MARKER).exists():
        raise ValueError(f"{target} holds other files than a site. Name an empty folder.")
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        boot = runtime.write(site, pyodide)
        codes = ["en", *(catalogs() if translations else ())]
        try:
            for code in codes:
                write_edition(site, code, codes, boot, solutions)
        finally:
            language("en")
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(site, target, copy_function=shutil.copyfile, dirs_exist_ok=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("make site", description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", nargs="?", default="site", type=Path)
    parser.add_argument("--pyodide", default=OFFICIAL, help="the folder or URL of a Pyodide")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions")
    parser.add_argument("--english-only", action="store_true", help="leave out other languages")
    settings = parser.parse_args()
    try:
        build(
            settings.folder, settings.pyodide, not settings.no_solutions, not settings.english_only
        )
    except (OSError, ValueError) as problem:
        sys.exit(f"The site was not built. {problem}")
    print(f"The site is in {settings.folder}. To see it: make serve")
