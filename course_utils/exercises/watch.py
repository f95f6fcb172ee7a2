"""Watch a learner's code run: note what it uses, and stop it when it has done too much work.

Work is counted in lines of the learner's own code, so a slow computer or import costs nothing.
"""

import dis
import os
import re
import sys
import weakref
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

PACKAGE = str(Path(__file__).parents[1])
FORMULAS = {os.path.join(PACKAGE, name) for name in ("model.py", "descent.py", "dataset.py")}
LIBRARY_CALL = 40  # counts as this many lines, however long it takes


class TooMuchWork(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


@cache
def is_learners(filename: str) -> bool:
    libraries = (PACKAGE, os.path.dirname(os.__file__), "<frozen")
    return not filename.startswith(libraries) and "-packages" not in filename


@cache
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line never begins a new line."""
    return any(s.opcode in dis.hasjrel and s.argval == s.offset for s in dis.get_instructions(code))


class Watch:
    def __init__(self, lines: int) -> None:
        self.left, self.watching = lines, False
        self.ran: dict[CodeType, dict[str, Any]] = {}  # the learner's code, with its globals
        self.course_calls: dict[str, None] = {}  # in order

    def __enter__(self) -> None:
        self.earlier, self.watching = sys.gettrace(), True  # a debugger's, perhaps
        sys.settrace(self._on_call)

    def __exit__(self, *_: Any) -> None:
        self.watching = False
        sys.settrace(self.earlier)

    def _on_call(self, frame: FrameType, *_: Any) -> Any:
        code = frame.f_code
        if is_learners(code.co_filename):
            self.ran[code], frame.f_trace_opcodes = frame.f_globals, _jumps_to_itself(code)
            return partial(self._on_line)  # one for each frame, so that its end can be noticed
        if code.co_filename in FORMULAS:
            self.course_calls[f"cu.{code.co_name}"] = None
        if frame.f_back and frame.f_back.f_code in self.ran:
            self.left -= LIBRARY_CALL
        return None

    def _on_line(self, frame: FrameType, event: str, _: Any) -> None:
        self.left -= 1
        if self.left < 0 and event in ("line", "opcode"):
            # Python drops a tracer that raises, and a bare `except:` would then loop on unwatched.
            weakref.finalize(frame.f_trace, self._resume, frame)
            raise TooMuchWork

    def _resume(self, frame: FrameType) -> None:
        if self.watching:
            frame.f_trace = partial(self._on_line)
            sys.settrace(self._on_call)

    def _instructions(self) -> Iterator[tuple[dis.Instruction, Any]]:
        """Each instruction of the learner's, with the global that it loads, if any."""
        for code, names in self.ran.items():
            for step in dis.get_instructions(code):
                yield step, names.get(step.argval) if step.opname == "LOAD_GLOBAL" else None

    def rest_if_no_loops(self) -> None:
        """With no loop, and no helper still unseen, code must end. Unwatched, it runs faster."""
        sys.settrace(None)
        for step, value in self._instructions():
            helper = getattr(value, "__code__", None)
            is_unseen = helper and helper not in self.ran and is_learners(helper.co_filename)
            if is_unseen or re.search("BACKWARD|MAKE_FUNCTION|LOAD_DEREF", step.opname):
                sys.settrace(self._on_call)
                return

    def outside_values(self) -> dict[str, Any]:
        return {step.argval: value for step, value in self._instructions() if value is not None}

    def tools(self) -> Iterator[str]:
        """The functions of the course that ran, and the operators and libraries' names in use."""
        yield from self.course_calls
        for step, value in self._instructions():
            is_ready_made = callable(value) and getattr(value, "__code__", None) not in self.ran
            if step.opname == "BINARY_OP":
                yield step.argrepr.rstrip("=")
            elif is_ready_made or step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                yield step.argval
