"""Which exercises are solved, read from the saved notebooks. Nothing is run, and nothing stored."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..text import say
from .topics import EXERCISES, LECTURES

STATES = {"✎": "untouched", "✗": "tried", "✓": "solved"}  # by the checker's signs, worst first
SIGNS = {state: sign for sign, state in STATES.items()}


class Progress:
    """`states` says of each exercise whether it is "solved", "tried" or "untouched"."""

    def __init__(self, folder: Path) -> None:
        self.files = {n: f"{file}.ipynb" for file, names in LECTURES.items() for n in names.split()}
        self.states, self.damaged = dict.fromkeys(self.files, "untouched"), []
        found = []
        for path in folder.glob("*.ipynb"):
            try:
                for name, sign in _verdicts(json.loads(path.read_bytes())["cells"]):
                    found.append((list(STATES).index(sign), path.stem in LECTURES, path.name, name))
            except (OSError, ValueError, LookupError, TypeError, AttributeError):
                self.damaged.append(path.name)
        for rank, _, file, name in sorted(found):  # so the best copy has the last word
            self.states[name], self.files[name] = list(SIGNS)[rank], file

    def _lines(self) -> Iterator[tuple[str, str]]:
        """Each line of the report, after the file that it leads to."""
        left = [name for name, state in self.states.items() if state != "solved"]
        count = "{n} of {all} exercises are solved.   ✓ solved   ✗ tried   ✎ untouched"
        yield "", say(count, n=len(self.states) - len(left), all=len(self.states))
        for names in map(str.split, LECTURES.values()):
            yield self.files[names[0]], "   ".join(f"{SIGNS[self.states[n]]} {n}" for n in names)
        for name in left[:1]:
            yield self.files[name], say("Next up is {name}.", name=name)
        for file in sorted(self.damaged):
            yield "", say("{file} is damaged, so its exercises are not counted.", file=file)
        yield "", say("Only saved work counts: run the check, and then save the notebook.")

    def __repr__(self) -> str:
        return "\n".join(f"{file}  {text}".strip() for file, text in self._lines())

    def _repr_html_(self) -> str:
        link = '<a href="./{}">{}</a> &ensp; '.format
        lines = (bool(f) * link(quote(f), escape(f)) + escape(text) for f, text in self._lines())
        style = "white-space: pre-wrap; line-height: 1.8"
        return f'<div class="mathjax_ignore" style="{style}">{"<br>".join(lines)}</div>'


def progress() -> Progress:
    """Show by lecture which exercises are solved, tried or untouched, and which comes next."""
    return Progress(Path.cwd())


def _verdicts(cells: Any) -> Iterator[tuple[str, str]]:
    """An exercise and its sign, for each check and for each answer that has been begun."""
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        source, outputs = "".join(cell["source"]), cell.get("outputs", [])
        shown = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs]
        signs = re.findall("(?m)^[✎✗✓]", "\n".join(map("".join, shown)))
        checked = re.findall(r"""(?m)^[^#\n]*check\(\s*["'](\w+)""", source)
        for name, sign in zip(checked[::-1], signs[::-1] or "✎"):  # a cell shows its last value
            if name in EXERCISES:
                yield name, sign
        for begun in re.finditer(r"(?m)^def (\w+)|^(\w+_by_hand) *=", source):
            name = begun[1] or begun[2]
            if name in EXERCISES and not EXERCISES[name].planted and "..." not in source:
                yield name, "✗"
