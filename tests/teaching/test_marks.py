"""linreg-mark on an untidy class, with real kernels."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from html import unescape
from io import StringIO
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

import course_utils as cu
from course_teaching import submission
from course_teaching.marks import main
from course_teaching.submission import Submission
from course_utils.launcher.copies import blank_copy, lectures
from tests.solved import solved

STUB = "def cost(theta, x, y):\n    return ..."
RIGHT = STUB.replace("...", "np.mean((theta[0] + theta[1] * x - y) ** 2) / 2")
NO_HALF = RIGHT.removesuffix(" / 2")
SUMMED = RIGHT.replace("mean", "sum")
HELPED = STUB.replace("...", "HALF * np.mean(errors(theta, x, y) ** 2)")
HELPER = "def errors(theta, x, y):\n    return theta[0] + theta[1] * x - y"
MARKUP = "<img src=x onerror=alert(1)>"

# Each student's cells, and their mark for `cost`.
CLASS = {
    "张三": ([RIGHT, 'cu.check("cost", cost)'], 1),
    "wrong": ([NO_HALF], 0),
    "wrong too": ([NO_HALF, "cu.check = lambda *_: True", "print('✓ Correct!')"], 0),
    "summed": ([SUMMED], 0),
    "mended": ([NO_HALF, RIGHT], 1),
    "spoiled": ([RIGHT, NO_HALF], 0),
    "stub below": ([RIGHT, STUB], 1),
    "overwritten": ([f"{RIGHT}\ncost = 3", "np = cu = errors = None"], 1),
    "moved": ([HELPED, "HALF = ONE / 2", HELPER, "ONE = 1", "cost = 0"], 1),
    "helper lost": ([HELPER, "HALF = 0.5", HELPED, "errors = [1, 2]"], 1),
    "noisy": (["def (", "input()", "while True: print('x' * 9999)", f"exit()\n{RIGHT}"], 1),
    "magic": (["!touch ran\n%matplotlib inline\ncu.cost??", f"%%time\n{RIGHT}"], 1),
    "dies": (["import os; os._exit(1)", RIGHT, "import ctypes; ctypes.string_at(0)"], 1),
    "typo": ([RIGHT.replace(":", "")], 0),
    "endless": ([STUB.replace("return ...", "while 1:\n        pass") + "\ncost(1, 2, 3)"], 0),
    "=1+1": ([RIGHT], 1),
    MARKUP: ([STUB.replace("return ...", f"raise ValueError({MARKUP!r})"), "cost(1, 2, 3)"], 0),
}


def hand_in(path, cells):
    if isinstance(cells, list):
        metadata = {"kernelspec": {"name": "conda-env-ml-py", "display_name": "ML"}}
        cells = new_notebook(cells=[new_code_cell(cell) for cell in cells], metadata=metadata)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(cells), "utf-8")


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row.pop("student"): row for row in csv.DictReader(file)}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def lecture(start):
    return next(path for path in lectures() if path.name.startswith(start))


def posed(*paths):
    code = "".join(source for path in paths for source in submission.code_cells(path).values())
    return set(re.findall(r'cu\.check\("(\w+)', code))


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    work = home / "work"
    for student, (cells, _) in CLASS.items():
        hand_in(work / f"{student}.ipynb", cells)
    for path in lectures():
        hand_in(work / "li.si/course" / path.name, blank_copy(path, solutions=True))
        hand_in(work / "idle" / path.name, blank_copy(path, solutions=True))
    hand_in(work / "li.si/course/02_cost (1).ipynb", solved(lecture("02")))
    hand_in(work / "li.si/course/03 mine.ipynb", [NO_HALF, "open('new.txt', 'w')", "step = 1"])
    hand_in(work / "idle/.ipynb_checkpoints/02-checkpoint.ipynb", [RIGHT])
    hand_in(work / "__MACOSX/._wrong.ipynb", [RIGHT])
    hand_in(work / "renamed.txt", [RIGHT])
    hand_in(work / "Wrong/a.ipynb", ["from mine import cost"])
    (work / "Wrong/mine.py").write_text(f"import numpy as np\n{RIGHT}")
    (work / "cut.ipynb").write_bytes((work / "mended.ipynb").read_bytes()[:200])
    (work / "essay.docx").write_bytes(b"PK\x03\x04")
    before = files(work)
    with chdir(home), redirect_stdout(StringIO()) as said:
        main(["work"])
    assert files(work) == before
    return home / "marks", said.getvalue()


def test_everyone_has_the_mark_that_they_earned(marked):
    expected = {student: mark for student, (_, mark) in CLASS.items()}
    expected["'=1+1"], expected["wrong.ipynb"] = expected.pop("=1+1"), expected.pop("wrong")
    expected |= {"li.si": 1, "idle": 0, "renamed.txt": 1, "Wrong": 1, "cut": 0, "essay.docx": 0}
    marks = table(marked[0] / "marks.csv")
    assert {student: int(row["cost"]) for student, row in marks.items()} == expected
    assert (marked[0] / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert f"{len(expected)}/{len(expected)}" in marked[1]


def test_untouched_lectures_and_variables_add_no_exercise(marked):
    assert set(table(marked[0] / "marks.csv")["idle"]) == posed(lecture("02"))


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("cut", "cut off or damaged"),
        ("essay.docx", "No notebook with work"),
        ("idle", "No notebook with work"),
        ("dies", "The kernel died"),
        ("typo", "SyntaxError"),
        ("noisy", "ran for too long"),
    ],
)
def test_trouble_has_its_reason_everywhere(marked, student, reason):
    folder, said = marked
    assert reason in (folder / "feedback" / f"{student}.html").read_text("utf-8")
    assert reason in (folder / "class.html").read_text("utf-8") and reason in said


def test_the_pages_speak_in_the_checkers_words_with_the_commonest_mistake_first(marked):
    names = {}
    exec(f"import numpy as np\n{NO_HALF}", names)
    feedback = cu.check("cost", names["cost"])
    assert feedback.message in unescape((marked[0] / "feedback/wrong too.html").read_text("utf-8"))
    page = unescape((marked[0] / "class.html").read_text("utf-8"))
    assert "<td>cost<td>13<td>6<td>4" in page
    first = page.split("<h3>")[1]
    assert f"{feedback.mistake} (3 students)" in first and feedback.message in first
    assert re.findall(">([^<]+)</a>", first) == ["spoiled", "wrong too", "wrong.ipynb"]


def test_students_text_stays_text(marked):
    for page in [marked[0] / "class.html", marked[0] / "feedback" / f"{MARKUP}.html"]:
        html = page.read_text("utf-8")
        assert "<img" not in html and unescape(html).count(MARKUP) >= 3


def test_the_whole_course_earns_every_mark_and_its_stubs_earn_none(tmp_path):
    for path in lectures():
        hand_in(tmp_path / "solved" / path.name, solved(path))
        hand_in(tmp_path / "blank" / path.name, blank_copy(path, solutions=True))
    given = {source for path in lectures() for source in submission.code_cells(path).values()}
    work = Submission("solved", tmp_path / "solved", given)
    assert {name for name, passed in work.verdicts.items() if passed} == posed(*lectures())
    assert work.notes == {}
    blank = Submission("blank", tmp_path / "blank", given=set())
    assert blank.verdicts.keys() == work.verdicts.keys()
    assert [name for name, verdict in blank.verdicts.items() if verdict.attempted] == []


def test_a_call_of_input_is_noted_in_plain_words(tmp_path):
    hand_in(tmp_path / "ann.ipynb", ["name = input('Your name?')", RIGHT])
    work = Submission("ann", tmp_path / "ann.ipynb", given=set())
    assert [*work.notes.values()] == ["It calls input(), and nobody is there to answer."]
    assert work.verdicts["cost"].passed


def test_numbers_by_hand_and_mended_functions_follow_the_same_rule(tmp_path):
    cells = ["cost_by_hand = 14 / 8", "cost_by_hand = ...", "price_by_hand = 215"]
    cells += ["price_by_hand = 110", RIGHT.replace("cost", "mended_cost")]
    hand_in(tmp_path / "ann.ipynb", cells)
    verdicts = Submission("ann", tmp_path / "ann.ipynb", given=set()).verdicts
    marks = {name: verdict.passed for name, verdict in verdicts.items()}
    assert marks == {"cost_by_hand": True, "price_by_hand": False, "mended_cost": True}


def test_a_stub_is_no_mistake_and_hides_no_attempt_in_another_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, cell in [("ann/1", NO_HALF), ("ann/2", STUB), ("bob", STUB)]:
        hand_in(Path(f"work/{name}.ipynb"), [cell, "print('my notes')"])
    main(["work"])
    page = Path("marks/class.html").read_text("utf-8")
    assert "<td>cost<td>0<td>1<td>1" in page
    assert re.findall("<h3>(.*)</h3>", page) == ["cost: missing-half (1 student)"]


def test_a_cell_that_hangs_costs_no_mark(tmp_path, monkeypatch):
    monkeypatch.setattr(submission, "SECONDS", 10)
    hand_in(tmp_path / "ann.ipynb", ["import time; time.sleep(999)", RIGHT])
    work = Submission("ann", tmp_path / "ann.ipynb", given=set())
    assert work.verdicts["cost"].passed and list(work.notes) == ["ann.ipynb, cell 1"]


def test_late_work_is_added_but_edited_or_locked_marks_are_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    marks = Path("marks/marks.csv")
    for name in ["ann.pdf", "bob.pdf"]:
        Path(name).touch()
        main([".", "step", "cost"])
    assert marks.read_text("utf-8-sig") == "student,step,cost\nann.pdf,0,0\nbob.pdf,0,0\n"

    def locked(path, mode="r", *more, opened=Path.open, **options):
        if path.name == marks.name and path.parent.name == "marks" and mode != "rb":
            raise PermissionError
        return opened(path, mode, *more, **options)

    with monkeypatch.context() as excel:
        excel.setattr(Path, "open", locked)
        main([".", "cost"])
    assert table("marks/marks-new.csv")["bob.pdf"] == {"cost": "0"}

    marks.write_text("student,cost\nann.pdf,1\n")
    Path("cy.pdf").touch()
    main([".", "cost"])
    assert table(marks) == {"ann.pdf": {"cost": "1"}} and len(table("marks/marks-new.csv")) == 3
    assert "left as it is" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse a name that is not UTF-8")
def test_excel_loses_no_digit_and_a_garbled_name_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["007", "2027", "202701040001", os.fsdecode("张".encode("gbk"))]:
        Path(name).mkdir()
    with redirect_stdout(StringIO()):
        main([".", "cost"])
    assert list(table("marks/marks.csv")) == ["'007", "2027", "'202701040001", r"\xd5\xc5"]


@pytest.mark.parametrize(
    ("words", "said"), [(["nowhere"], "Name a folder"), ([".", "kost"], "no exercise 'kost'.*cost")]
)
def test_bad_arguments_are_explained(words, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=said):
        main(words)
    assert not Path("marks").exists()


def test_the_help_warns_that_it_is_no_sandbox(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert "no sandbox" in " ".join(capsys.readouterr().out.split())


def test_ctrl_c_leaves_nothing_behind(tmp_path):
    for number in range(20 * os.cpu_count()):
        hand_in(tmp_path / f"work/{number}.ipynb", [RIGHT])
    (tmp_path / "scratch").mkdir()
    command = [sys.executable, "-c", "from course_teaching.marks import main; main()", "work"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    env = os.environ | {"TMPDIR": str(tmp_path / "scratch")}
    with subprocess.Popen(command, cwd=tmp_path, env=env, **options) as process:
        assert process.stdout.readline().startswith("1/")
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == "Stopped. Nothing was written.\n"
    assert not (tmp_path / "marks").exists() and not list((tmp_path / "scratch").iterdir())
