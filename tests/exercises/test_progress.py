"""Progress, from folders as learners leave them."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import course_utils as cu
from course_utils.launcher.copies import blank_copy, lectures

NAME_ERROR = {"ename": "NameError", "evalue": "", "traceback": []}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for lecture in lectures():
        (tmp_path / lecture.name).write_text(json.dumps(blank_copy(lecture, True)))
    return tmp_path


def checked(name, answer):
    shown = new_output("execute_result", {"text/plain": repr(cu.check(name, answer))})
    return new_code_cell(f'cu.check("{name}", {name})', outputs=[shown])


def save(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)


def begun():
    return {name: state for name, state in cu.progress().states.items() if state != "untouched"}


def test_fresh_copies_and_run_all_leave_everything_untouched(monkeypatch):
    assert begun() == {} and "01_hypothesis.ipynb  Next up is hypothesis." in repr(cu.progress())
    monkeypatch.chdir(lectures()[0].parent)
    assert begun() == {}


def test_the_best_copy_counts_whatever_it_is_called(folder):
    right, wrong = (lambda t, x: t[0] + t[1] * x), (lambda t, x: t[0] * x)
    save("01_hypothesis.ipynb", checked("hypothesis", wrong))
    save("第一课 <b> #1.ipynb", checked("hypothesis", right), checked("price_by_hand", 3))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert begun() == {"hypothesis": "solved", "price_by_hand": "tried"}
    html = cu.progress()._repr_html_()
    assert "<b>" not in html and '%20%231.ipynb">第一课 &lt;b&gt; #1.ipynb</a> &ensp; Next' in html
    assert before == {path: path.read_bytes() for path in folder.iterdir()}


def test_of_two_checks_in_a_cell_the_verdict_shown_is_the_last_ones():
    cell = checked("price_by_hand", 215)
    cell.source = f'cu.check("hypothesis", hypothesis)\n{cell.source}'
    save("01_hypothesis.ipynb", cell)
    assert begun() == {"price_by_hand": "solved"}


def test_an_answer_without_its_check_is_tried():
    cells = ["def cost(theta, x, y):\n    return 1  # hmm...", "cost_by_hand = 2", "gradient = 3"]
    save("02_cost.ipynb", *map(new_code_cell, cells))
    assert begun() == {"cost": "tried", "cost_by_hand": "tried"}


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [{"cell_ty', b"[1]", b"\xff", b'{"cells": [3]}']
)
def test_a_damaged_notebook_is_named_and_the_rest_count(folder, content):
    (folder / "02_cost.ipynb").write_bytes(content)
    save("01_hypothesis.ipynb", checked("price_by_hand", 215))
    assert begun() == {"price_by_hand": "solved"}
    assert "02_cost.ipynb is damaged" in repr(cu.progress())


def test_next_up_is_in_a_notebook_that_the_learner_has():
    save("01_hypothesis.ipynb", checked("hypothesis", lambda t, x: t[0] + t[1] * x))
    assert "02_cost.ipynb  Next up is cost." in repr(cu.progress())
    assert "1 exercise is in no notebook here" in repr(cu.progress())


def test_a_verdict_is_not_given_to_a_later_check_that_never_ran():
    outputs = [new_output("stream", text="✓ Correct!"), new_output("error", **NAME_ERROR)]
    source = 'print(cu.check("cost", cost))\nprint(cu.check("gradient", gradient))'
    save("mine.ipynb", new_code_cell(source, outputs=outputs))
    assert begun() == {"cost": "solved"}
