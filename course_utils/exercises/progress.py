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

SIGNS = {"untouched": "✎", "tried": "✗", "solved": "✓"}  # as the checker prints them
STATES = {sign: state for state, sign in SIGNS.items()}
RANK = list(SIGNS).index


class Progress:
    """`states` says of each exercise whether it is "solved", "tried" or "untouched"."""

    def __init__(self, folder: Path) -> None:
        self.states = {name: "untouched" for names in LECTURES.values() for name in names}
        self.files: dict[str, str] = {}  # the notebook with the best try at each exercise
        self.damaged: list[str] = []
        # Of two equal tries the later wins, so files that kept a lecture's name go last.
        for path in sorted(folder.glob("*.ipynb"), key=lambda path: (path.stem in LECTURES, path)):
            try:
                for name, state in _tries(json.loads(path.read_bytes())["cells"]):
                    if name in self.states and RANK(state) >= RANK(self.states[name]):
                        self.states[name], self.files[name] = state, path.name
            except (OSError, ValueError, LookupError, TypeError, AttributeError):
                self.damaged.append(path.name)

    def _lines(self) -> Iterator[tuple[str, str]]:
        """Each line of the report, after the file that it leads to, if any."""
        left = [name for name, state in self.states.items() if state != "solved"]
        count = "{n} of {all} exercises are solved.   ✓ solved   ✗ tried   ✎ untouched"
        yield "", say(count, n=len(self.states) - len(left), all=len(self.states))
        for lecture, names in LECTURES.items():
            signs = "   ".join(f"{SIGNS[self.states[name]]} {name}" for name in names)
            yield self.files.get(names[0], f"{lecture}.ipynb"), signs
        if next_up := next((name for name in left if name in self.files), None):
            yield self.files[next_up], say("Next up is {name}.", name=next_up)
        if absent := [name for name in left if name not in self.files]:
            old = "{n:# exercise is|# exercises are} in no notebook here: get fresh lectures."
            yield "", say(old, n=len(absent))
        for file in self.damaged:
            yield "", say("{file} is damaged, so its exercises are not counted.", file=file)
        yield "", say("Only saved work counts: run the check, and then save the notebook.")

    def __repr__(self) -> str:
        return "\n".join(f"{file}  {text}".strip() for file, text in self._lines())

    def _repr_html_(self) -> str:
        lines = []
        for file, text in self._lines():
            link = f'<a href="./{quote(file)}">{escape(file)}</a> &ensp; ' if file else ""
            lines.append(link + escape(text))
        style = "white-space: pre-wrap; line-height: 1.8"
        return f'<div class="mathjax_ignore" style="{style}">{"<br>".join(lines)}</div>'


def progress() -> Progress:
    """Show by lecture which exercises are solved, tried or untouched, and which comes next."""
    return Progress(Path.cwd())


def _tries(cells: Any) -> Iterator[tuple[str, str]]:
    """An exercise and its state, for each check and for each answer that has been begun."""
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        source, outputs = "".join(cell["source"]), cell.get("outputs", [])
        shown = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs]
        signs = re.findall("(?m)^[✎✗✓]", "\n".join(map("".join, shown))) or ["✎"]
        checked = re.findall(r"""(?m)^[^#\n]*check\(\s*["'](\w+)""", source)
        # A cell shows the value of its last check, unless an error stopped it on the way.
        way = 1 if any(output["output_type"] == "error" for output in outputs) else -1
        for name, sign in zip(checked[::way], signs[::way]):
            yield name, STATES[sign]
        has_dots = re.search(r"(?m)^[^#\n]*\.\.\.", source)
        for begun in re.finditer(r"(?m)^def (\w+)|^(\w+_by_hand) *=", source):
            name = begun[1] or begun[2]
            if name in EXERCISES and not EXERCISES[name].planted and not has_dots:
                yield name, "tried"
