"""Bring each catalog up to date with the English, and list what needs translating.

To begin a language, name it: python -m scripts.translations fr
"""

import ast
import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from course_utils.data.bundled import COLUMNS
from course_utils.explore.controls import STARTS
from course_utils.launcher.copies import WORDS, lectures

ROOT = Path(__file__).parents[1]
CATALOGS = ROOT / "course_utils/text/po"
SLIDE_WORDS = ROOT / "slides/static/words.json"
HEADER: Any = dict.fromkeys(["project", "last_translator", "language_team"], "linreg-course")
HEADER |= {"header_comment": "# See docs/languages.md.", "version": "", "fuzzy": False}
CODE = "en"  # each catalog translates this to the code of its own language

# The functions that translate an argument, and the place of that argument.
TAKE_WORDS = dict.fromkeys(["say", "refusal", "Slider", "Checkbox", "Diagnosis"], 0)
TAKE_WORDS |= {"M": 1, "sample_label": 1, "_leave_out": 1, "scatter": 2}
LABELS = [*STARTS, "examples", "alpha too small", "diverging", "stopped early", "noisy"]
LABELS += [label for columns in COLUMNS.values() for _, label, _ in columns.values()]
# A sentence that waits in a variable: words with a stop or a blank, and neither markup nor code.
SENTENCE = re.compile(r"(?s)(?!.*(<\w|\\|^from ))(?=.*([.?]$|{\w)).*[a-z]{2}\W* ")
MARKED = re.compile(r'\bsay\(\s*("(?:[^"\\]|\\.)*")')  # in templates and scripts
Found = Iterator[tuple[str, Path]]


def in_python(path: Path) -> Iterator[str]:
    tree = ast.parse(path.read_text("utf-8"))
    nodes = sorted((n for n in ast.walk(tree) if hasattr(n, "lineno")), key=lambda n: n.lineno)
    passed_over = {id(n.value) for n in nodes if isinstance(n, ast.Expr)}  # docstrings
    passed_over |= {id(part) for n in nodes if isinstance(n, ast.JoinedStr) for part in n.values}
    for node in nodes:
        if isinstance(node, ast.Call):
            place = TAKE_WORDS.get(ast.unparse(node.func).rpartition(".")[2], len(node.args))
            for given in node.args[place : place + 1]:
                if isinstance(given, ast.Constant) and re.search("[A-Za-z]{2}", str(given.value)):
                    yield given.value
        elif isinstance(node, ast.Constant) and id(node) not in passed_over:
            yield from filter(SENTENCE.match, [str(node.value)])


def in_lecture(path: Path) -> Iterator[str]:
    for cell in json.loads(path.read_bytes())["cells"]:
        source = re.sub("(?s)```.*?```", "", "".join(cell["source"]))  # a solution stays code
        for found in WORDS[cell["cell_type"]].findall(source):
            prose = re.sub(r"</?\w+>|\\[a-z]+|\$\$.*|{.*?}", "", found)
            if re.search("[A-Za-z]{2}", prose):
                yield found


def english() -> Found:
    """Everything that a learner or a teacher reads, with the file that it is in."""
    yield CODE, CATALOGS
    for package in ("course_utils", "course_teaching"):
        for path in sorted((ROOT / package).rglob("*.py")):
            yield from ((text, path) for text in in_python(path))
    yield from ((label, ROOT / "course_utils") for label in LABELS)
    symptoms = ROOT / "course_utils/exercises/symptoms.toml"
    for entry in tomllib.loads(symptoms.read_text("utf-8")).values():
        yield entry["sentence"], symptoms
    for folder in ("course_teaching/templates", "scripts/website/static", "slides/static"):
        for path in sorted((ROOT / folder).glob("*.*")):
            yield from ((json.loads(it), path) for it in MARKED.findall(path.read_text("utf-8")))
    for lecture in lectures():
        yield from ((text, lecture) for text in in_lecture(lecture))


def updated(language: str) -> Catalog:
    """The catalog, with an entry for each English text. One that has changed is marked fuzzy."""
    template, path = Catalog(), CATALOGS / f"{language}.po"
    for text, place in english():
        template.add(text, locations=[(place.relative_to(ROOT).as_posix(), None)])
    catalog = (
        read_po(path.read_bytes().splitlines()) if path.exists() else Catalog(language, **HEADER)
    )
    catalog.update(template, update_creation_date=False)
    for entry in catalog:
        entry.flags &= {"fuzzy"}  # Babel takes a % or a brace for its own kind of blank
    return catalog


def waiting(catalog: Catalog) -> list[Message]:
    return [entry for entry in catalog if entry.id and (entry.fuzzy or not entry.string)]


def slide_words(catalogs: dict[str, Catalog]) -> str:
    """The slides run in the browser, which cannot read a catalog."""
    ours = [text for text, place in english() if place.parent == SLIDE_WORDS.parent]
    words = {code: {text: c[text].string for text in ours} for code, c in catalogs.items()}
    return json.dumps(words, ensure_ascii=False, indent=2) + "\n"


if __name__ == "__main__":
    languages = sorted({*sys.argv[1:], *(path.stem for path in CATALOGS.glob("*.po"))})
    catalogs = {language: updated(language) for language in languages}
    SLIDE_WORDS.write_text(slide_words(catalogs), "utf-8")
    for language, catalog in catalogs.items():
        with (CATALOGS / f"{language}.po").open("wb") as file:
            write_po(file, catalog, width=None, ignore_obsolete=True, include_lineno=False)
        for entry in waiting(catalog):
            print(f"{entry.locations[0][0]}: {entry.id!r}")
        print(f"{language}.po: {len(waiting(catalog))} of {len(catalog)} texts need translating")
