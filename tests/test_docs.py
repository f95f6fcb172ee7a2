"""The examples in the docs run as written, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import course_utils as cu
from tests.hard_data import offered

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", ["docs/reference.md", "docs/data.md", "CONTRIBUTING.md"])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    exercises = dict(cu.exercises.EXERCISES)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    for added in set(cu.exercises.EXERCISES) - set(exercises):
        del cu.exercises.EXERCISES[added]
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_covers_every_public_name():
    text = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = [*cu.__all__, *offered(cu.explore), *offered(cu.plots), *cu.exercises.EXERCISES]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", text)] == []
