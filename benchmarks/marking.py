"""`linreg-mark` on a class of 100, against the four minutes that a teacher may have to wait."""

import csv
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat.v4 import new_code_cell

from course_utils.launcher.copies import blank_copy, lectures
from tests.solved import solved

from .report import Row

STUDENTS, LIMIT = 100, 240
COMMAND = [sys.executable, "-c", "from course_teaching.marks import main; main()", "work"]
TROUBLE = ["def (", "input()", "while True: print('again')", "import os; os._exit(1)"]


def hand_in(folder: Path, student: int) -> None:
    """The whole course, with lecture 5 done. One in four is wrong, and one in five has trouble."""
    folder.mkdir(parents=True)
    for lecture in lectures():
        notebook = blank_copy(lecture, solutions=True)
        if lecture.name.startswith("05"):
            notebook = solved(lecture)
            if student % 5 == 0:
                notebook["cells"].insert(2, new_code_cell(TROUBLE[student // 5 % len(TROUBLE)]))
        text = json.dumps(notebook)
        if student % 4 == 0:
            text = text.replace("np.mean(errors", "np.sum(errors")
        (folder / lecture.name).write_text(text)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        for student in range(STUDENTS):
            hand_in(Path(scratch, f"work/{student}"), student)
        start = time.perf_counter()
        subprocess.run(COMMAND, cwd=scratch, check=True, capture_output=True)
        seconds = time.perf_counter() - start
        with open(Path(scratch, "marks/marks.csv"), encoding="utf-8-sig") as file:
            right = {int(row["student"]) for row in csv.DictReader(file) if row["step"] == "1"}
    assert right == {student for student in range(STUDENTS) if student % 4}
    yield Row(f"Marking {STUDENTS} submissions / four minutes", seconds, LIMIT, 1, "s")
