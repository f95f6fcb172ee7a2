"""The `linreg-mark` command: mark a class, and write the table and the pages."""

import argparse
import csv
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from pathlib import Path

from course_utils.exercises import EXERCISES
from course_utils.launcher.command import writing_to
from course_utils.launcher.copies import blank_copy, lectures
from course_utils.text import catalogs, language, say, translated

from .pages import parse, render, save
from .submission import CLUTTER, Submission

DESCRIPTION = """Mark FOLDER, which holds a notebook or a folder for each student, and write the
results to marks/. This runs the students' code with your rights: it is no sandbox."""
NOT_TEXT = r"^(?=\s*[-+=@]|0\d+$|\d{12,}$)"  # Excel would run a formula, or drop digits


def given_cells() -> set[str]:
    """The code that the lectures come with, in every language."""
    spoken, given = translated("en"), set()
    for code in ["en", *catalogs()]:
        language(code)
        given |= {cell["source"] for path in lectures() for cell in blank_copy(path, True)["cells"]}
    language(spoken)
    return given


def mark_all(paths: list[Path]) -> list[Submission]:
    given = given_cells()
    files = [os.fsencode(path.name).decode(errors="backslashreplace") for path in paths]
    stems = Counter(file.casefold().removesuffix(".ipynb") for file in files)
    names = [f if stems[Path(f).stem.casefold()] > 1 else f.removesuffix(".ipynb") for f in files]
    marked = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for work in pool.map(Submission, names, paths, [given] * len(paths)):
            marked.append(work)
            print(f"{len(marked)}/{len(paths)}  {work.student}")
            for place, note in work.notes.items():
                print(f"    {place}: {note}")
    return marked


def write(folder: Path, marked: list[Submission], exercises: list[str]) -> None:
    table, pages = StringIO(), {}
    csv.writer(table).writerow(["student", *exercises])
    for work in marked:
        name = re.sub(NOT_TEXT, "'", work.student)
        csv.writer(table).writerow([name, *(int(bool(work.verdicts.get(e))) for e in exercises)])
        page = render("feedback.html", work=work, exercises=exercises)
        pages[work] = save(folder / "feedback" / f"{work.student}.html", page).name
    wrong = [(e, v) for work in marked for e, v in work.verdicts.items() if v.attempted and not v]
    mistakes = Counter((name, verdict.mistake) for name, verdict in wrong if name in exercises)
    page = render("class.html", pages=pages, exercises=exercises, mistakes=mistakes.most_common())
    print(say("The commonest mistakes are in {path}", path=save(folder / "class.html", page)))
    marks = "\ufeff" + table.getvalue()  # this first character tells Excel that it is UTF-8
    print(say("The marks are in {path}", path=save(folder / "marks.csv", marks)))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("linreg-mark", description=say(DESCRIPTION))
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("exercises", metavar="EXERCISE", nargs="*", default=[])
    settings = parse(parser, arguments)
    for name in set(settings.exercises) - EXERCISES.keys():
        sys.exit(say("There is no exercise {name!r}. Try: {names}.", name=name, names=[*EXERCISES]))
    folder, results = settings.folder.expanduser().resolve(), Path("marks").resolve()
    paths = [p for p in sorted(folder.glob("*")) if p != results and not CLUTTER(p, [p.name])]
    if not paths or folder == results:
        sys.exit(say("Name a folder of submissions, other than marks/, not {path}.", path=folder))
    try:
        marked = mark_all(paths)
    except KeyboardInterrupt:
        sys.exit(say("Stopped. Nothing was written."))
    contained = [name for name in EXERCISES if any(name in work.verdicts for work in marked)]
    with writing_to(results):
        write(results, marked, list(dict.fromkeys(settings.exercises)) or contained)
