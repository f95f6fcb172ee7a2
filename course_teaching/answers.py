"""Inside the marking kernel: run a student's cells, and check each answer as it appears."""

import ast
import os
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import Any
from unittest.mock import MagicMock

from IPython.core.compilerop import CachingCompiler
from IPython.core.error import StdinNotImplementedError
from IPython.core.inputtransformer2 import TransformerManager

from course_utils.exercises import EXERCISES, Feedback, check
from course_utils.exercises.watch import TooMuchWork, Watch
from course_utils.text import language, say, translated

IMPORTS = "import numpy as np, course_utils as cu"  # even if the student deletes or rebinds them


class Answers:
    """The last attempt at an exercise counts. A stub, or a variable of that name, is no attempt."""

    def __init__(self, folder: str, spoken: str) -> None:
        os.chdir(folder)
        self.spoken = spoken
        # No mark depends on a figure, or on a line such as !pip install.
        sys.modules["course_utils.plots"] = sys.modules["course_utils.explore"] = MagicMock()
        self.names: dict[str, Any] = {"__name__": "__main__", "get_ipython": MagicMock()}
        self.nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        self.values: dict[str, Any] = {}
        self.verdicts: dict[str, Feedback] = {}
        self.too_early: list[tuple[ast.stmt, str]] = []
        exec(IMPORTS, self.names)

    def run(self, source: str) -> list[str]:
        """Every statement runs, even after one that fails. Returns what went wrong."""
        try:
            source = TransformerManager().transform_cell(re.sub(r"^\s*%%.*", "", source))
            statements = ast.parse(source, "cell").body
        except (SyntaxError, ValueError) as error:
            return [f"SyntaxError: {error}"]
        filename = CachingCompiler().cache(source)  # so that the checker can quote a line
        return [problem for one in statements if (problem := self._run(one, filename))]

    def finish(self) -> dict[str, tuple[Any, ...]]:
        """Whatever needed a cell further down has a second chance."""
        for statement, filename in self.too_early.copy():
            self._run(statement, filename)
        self.names.update(self.values)
        for name in self.values:
            self._check(name)
        return {n: (v.passed, v.mistake, v.message, v.attempted) for n, v in self.verdicts.items()}

    def _run(self, statement: ast.stmt, filename: str) -> str:
        problem = ""
        try:
            with redirect_stdout(self.nowhere), redirect_stderr(self.nowhere), Watch(1_000_000):
                exec(compile(ast.Module([statement], []), filename, "exec"), self.names)
        except TooMuchWork:
            problem = say("It ran for too long, and was stopped.")
        except StdinNotImplementedError:
            problem = say("It calls input(), and nobody is there to answer.")
        except BaseException as error:
            problem = repr(error)[:300]
            if isinstance(error, NameError):
                self.too_early.append((statement, filename))
        exec(IMPORTS, self.names)
        if translated("en") != self.spoken:  # the teacher's language, whatever the notebook's
            language(self.spoken)
        for name in set(re.findall(r"\w+", ast.unparse(statement))):
            if name in EXERCISES and name in self.names:
                self._check(name)
        return problem

    def _check(self, name: str) -> None:
        value, earlier = self.names[name], self.verdicts.get(name)
        if earlier is not None and earlier.passed and value is self.values[name]:
            return  # it stays right, whatever becomes of its helpers
        feedback = check(name, value)
        if feedback.mistake != "not-a-function" and (feedback.attempted or earlier is None):
            self.values[name], self.verdicts[name] = value, feedback
