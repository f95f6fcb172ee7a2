"""Call a learner's function and record all that it does, whatever that is."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from copy import copy, deepcopy
from io import StringIO
from itertools import islice
from typing import Any

import numpy as np

from ..numerics.inputs import LARGEST, Array
from .exercise import Part, agree
from .watch import Watch

LINES = 400_000  # of the learner's code, and more for large inputs
BLOWN_UP = 1e60
NextCall = Callable[[list], Sequence]  # from the results so far to the next arguments


class Attempt:
    """Only safe copies are kept, since the returned object may raise at any touch."""

    value: Array | None = None  # the numbers returned, without any axis of length 1
    error: BaseException | None = None
    kind: type | None = None  # the type returned, or None if the call itself failed
    shown = ""  # how it prints
    items: Sequence[Array | None] = ()  # the first and last entries of a list or table
    shape: tuple[int, ...] = ()  # if it was an array

    def __init__(self, function: Part, arguments: Sequence[Any], expected: Array) -> None:
        self.function, self.expected = function, expected
        self.arguments, self.after = arguments, deepcopy(arguments)  # the call gets the copy
        repeats = max((a for a in arguments if isinstance(a, int)), default=1)  # such as steps
        self.size = repeats * sum(map(np.size, arguments))
        self.watch, printed = Watch(LINES + 1000 * self.size), StringIO()
        try:
            with redirect_stdout(printed), warnings.catch_warnings(action="ignore"), self.watch:
                self._read(self._call())
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.error = error
        self.printed = printed.closed or printed.tell() > 0

    def _call(self) -> Any:
        return self.function(*self.after)

    def _read(self, returned: Any) -> None:
        returned = list(islice(returned, LINES)) if isinstance(returned, Iterator) else returned
        self.kind, self.shown = type(returned), "?"
        with suppress(Exception):
            self.shown = repr(returned)[:200]
        if isinstance(returned, np.ndarray):
            self.shape, returned = returned.shape, np.asarray(returned)
        if isinstance(returned, list | tuple) or len(self.shape) > 1:
            with suppress(Exception):
                self.items = [as_array(item) for item in (*returned[:3], *returned[-1:])]
        self.value = as_array(returned)

    @property
    def is_right(self) -> bool:
        return agree(self.value, self.expected)

    @property
    def has_right_shape(self) -> bool:
        return self.value is not None and self.value.shape == self.expected.shape

    @property
    def is_stub(self) -> bool:
        return self.kind is type(...) or isinstance(self.error, NotImplementedError)

    @property
    def changed(self) -> list[int]:
        """The positions of the arguments that were altered."""
        return [i for i, old in enumerate(self.arguments) if not np.array_equal(old, self.after[i])]


class Drive(Attempt):
    """Hundreds of calls for a figure, fast enough for a drag. Each result must be of `shape`."""

    def __init__(self, function: Part, next_call: NextCall, calls: int, shape: tuple = ()) -> None:
        self.next_call, self.calls = next_call, calls
        self.results: list[Array] = []
        super().__init__(function, next_call([]), np.zeros(shape))

    def _call(self) -> Any:
        """Stops on blowing up, or at a result that cannot be drawn, which the Attempt looks at."""
        allowance, returned = self.watch.left, self.expected
        for call in range(self.calls):
            if call == 1:
                self.watch.rest_if_no_loops()
            self.watch.left = allowance
            returned = self.function(*map(copy, self.next_call(self.results)))
            value = as_array(returned)
            if value is None or value.shape != self.expected.shape:
                break
            if (size := abs(value).max()) < LARGEST:
                self.results.append(value)
            if size > BLOWN_UP or np.isnan(size):
                break
        return returned


def walk(step: Part, start: Array, x: Array, y: Array, alpha: float, steps: int) -> Drive:
    """Descend with the learner's step: each call begins where the last one ended."""
    return Drive(step, lambda path: (path[-1] if path else start, x, y, alpha), steps, (2,))


def costs_at(cost: Part, thetas: Any, x: Array, y: Array) -> Drive:
    return Drive(cost, lambda costs: (thetas[len(costs)], x, y), len(thetas))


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
