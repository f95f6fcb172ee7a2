"""Call a learner's function hundreds of times for a figure: safely, and fast enough for a drag."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .attempt import Attempt, as_array
from .exceptions import explain
from .exercise import Mistake, Part
from .symptoms import of_result, symptom

FAR = 1e60  # a path that gets this far has blown up, and would soon overflow


class Drive(Attempt):
    """`next_call` makes the next arguments from the results so far, each of the given `shape`."""

    def __init__(
        self, function: Part, next_call: Callable[[list], Sequence], calls: int, shape: tuple = ()
    ) -> None:
        self.next_call, self.calls, self.wanted = next_call, calls, shape
        self.results: list[Array] = []
        self.is_callable = callable(function)
        super().__init__(function, next_call([]))

    def _call(self, function: Part) -> Any:
        """Stops at the first result that cannot be drawn, which the Attempt then looks at."""
        returned = np.zeros(self.wanted)
        allowance = self.watch.left * (1 + returned.size // 200)  # a table is more work
        for _ in range(self.calls):
            self.watch.left = allowance
            returned = function(*map(copy, self.next_call(self.results)))
            value = as_array(returned)
            if value is None or value.shape != self.wanted or not abs(value).max() < FAR:
                break
            self.results.append(value)
        return returned

    @property
    def problem(self) -> Mistake | None:
        """Why the calls ended early, in the checker's words."""
        if not self.is_callable:
            return symptom("not-a-function")
        return explain(self) if self.error else next(of_result(self, self.wanted), None)
