"""Note down each step of a descent, and say when to stop."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..dataset import Dataset
from ..model import cost, max_learning_rate
from ..numerics.inputs import Array, ArrayLike, as_count, as_positive, as_start, require_dataset
from ..text import refusal
from .convergence import has_arrived
from .methods import Method

MOST_NUMBERS = 50_000_000  # a history of 400 MB
BLOW_UP = 1e12  # a run stops once J has grown by this factor
STRIDE = 500  # steps between looks at the cost


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    """One descent. `thetas[k]` and `costs[k]` are θ and J after k steps."""

    data: Dataset
    alpha: float
    method: Method
    thetas: Array
    costs: Array
    blew_up: bool = False
    stopped_early: bool = False

    @property
    def theta(self) -> Array:
        return self.thetas[-1].copy()

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    @property
    def limit(self) -> float:
        """The α past which this method must diverge; infinite where no formula gives one."""
        method = self.method
        if method.name == "adam" or not method.uses_all_rows(self.data):
            return np.inf
        return max_learning_rate(self.data) * (1 + method.beta if method.name == "momentum" else 1)

    @property
    def diverged(self) -> bool:
        """α is past the method's limit, however slowly J grows, or the run blew up."""
        if self.blew_up or self.alpha > self.limit * (1 + 1e-12):
            return True
        if self.limit < np.inf or self.method.name == "adam":
            return False
        # Mini-batches have no exact limit, and their jitter raises J a little, not tenfold.
        return bool(self.costs[-1] > 10 * max(self.costs[0], cost(0 * self.theta, self.data)))

    @property
    def converged(self) -> bool:
        """The run ended at the minimum, not merely where J changes little."""
        return not self.diverged and bool(has_arrived(self.theta, self.thetas[0], self.data))

    def until(self, tolerance: float) -> Self:
        """This run, had it stopped at the first step that changes J by less than `tolerance`."""
        small = np.flatnonzero(abs(np.diff(self.costs)) < tolerance)
        if not small.size:
            return self
        thetas, costs = self.thetas[: small[0] + 2], self.costs[: small[0] + 2]
        return replace(self, thetas=thetas, costs=costs, blew_up=False, stopped_early=True)


class Recorder:
    """θ has a column for each of the `alphas`, so that a whole sweep takes each step together."""

    def __init__(
        self,
        data: Dataset,
        alphas: list[float],
        steps: int,
        start: ArrayLike | None,
        method: Method,
        tolerance: float | None = None,
    ) -> None:
        require_dataset(data)
        self.data, self.method, self.gradient = data, method, method.direction(data)
        self.tolerance = 0 if tolerance is None else as_positive(tolerance, "tolerance")
        self.alpha = np.tile([as_positive(a, "alpha") for a in alphas], (data.parameters, 1))
        self.to_go = as_count(steps, "steps", least=0) + 1
        if self.to_go - 1 > (most := MOST_NUMBERS // (self.alpha.size + len(alphas))):
            big = "Over {most} steps would use too much memory. Scale the features instead."
            raise refusal(big, most=most)
        start = as_start(start, data.parameters)
        self.ceiling = BLOW_UP * cost([start, 0 * start], data).max()
        if not self.ceiling < 1e292:
            raise refusal("start is so far away that its cost overflows. Start nearer to 0.")
        self.start = np.column_stack([start] * len(alphas))
        self.finished = np.zeros(len(alphas), dtype=bool)
        self.latest: list[Array] = []  # the θ whose J is not known yet
        self.strides: list[tuple[Array, Array]] = []  # θ and J, each by step and then by α

    def record(self, theta: Array) -> bool:
        """Working out J for many steps at once is far quicker than doing so at each."""
        self.latest.append(theta)
        self.to_go -= 1
        if self.to_go and len(self.latest) < STRIDE:
            return True
        thetas = np.concatenate(self.latest).reshape(-1, *theta.shape).swapaxes(1, 2)
        finite = np.isfinite(thetas)
        costs = np.where(finite.all(axis=2), cost(np.where(finite, thetas, 0), self.data), np.inf)
        self.finished |= ~(costs <= self.ceiling).all(axis=0)
        self.finished |= (abs(np.diff(costs, axis=0)) < self.tolerance).any(axis=0)
        self.strides.append((thetas, costs))
        self.latest.clear()
        return self.to_go > 0 and not self.finished.all()

    def finish(self, kind: type[Record]) -> list[Any]:
        """A record for each α, cut off where it blew up or met the tolerance."""
        thetas, costs = (np.concatenate(part).swapaxes(0, 1) for part in zip(*self.strides))
        records = []
        for alpha, path, J in zip(self.alpha[0].tolist(), thetas, costs):
            too_high = np.flatnonzero(~(self.ceiling >= J))  # NaN counts as too high
            blew_up, end = bool(too_high.size), len(J)
            if blew_up:
                end = too_high[0] + 1 if np.isfinite(J[too_high[0]]) else too_high[0]
            whole = kind(self.data, alpha, self.method, path[:end], J[:end], blew_up)
            records.append(whole.until(self.tolerance))
        return records

    @np.errstate(all="ignore")
    def descend(self, kind: type[Record]) -> list[Any]:
        """The loop of gradient_descent, for sweeps and trials."""
        thetas = self.start
        while self.record(thetas):
            thetas = thetas - self.alpha * self.gradient(thetas)
        return self.finish(kind)
