"""Each catalog is whole and up to date, with the numbers and formulas of the English."""

import re
from collections import Counter

import pytest

from course_utils.text import catalogs
from scripts import translations

each_language = pytest.mark.parametrize("code", catalogs())
KEPT = {
    "formulas": r"\$\$.*?\$\$|\$[^$]+\$",
    "code": r"`[^`]+`",
    "links": r"\]\([^)]*\)",
    "tags": r"</?\w+>",
    "blanks": r"{[^{}|]*}|{[\w.]+(?=:[^{}]*\|)",
    "numbers": r"\d+(?:[.,]\d+)*",
    "line structure": r'^(?:#+ |[->] |\d\. |"""|")|"$|\|(?![^{}]*})',
}


def differences(english, translation):
    """What must be the same in both, and is not. A plural's two forms may become one."""
    found = []
    for kind, pattern in KEPT.items():
        ours, theirs = (
            Counter(part.rstrip("}") for part in re.findall(pattern, text))
            for text in (english, translation)
        )
        if ours != theirs:
            found.append(f"{kind}: {dict(ours - theirs)} against {dict(theirs - ours)}")
    return found


@each_language
def test_nothing_waits_to_be_translated(code):
    catalog = translations.updated(code)
    assert [entry.id for entry in translations.waiting(catalog)] == [], "see make translations"
    assert not catalog.obsolete and catalog["en"].string == code


@each_language
def test_formulas_numbers_links_and_blanks_are_the_same(code):
    entries = [entry for entry in translations.updated(code) if entry.id]
    assert {e.id: found for e in entries if (found := differences(e.id, e.string))} == {}


@pytest.mark.parametrize(
    "wrong", ["J 是 $x^3$，{n} 步，0.5", "J 是 $x^2$，{m} 步，0.5", "J 是 $x^2$，{n} 步，0.6"]
)
def test_a_slip_in_a_translation_is_seen(wrong):
    english = "J is $x^2$ after {n:# step|# steps}, or 0.5"
    assert differences(english, wrong) and not differences(english, "J 是 $x^2$，{n} 步，0.5")


def test_the_slides_have_the_catalogs_words():
    words = translations.slide_words({code: translations.updated(code) for code in catalogs()})
    assert translations.SLIDE_WORDS.read_text("utf-8") == words
