"""Numbers as people write them: 1,234.5 and 1.234,5 and $4,000 and (12) and 15 %."""

import re
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MISSING = re.compile(
    r"[-–—−?.:*_/…]*|n\.?/?[ad]\.?|nan|nat|<na>|null|none|nil|missing|unknown|k\.a\.|\\n|#\S*|无|缺失",
    re.IGNORECASE,
)
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥￥₹₩₽₺₪฿]|USD|CAD|AUD|EUR|GBP|CHF|CNY|RMB|JPY|INR|Rs\.?|kr\.?)"
NUMBER = re.compile(
    rf"""[\s'="]* (?P<open>\()? \s* (?P<sign>[-−–+]?) \s* (?P<currency>{CURRENCY})? \s*
    (?P<late_sign>[-−–(]?) \s*
    (?P<digits>[.,]?\d (?:[\d.,'’\s]*\d)? (?:\.(?![-–]))? (?:[eE][-+]?\d+)?)
    (?:[.,][-–]+|(?P<last_sign>-))? \s*
    (?P<unit>{CURRENCY}|[%‰]|°?[^\W\d_][^\W\d_/]{{0,7}}\.?[ /]?[^\W\d_]{{0,4}}[23.]?|°)?
    \s* (?P<close>\))? (?P<footnote>(?:\s*(?:\[[\w ]+\]|[*†‡§\#]))*) [\s"]*""",
    re.VERBOSE,
)
# Digits in groups of three, or of two as in India. {0} is the thousands mark, {1} the decimal mark.
GROUPS = r"(?:\d*|(?!0\D)\d{{1,3}}(?:[{0}'’\s]\d{{3}}|[{0}]\d\d(?=[{0}]))+)(?:[{1}]\d*)?(?:[eE].*)?"
VALID = {".": re.compile(GROUPS.format(",", ".")), ",": re.compile(GROUPS.format(".", ","))}
ACCOUNTING_ZERO = re.compile(rf"\s*({CURRENCY}\s*[-–]+|[-–]+\s*{CURRENCY})\s*")
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as Chinese keyboards type


class Spelling(NamedTuple):
    digits: slice  # empty for a dash that means 0
    sign: int
    unit: str
    marks: str  # the decimal marks that it could be using: both if ambiguous, none if whole
    is_money: bool
    footnote: bool = False


@lru_cache(10_000)
def spelling_of(text: str) -> Spelling | None:
    """How this text writes a number, or None if it does not."""
    text = text.translate(FULL_WIDTH)
    if ACCOUNTING_ZERO.fullmatch(text):
        return Spelling(slice(0, 0), 1, re.sub(r"[-–\s]", "", text), "", is_money=True)
    found = NUMBER.fullmatch(text) if len(text) < 100 else None
    if not found or ("(" in text) != bool(found["close"]):
        return None
    marks = "".join(mark for mark, valid in VALID.items() if valid.fullmatch(found["digits"]))
    if not marks:
        return None
    signs = set(found.group("open", "sign", "late_sign", "last_sign")) - {None, "", "+"}
    unit = (found["currency"] or "") + (found["unit"] or "").strip()
    marks = marks if re.search("[.,]", found["digits"]) else ""
    digits = slice(*found.span("digits"))
    is_money = bool(re.fullmatch(CURRENCY, unit))
    return Spelling(digits, -1 if signs else 1, unit, marks, is_money, bool(found["footnote"]))


def is_number(cell: Any) -> bool:
    if isinstance(cell, str):
        return spelling_of(cell) is not None
    return isinstance(cell, Real | Decimal | np.bool_) and cell == cell  # NaN is not


def is_text(cell: Any) -> bool:
    missing = MISSING.fullmatch(cell.strip()) if isinstance(cell, str) else pd.isna(cell) is True
    return not missing and not is_number(cell)
