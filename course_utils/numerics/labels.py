"""The names of features, and the labels that pandas puts on rows and columns."""

from collections.abc import Sequence
from typing import Any

from ..text import plain, refusal, subscript


def default_names(n: int) -> tuple[str, ...]:
    return ("x",) if n == 1 else tuple(f"x{subscript(j + 1)}" for j in range(n))


def column_names(table: Any) -> tuple[str, ...]:
    """The names of a DataFrame's columns, or the one name of a Series. Numbers are no names."""
    names = tuple(getattr(table, "columns", [getattr(table, "name", None)]))
    return names if all(isinstance(name, str) for name in names) else ()


def require_same_rows(x: Any, y: Any) -> None:
    """Either the labels or the order could be the right pairing, so the learner must choose."""
    if hasattr(x, "iloc") and hasattr(y, "iloc") and not x.index.equals(y.index):
        raise refusal(
            "x and y have different index labels, or the same ones in another order. To pair them "
            "by label, use y.loc[x.index]. To pair them by position, use y.to_numpy()."
        )


def _same_name(ours: str, theirs: str) -> bool:
    """Case does not matter, and neither does a unit in brackets that one name leaves out."""
    short, long = sorted([plain(ours), plain(theirs)], key=len)
    return short in (long, long.partition(" (")[0])


def require_same_features(ours: Sequence[str], theirs: Sequence[str]) -> None:
    unnamed = default_names(len(ours)) in (ours, theirs)
    if len(ours) != len(theirs) or not (unnamed or all(map(_same_name, ours, theirs))):
        differ = "The features were {ours}, not {theirs}. Use the same names, in the same order."
        raise refusal(differ, ours=ours, theirs=theirs)


def in_order(x: Any, names: Sequence[str]) -> Any:
    """The columns of a DataFrame, or the entries of one of its rows, in the order of `names`."""
    table = x.to_frame().T if hasattr(x, "to_frame") and len(names) > 1 else x
    given = column_names(table) if hasattr(table, "columns") else ()
    if not given or names == default_names(len(names)):
        return x
    found = [[n] if n in given else [g for g in given if _same_name(n, g)] for n in names]
    if any(len(matches) != 1 for matches in found):
        differ = "The features are {names}, not {given}. Rename them, or pass x.to_numpy()."
        raise refusal(differ, names=names, given=given)
    return x[[match for (match,) in found]]
