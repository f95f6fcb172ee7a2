"""The stored lectures: what nbval does not look at."""

import re

import nbformat
import numpy as np
import pytest

import course_utils as cu
from course_utils.exercises.topics import LECTURES as NAMES
from course_utils.launcher.copies import WIDGET_VIEW, lectures

LECTURES = lectures()
each_lecture = pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@each_lecture
def test_stored_outputs_are_whole_and_clean(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
        assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)
        bundles = [output.get("data", {}) for output in cell.outputs]
        assert not any(WIDGET_VIEW in bundle for bundle in bundles)
        if re.search(r"cu\.(explore|plots)\.", cell.source):
            html = bundles[-1]["text/html"]
            assert re.search(r'<img alt="[^"]{20,}" [^>]*base64,[^"]{2000}', html)
            assert ("bring it to life" in html) == ("cu.explore." in cell.source)


@each_lecture
def test_links_work_and_reach_both_neighbours(path):
    links = re.findall(r"\]\(([^)]+)\)", " ".join(cell.source for cell in cells(path, "markdown")))
    assert set(links) <= {lecture.name for lecture in LECTURES}
    place = LECTURES.index(path)
    assert {other.name for other in LECTURES[max(place - 1, 0) : place + 2]} <= {*links, path.name}


@each_lecture
def test_predictions_come_before_their_answers(path):
    text = "\n".join(cell.source for cell in cells(path, "markdown"))
    turns = re.findall(r"\*\*Predict\.\*\*|<summary>What happened", text)
    assert len(turns) >= 4 and turns == ["**Predict.**", "<summary>What happened"] * (
        len(turns) // 2
    )
    assert "You will be able to" in text and "## Recap" in text
    assert any("cu.explore." in cell.source for cell in cells(path, "code"))


@each_lecture
def test_a_question_over_a_live_figure_is_a_prediction(path):
    """So its answer is folded, and does not stand in plain text under the figure."""
    notebook = nbformat.read(path, as_version=4).cells
    for before, cell in zip(notebook, notebook[1:]):
        if cell.source.splitlines()[-1].startswith("cu.explore.") and "?" in before.source:
            assert "**Predict.**" in before.source


def exercises(path):
    notebook = nbformat.read(path, as_version=4).cells
    for place, cell in enumerate(notebook):
        if found := re.fullmatch(r'cu\.check\("(\w+)", \1\)', cell.source):
            hints = next(i for i in range(place, len(notebook)) if "Hint 1" in notebook[i].source)
            yield found[1], notebook[place - 1], notebook[hints], notebook[hints + 1]


def defined(source, name):
    namespace = {"np": np, "cu": cu}
    exec(source, namespace)
    return namespace[name]


@each_lecture
def test_solutions_pass_and_stubs_do_not(path):
    found = list(exercises(path))
    assert len(found) >= 2
    assert [name for name, *_ in found] == NAMES[path.stem]
    for name, stub, hints, solution in found:
        untouched = cu.check(name, defined(stub.source, name))
        assert not untouched.passed and not untouched.attempted
        assert hints.source.count("<details>") == 2 and solution.metadata.tags == ["solution"]
        code = re.search(r"```python\n(.*)```", solution.source, re.DOTALL)[1]
        assert cu.check(name, defined(code, name)).passed


def test_every_exercise_is_in_a_lecture():
    used = [name for path in LECTURES for name, *_ in exercises(path)]
    assert sorted(used) == sorted(cu.exercises.EXERCISES)
