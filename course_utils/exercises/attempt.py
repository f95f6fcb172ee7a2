"""Call a learner's function and record all that it does, even if it never returns."""

import ctypes
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from io import StringIO
from typing import Any

import numpy as np

from ..inputs import Array

PATIENCE = 1.4  # seconds


class OutOfTime(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


@dataclass
class Attempt:
    returned: Any = None
    error: BaseException | None = None
    printed: bool = False
    changed: dict[int, Any] = field(default_factory=dict)  # altered arguments, by position

    @cached_property
    def value(self) -> Array | None:
        return None if self.error else as_array(self.returned)


def attempt(function: Callable[..., Any], arguments: Sequence[Any]) -> Attempt:
    outcome, given, printed = Attempt(), deepcopy(arguments), StringIO()

    def call() -> None:
        try:
            with np.errstate(all="ignore"):
                returned = function(*given)
                outcome.returned = list(returned) if isinstance(returned, Iterator) else returned
        except BaseException as error:
            outcome.error = error

    # Python can stop a loop only from outside, and this way works on Windows too.
    thread = threading.Thread(target=call, daemon=True)
    with redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        thread.start()
        try:
            thread.join(PATIENCE)
        finally:
            if thread.is_alive():
                outcome.error = OutOfTime()
                _stop(thread)
    outcome.printed = printed.tell() > 0
    outcome.changed = {
        i: now for i, now in enumerate(given) if not np.array_equal(now, arguments[i])
    }
    return outcome


def _stop(thread: threading.Thread) -> None:
    for _ in range(30):  # a bare `except:` inside the loop may swallow the first few
        identity = ctypes.c_ulong(thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(identity, ctypes.py_object(OutOfTime))
        thread.join(0.005)
        if not thread.is_alive():
            return


def as_array(returned: Any) -> Array | None:
    """The numbers in a result, however they are wrapped; None if it is not just numbers."""
    if isinstance(returned, list | tuple):
        items = [as_array(item) for item in returned]
        shapes = {None if item is None else item.shape for item in items}
        return None if None in shapes or len(shapes) > 1 else np.squeeze(np.array(items, float))
    try:
        array = np.asarray(returned)
        if returned is None or array.dtype.kind in "SU" or np.iscomplex(array).any():
            return None
        return np.squeeze(array.real.astype(float))
    except (TypeError, ValueError, OverflowError):
        return None
