"""Explain an exception with the help of exceptions.toml, beside the learner's own line."""

import linecache
import re
import tomllib
import traceback
from pathlib import Path

from ..text import say
from .attempt import Attempt
from .exercise import Mistake
from .symptoms import symptom
from .watch import TooMuchWork

EXPLANATIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def explain(made: Attempt) -> Mistake:
    error = made.error or Exception()
    frames = list(traceback.walk_tb(error.__traceback__))
    said = traceback.format_exception_only(error)[-1].strip()  # safe, even if str(error) raises
    said = re.sub(r"^[\w.<>]*\.(?=\w+(:|$))", "", said)  # without the name of its module
    inside = [frame.f_code.co_name for frame, _ in frames if frame.f_code not in made.watch.ran]
    clues = f"{said} ({' '.join(inside)})"
    known = (name for name, entry in EXPLANATIONS.items() if re.search(entry["pattern"], clues))
    name = next(known, type(error).__name__)
    lines = [
        EXPLANATIONS.get(name, {}).get("sentence", say("Your function stopped with an error."))
    ]
    if made.kind:  # the function ended well, and it was reading its result that failed
        name, lines = "not-numbers", [symptom("not-numbers", kind=made.kind.__name__).sentence]
    for frame, line in [place for place in frames if place[0].f_code in made.watch.ran][-1:]:
        function = frame.f_code.co_qualname.split(".<locals>.<")[0].split(".")[-1]  # no <listcomp>
        lines.append(say("It was at line {line:d}, in {function}:", line=line, function=function))
        lines.append("    " + linecache.getline(frame.f_code.co_filename, line).strip())
    if not isinstance(error, TooMuchWork):
        lines.append(say("Python said: {said}", said=said))
    return Mistake(name, "\n".join(lines))
