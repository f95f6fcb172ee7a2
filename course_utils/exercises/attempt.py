"""Call a learner's function and record all that it does, whatever that is."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from copy import copy, deepcopy
from io import StringIO
from itertools import islice
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .watch import Watch

LINES = 400_000  # of the learner's code, and more for large inputs
BLOWN_UP = 1e60
NextCall = Callable[[list], Sequence]  # from the results so far to the next arguments


class Attempt:
    """Only safe copies are kept, since the returned object may raise at any touch."""

    value: Array | None = None  # the numbers returned, without any axis of length 1
    error: BaseException | None = None
    kind: type | None = None  # the type returned, or None if the call itself failed
    shown = "?"
    items: Sequence[Array | None] = ()  # the first and last entries of a list or table
    shape: tuple[int, ...] = ()  # if it was an array

    def __init__(self, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
        self.arguments, self.after, printed = arguments, deepcopy(arguments), StringIO()
        repeats = max((a for a in arguments if isinstance(a, int)), default=1)
        self.size = repeats * sum(map(np.size, arguments))
        self.watch = Watch(LINES + 1000 * self.size)
        try:
            with redirect_stdout(printed), warnings.catch_warnings(action="ignore"), self.watch:
                self._read(self._call(function))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.error = error
        self.printed = printed.closed or printed.tell() > 0

    def _call(self, function: Callable[..., Any]) -> Any:
        return function(*self.after)

    def _read(self, returned: Any) -> None:
        returned = list(islice(returned, LINES)) if isinstance(returned, Iterator) else returned
        self.kind = type(returned)
        with suppress(Exception):
            self.shown = repr(returned)[:200]
        if isinstance(returned, np.ndarray):
            self.shape, returned = returned.shape, np.asarray(returned)
        if isinstance(returned, list | tuple) or len(self.shape) > 1:
            with suppress(Exception):
                self.items = [as_array(item) for item in (*returned[:3], *returned[-1:])]
        self.value = as_array(returned)

    @property
    def is_stub(self) -> bool:
        return self.kind is type(...) or isinstance(self.error, NotImplementedError)

    @property
    def changed(self) -> list[int]:
        """The positions of the arguments that were altered."""
        return [i for i, old in enumerate(self.arguments) if not np.array_equal(old, self.after[i])]


class Drive(Attempt):
    """Hundreds of calls for a figure, fast enough for a drag. Each result must be of `shape`."""

    def __init__(self, function: Any, next_call: NextCall, calls: int, shape: tuple = ()) -> None:
        self.function, self.next_call, self.calls, self.wanted = function, next_call, calls, shape
        self.results: list[Array] = []
        super().__init__(function, next_call([]))

    def _call(self, function: Callable[..., Any]) -> Any:
        """Stops at the first result that cannot be drawn, which the Attempt then looks at."""
        allowance, returned = self.watch.left, np.zeros(self.wanted)
        for call in range(self.calls):
            if call == 1:
                self.watch.rest_if_no_loops()
            self.watch.left = allowance
            value = as_array(returned := function(*map(copy, self.next_call(self.results))))
            if value is None or value.shape != self.wanted or not abs(value).max() < BLOWN_UP:
                break
            self.results.append(value)
        return returned


def as_array(returned: Any) -> Array | None:
    """The numbers in a result, however they are wrapped; None if it is not just numbers."""
    if isinstance(returned, list | tuple | Iterator):
        items = [as_array(item) for item in returned]
        shapes = {None if item is None else item.shape for item in items}
        return None if None in shapes or len(shapes) > 1 else np.squeeze(np.array(items, float))
    array = np.asarray(returned)
    is_complex = array.dtype.kind == "c" and array.imag.any()
    if returned is None or returned is ... or array.dtype.kind in "SUmM" or is_complex:
        return None
    return array.real.astype(float).squeeze()
