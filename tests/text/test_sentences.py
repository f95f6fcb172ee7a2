"""Messages are whole sentences, and their blanks are the ones that are filled in."""

import ast
import re
from string import Formatter

import numpy as np
import pytest

from course_utils.text.sentences import say
from tests.test_layers import SOURCES


@pytest.mark.parametrize(
    ("sentence", "value", "expected"),
    [
        ("{it}", 180.1379, "180.1"),
        ("{it:.5}", 19534.48, "19,534"),
        ("{it} {it:d}", 1500, "1,500 1500"),
        ("{it}", np.array([77.506, -0.0]), "(77.51, 0)"),
        ("{it:# row|# rows}", 1, "1 row"),
        ("{it:# row|# rows}", 1200, "1,200 rows"),
        ("{it:row #|rows #}", [3, 1200], "rows 3, 1200"),
        ("{it}", "{braces} and #", "{braces} and #"),
    ],
)
def test_blanks_suit_their_values(sentence, value, expected):
    assert say(sentence, it=value) == expected


def nodes(kind):
    for module, text in SOURCES.items():
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, kind):
                yield f"{module}:{node.lineno}", node


def test_no_words_are_glued_together():
    glued = []
    for place, node in nodes(ast.JoinedStr | ast.BinOp):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node.left, node.right]
        text = " ".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
        is_markup = re.search(r"<\w|\dpx|\(\?", text)
        if re.search(r"[A-Za-z]{2,} [a-z]{2,}", text) and not is_markup:
            glued.append(place)
    assert glued == []


def test_every_blank_is_filled():
    checked = 0
    for place, call in nodes(ast.Call):
        if getattr(call.func, "id", "") in ("say", "refusal") and isinstance(
            call.args[0], ast.Constant
        ):
            fields = [field for _, field, *_ in Formatter().parse(call.args[0].value) if field]
            names = {re.match(r"\w+", field)[0] for field in fields}
            assert names == {keyword.arg for keyword in call.keywords}, place
            checked += 1
    assert checked > 50
