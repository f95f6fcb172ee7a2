"""What gradient_descent and sweep return, and how they print."""

from functools import cached_property

import numpy as np

from ..text import number, say, table, vector, wrapped
from .convergence import steps_needed
from .diagnosis import Diagnosis, diagnose
from .recorder import Record


class Run(Record):
    """The record of one descent, with its diagnosis."""

    @cached_property
    def diagnosis(self) -> Diagnosis:
        """What happened, and what to do next."""
        return diagnose(self)

    def __repr__(self) -> str:
        effects = abs(self.theta) * self.data.bowl.sizes[:-1]
        theta = np.where(effects < 1e-12 * effects.max(), 0, self.theta)  # hide round-off
        title = say("{run.method}, α = {run.alpha}, {run.steps:# step|# steps}", run=self)
        costs = f"J: {number(self.costs[0], 5)} → {number(self.costs[-1], 5)}"
        thetas = f"θ: {vector(self.thetas[0])} → {vector(theta)}"
        return f"{title}\n  {thetas}\n  {costs}\n{self.diagnosis}"


class Sweep(tuple[Run, ...]):
    """Runs that differ only in α."""

    def __repr__(self) -> str:
        data, start = self[0].data, self[0].thetas[0]
        needs = steps_needed(data, [run.alpha for run in self], start)
        rows = [["α", say("steps"), say("final J"), say("steps needed"), say("verdict")]]
        for run, needed in zip(self, needs):
            wait = say("never") if run.diverged else number(needed, 6 if needed < 1e6 else 2)
            J = number(run.costs[-1], 5)
            rows.append([number(run.alpha), f"{run.steps:,}", J, wait, say(run.diagnosis.kind)])
        best, needed = min(zip(self, needs), key=lambda pair: (pair[0].diverged, pair[1]))
        if best.diverged:
            verdict = "Every α is past the limit of {best.limit}. {best.diagnosis.advice}"
        elif best.converged:
            verdict = "α = {best.alpha} arrives first, after {steps:# step|# steps}."
        else:
            verdict = "None has converged; the best is α = {best.alpha}. {best.diagnosis.message}"
        steps = int(min(needed, 1e100))
        return f"{table(rows)}\n{wrapped(say(verdict, best=best, steps=steps))}"
