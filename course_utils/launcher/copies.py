"""Where the lectures are, and the copies that are made of them."""

import json
import re
import sys
from hashlib import sha256
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any

from ..text import translated

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# What is translated: each line of prose, and the strings and comments in code.
WORDS = {"markdown": re.compile(".+"), "code": re.compile(r'""".*?"""|".*?"|#.*')}


def lectures() -> list[Path]:
    """The notebooks in course order. A wheel holds them inside the package; a checkout, beside."""
    packaged = Path(__file__).parents[1] / "lectures"
    folder = packaged if packaged.is_dir() else Path(__file__).parents[2] / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def edition(notebook: Any) -> str:
    """A copy carries the fingerprint of the lecture that it began as, however it is edited."""
    sources = "\0".join("".join(cell["source"]) for cell in notebook["cells"])
    return notebook["metadata"].get("linreg_edition") or sha256(sources.encode()).hexdigest()[:12]


def blank_copy(lecture: Path, solutions: bool) -> Any:
    """The lecture in the language in use, without outputs, which would spoil the predictions."""
    notebook = json.loads(lecture.read_bytes())
    code = translated("en")  # a catalog translates this to its own code
    notebook["metadata"] |= {"linreg_edition": edition(notebook), "linreg_language": code}
    switch = f'\\g<0>\n\ncu.language("{code}")' if code != "en" else r"\g<0>"
    if not solutions:
        cells = notebook["cells"]
        notebook["cells"] = [c for c in cells if "solution" not in c["metadata"].get("tags", [])]
    for cell in notebook["cells"]:
        source = WORDS[cell["cell_type"]].sub(lambda it: translated(it[0]), "".join(cell["source"]))
        cell["source"] = re.sub("import course_utils as cu.*", switch, source)
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def copy_lecture(lecture: Path, folder: Path, solutions: bool) -> str:
    """Add the lecture, unless that would lose something. Returns the state of the copy."""
    notebook, copy = blank_copy(lecture, solutions), folder / lecture.name
    fresh = json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"
    there = copy.read_bytes() if copy.exists() else b""
    if len(there) < len(fresh) and fresh.startswith(there):  # absent, or cut short by a full disk
        try:
            copy.write_bytes(fresh)
        except OSError:
            copy.unlink(missing_ok=True)
            raise
        return "copied"
    try:
        return "kept" if edition(json.loads(there)) == edition(notebook) else "old"
    except (ValueError, LookupError, TypeError):
        return "damaged"


def language_in(folder: Path) -> str | None:
    """The language of the copies in this folder, if it has any."""
    copies = filter(Path.is_file, (folder / lecture.name for lecture in lectures()))
    marks = [re.search(rb'"linreg_language": *"(\w+)"', copy.read_bytes()) for copy in copies]
    return next((mark[1].decode() for mark in marks if mark), "en" if marks else None)


def hiding_packages(folder: Path) -> list[str]:
    """A notebook looks in its own folder first, so a numpy.py there is imported as NumPy."""
    modules = [*folder.glob("*.py"), *(path.parent for path in folder.glob("*/__init__.py"))]
    modules = [path for path in modules if path != Path(__file__).parents[1]]
    installed = packages_distributions() if modules else ()  # slow to work out
    taken = {"course_utils", *sys.stdlib_module_names, *installed}
    return sorted(path.name for path in modules if path.stem in taken)


def keep_still_pictures(notebook: Any) -> None:
    """Our widgets die with the kernel and reopen as "model not found". Their pictures do not."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "linreg-asleep" in "".join(output.get("data", {}).get("text/html", "")):
                output["data"].pop(WIDGET_VIEW, None)
