"""The one descent loop, the Run that records it, and sweeps over the learning rate."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from textwrap import fill

import numpy as np
from numpy.typing import ArrayLike

from .dataset import Dataset, require_dataset
from .diagnosis import Diagnosis, diagnose, recommend
from .forecast import distance_left, steps_needed, target_distance
from .inputs import Array, as_count, as_numbers, as_one_theta, as_positive
from .methods import Method
from .model import unchecked_cost
from .wording import count, number, table, vector

MOST_NUMBERS = 50_000_000  # a history of 400 MB
BLOW_UP = 1e12  # a run stops once J has grown by this factor
STRIDE = 500  # steps between looks at the cost


@dataclass(frozen=True, eq=False, repr=False)
class Run:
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
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    @property
    def diverged(self) -> bool:
        """α is past the method's limit, however slowly J grows, or the run blew up."""
        limit = self.method.limit(self.data)
        if self.blew_up or self.alpha > limit * (1 + 1e-12):
            return True
        if limit < np.inf or self.method.name == "adam":
            return False
        # Mini-batches have no exact limit, and their jitter raises J a little, not tenfold.
        worst = max(self.costs[0], unchecked_cost(0 * self.theta, self.data))
        return bool(self.costs[-1] > 10 * worst)

    @property
    def converged(self) -> bool:
        """The run ended at the minimum, not merely where J changes little."""
        distance = distance_left(self.theta, self.data)
        return not self.diverged and distance <= target_distance(self.thetas[0], self.data)

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """What happened, and what to do next."""
        return diagnose(self)

    def until(self, tolerance: float) -> "Run":
        """This run, had it stopped at the first step that changes J by less than `tolerance`."""
        small = np.flatnonzero(_is_flat(self.costs, tolerance))
        if not small.size:
            return self
        thetas, costs = self.thetas[: small[0] + 2], self.costs[: small[0] + 2]
        return replace(self, thetas=thetas, costs=costs, blew_up=False, stopped_early=True)

    def __repr__(self) -> str:
        effects = abs(self.theta) * np.linalg.norm(self.data.reduced[0], axis=0)
        theta = np.where(effects < 1e-12 * effects.max(), 0, self.theta)  # hide round-off
        return (
            f"{self.method}, α = {number(self.alpha)}, {count(self.steps, 'step')}\n"
            f"  θ: {vector(self.thetas[0])} → {vector(theta)}\n"
            f"  J: {number(self.costs[0], 5)} → {number(self.costs[-1], 5)}\n"
            f"{self.diagnosis}"
        )


class Sweep(tuple[Run, ...]):
    """Runs that differ only in α."""

    def __repr__(self) -> str:
        rows = [["α", "steps", "final J", "steps needed", "verdict"]]
        for run in self:
            needed = steps_needed(run.data, run.alpha, run.thetas[0]).item()
            wait = "never" if run.diverged else number(needed, 6 if needed < 1e6 else 2)
            J = number(run.costs[-1], 5)
            rows.append([number(run.alpha), f"{run.steps:,}", J, wait, run.diagnosis.kind])
        return f"{table(rows)}\n{fill(recommend(self), 88)}"


def gradient_descent(
    data: Dataset,
    alpha: float = 0.1,
    steps: int = 1500,
    start: ArrayLike | None = None,
    tolerance: float | None = None,
    *,
    method: str = "plain",
    beta: float = 0.9,
    batch_size: int | None = None,
    seed: int = 0,
) -> Run:
    """Repeat θ := θ − α·gradient, from `start` (zeros by default).

    With a `tolerance`, stop as soon as a step changes J by less than that. `method` may also be
    "momentum" or "adam", which remember past gradients with weight `beta`. With a `batch_size`,
    each step looks at that many rows only, shuffled by `seed`.
    """
    settings = Method(method, beta, batch_size, seed)
    return _descend(data, [alpha], steps, start, tolerance, settings)[0]


def sweep(
    data: Dataset, alphas: ArrayLike, steps: int = 1500, start: ArrayLike | None = None
) -> Sweep:
    """One run of batch descent for each learning rate."""
    rates = as_numbers(alphas, "alphas").ravel().tolist()
    if not rates:
        raise ValueError("alphas is empty. Give the rates to try, such as [0.01, 0.03, 0.1].")
    return Sweep(_descend(data, rates, steps, start, None, Method()))


def _walk(theta: Array, alpha: Array, method: Method, data: Dataset) -> Iterator[Array]:
    """The loop itself. Each row of θ is one run, so a whole sweep takes each step together."""
    direction = method.direction(data)
    while True:
        theta = theta - alpha * direction(theta)
        yield theta


def _descend(
    data: Dataset,
    alphas: list[float],
    steps: int,
    start: ArrayLike | None,
    tolerance: float | None,
    method: Method,
) -> list[Run]:
    require_dataset(data)
    alphas = [as_positive(alpha, "The learning rate alpha", 0.1) for alpha in alphas]
    tolerance = None if tolerance is None else as_positive(tolerance, "tolerance", 0.001)
    steps = _steps_that_fit(steps, len(alphas) * (data.parameters + 1))
    zeros = np.zeros(data.parameters)
    start = zeros if start is None else as_one_theta(start, data.parameters, "start")

    thetas = np.empty((steps + 1, len(alphas), data.parameters))
    costs = np.empty((steps + 1, len(alphas)))
    thetas[0], costs[0] = start, unchecked_cost(start, data)
    if not costs[0, 0] < 1e280:
        raise ValueError("start is so far away that its cost overflows. Start nearer to 0.")
    ceiling = BLOW_UP * max(costs[0, 0], unchecked_cost(zeros, data))

    walk = _walk(thetas[0], np.outer(alphas, zeros + 1), method, data)
    done, finished = 0, np.zeros(len(alphas), dtype=bool)
    with np.errstate(over="ignore", invalid="ignore"):  # blowing up is a lesson, not an error
        while done < steps and not finished.all():
            new = slice(done + 1, min(done + STRIDE, steps) + 1)
            stride = np.concatenate(list(islice(walk, new.stop - new.start)))
            thetas[new] = stride.reshape(thetas[new].shape)
            costs[new] = unchecked_cost(thetas[new], data)
            finished |= ~(costs[new] <= ceiling).all(axis=0)
            if tolerance:
                finished |= _is_flat(costs[done : new.stop], tolerance).any(axis=0)
            done = new.stop - 1

    runs = []
    for alpha, path, J in zip(alphas, thetas.swapaxes(0, 1), costs[: done + 1].T):
        too_high = np.flatnonzero(~(ceiling >= J))
        end = too_high[0] + np.isfinite(J[too_high[0]]) if too_high.size else len(J)
        run = Run(data, alpha, method, path[:end].copy(), J[:end].copy(), bool(too_high.size))
        runs.append(run.until(tolerance) if tolerance else run)
    return runs


def _is_flat(costs: Array, tolerance: float) -> np.ndarray:
    return abs(np.diff(costs, axis=0)) < tolerance


def _steps_that_fit(steps: int, numbers_per_step: int) -> int:
    steps, most = as_count(steps, "steps", least=0), MOST_NUMBERS // numbers_per_step
    if steps > most:
        raise ValueError(
            f"Recording {count(steps, 'step')} would use too much memory: the most here is "
            f"{most:,}. If descent needs that many, scale the features with data.scaled()."
        )
    return steps
