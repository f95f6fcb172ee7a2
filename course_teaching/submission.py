"""One student's work: copied to a scratch folder, and run there in a kernel of its own."""

import json
import re
import shutil
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from course_utils.exercises import Feedback
from course_utils.text import say, translated

from .kernels import client_for

CLUTTER = shutil.ignore_patterns(".*", "__MACOSX", "Thumbs.db", "desktop.ini")
SECONDS = 20  # for one cell
START = """from IPython.display import JSON
from course_teaching.answers import Answers
answers = Answers({folder!r}, {language!r})"""


def code_cells(notebook: Path) -> dict[int, str]:
    cells = enumerate(json.loads(notebook.read_bytes())["cells"], 1)
    return {n: "".join(cell["source"]) for n, cell in cells if cell["cell_type"] == "code"}


def evaluate(client: NotebookClient, code: str) -> Any:
    """The JSON that the code ends with, if any."""
    client.nb.cells = [new_code_cell(code)]
    outputs = client.execute_cell(client.nb.cells[0], 0).outputs
    return next((o.data["application/json"] for o in outputs if "execution_count" in o), None)


class Submission:
    """`given` holds the cells that the lectures come with. Notebooks with no other are not run."""

    def __init__(self, student: str, path: Path, given: set[str]) -> None:
        self.student, self.given = student, given
        self.changed: dict[Path, dict[int, str]] = {}
        self.verdicts: dict[str, Feedback] = {}
        self.notes: dict[str, str] = {}  # by the file or cell that each is about
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                self._read(path, Path(scratch))
                while self.changed and not self._run():
                    pass
            except Exception as error:  # the rest of the class goes on
                self.notes[path.name] = say("It could not be marked: {why}", why=repr(error)[:300])

    def _read(self, path: Path, scratch: Path) -> None:
        if path.is_dir():
            shutil.copytree(path, scratch / path.name, ignore=CLUTTER)
        else:
            shutil.copy(path, scratch)
        for file in sorted(filter(Path.is_file, scratch.rglob("*"))):
            if file.suffix == ".ipynb" or re.match(rb'(?s)\W*{.*"cells"', file.read_bytes()):
                try:
                    if {*(cells := code_cells(file)).values()} - self.given:
                        self.changed[file] = cells
                except (ValueError, LookupError, TypeError):
                    self.notes[file.name] = say("It is cut off or damaged, and cannot be read.")
        if not self.changed:
            self.notes.setdefault(path.name, say("No notebook with work in it was found."))

    def _run(self) -> bool:
        """False if a cell ended the kernel. That cell is dropped, so the next run gets further."""
        client = client_for(new_notebook(), timeout=SECONDS, shutdown_kernel="immediate")
        with client.setup_kernel(cleanup_kc=True, stdout=DEVNULL, stderr=DEVNULL):
            for file, cells in self.changed.items():
                evaluate(client, START.format(folder=str(file.parent), language=translated("en")))
                for number, source in cells.items():
                    place = say("{file}, cell {number:d}", file=file.name, number=number)
                    try:
                        problems = evaluate(client, f"JSON(answers.run({source!r}))")
                    except (RuntimeError, TimeoutError):
                        self.notes[place] = say("The kernel died or hung here, so it was left out.")
                        del cells[number]
                        return False
                    if problems and source not in self.given:  # ours may miss their figures
                        self.notes[place] = problems[0]
                for name, fields in evaluate(client, "JSON(answers.finish())").items():
                    both = Feedback(*fields), self.verdicts.get(name, Feedback(*fields))
                    self.verdicts[name] = max(both, key=lambda v: (v.passed, v.attempted))
        return True
