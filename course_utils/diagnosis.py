"""What happened in a run and what to do next, in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np

from .dataset import Dataset
from .forecast import best_alpha, rounded, steps_needed
from .model import cost, max_learning_rate, minimum, once_per_dataset
from .wording import count, number

if TYPE_CHECKING:
    from .descent import Run

PATIENCE = 10_000  # a valley is narrow if even the best α needs more steps than this
MUCH_FASTER = 10  # an α is too small if a larger one arrives this many times sooner


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """A verdict, and the settings to try next. With `scale`, they are for data.scaled() from 0."""

    kind: str
    happened: str
    advice: str = ""
    alpha: float | None = None
    steps: int | None = None
    scale: bool = False

    @property
    def message(self) -> str:
        return f"{self.happened} {self.advice}".strip()

    def __repr__(self) -> str:
        return fill(self.message, 88)


def diagnose(run: "Run") -> Diagnosis:
    if run.converged:
        return Diagnosis("converged", "Converged: θ is at the minimum.")
    if run.method.name != "plain" or not run.method.uses_all_rows(run.data):
        return _beyond_batch(run)
    remedy = _remedy(run)
    if run.diverged:
        rising = run.blew_up or (run.steps and run.costs[-1] > run.costs[-2])
        happened = f"Diverging: α is past the limit of {number(max_learning_rate(run.data))}"
        happened += "." if rising else ". J has not turned upward yet, but it will."
        return replace(remedy, kind="diverging", happened=happened)
    if run.stopped_early:
        happened = (
            f"Stopped early: J changed by less than the tolerance, but it is still {_excess(run)} "
            "above its minimum."
        )
        cause = "" if remedy.kind == "on its way" else f"{remedy.happened} "
        lower = "" if remedy.kind == "narrow valley" else " Lower the tolerance, or leave it out."
        advice = cause + remedy.advice + lower
        return replace(remedy, kind="stopped early", happened=happened, advice=advice)
    return remedy


def recommend(runs: Sequence["Run"]) -> str:
    """What a sweep shows: which α to take, or what to try instead."""
    data, start = runs[0].data, runs[0].thetas[0]
    safe = [run for run in runs if not run.diverged]
    if not safe:
        limit = number(max_learning_rate(data))
        return f"Every α is past the limit of {limit}. {runs[0].diagnosis.advice}"
    steps = steps_needed(data, [run.alpha for run in safe], start)
    best = safe[steps.argmin()]
    if best.converged:
        return f"α = {number(best.alpha)} arrives first, after {count(steps.min(), 'step')}."
    return f"None has converged; the best is α = {number(best.alpha)}. {best.diagnosis.message}"


def _remedy(run: "Run") -> Diagnosis:
    """What holds this run of batch descent back, judged by the steps that each α would need."""
    data, start = run.data, run.thetas[0]
    better, fewest = best_alpha(data, start)
    if fewest > max(PATIENCE, run.steps):
        return _narrow_valley(data, fewest)
    needed = steps_needed(data, run.alpha, start).item()
    overshoots = run.alpha > max_learning_rate(data) / 2
    if run.diverged or needed >= MUCH_FASTER * max(fewest, 1):
        switch = _settings(better, fewest)
        if overshoots:
            happened = (
                "Overshooting: α is at the limit, or so near it that the zig-zag hardly shrinks."
            )
            return replace(switch, kind="overshooting", happened=happened)
        happened = f"α is too small: at this rate the minimum takes {_wait(needed)}."
        return replace(switch, kind="alpha too small", happened=happened)
    steps = max(needed, run.steps + 1)
    advice = f"It needs {_wait(steps)} in all."
    if needed >= 2 * fewest:
        advice += f" α = {number(better)} would need {_wait(fewest)}."
    if overshoots:
        happened = "Overshooting but converging: each step jumps across the valley, yet J falls."
        return Diagnosis("overshooting", happened, advice, run.alpha, _enough(steps))
    return Diagnosis("on its way", "Still on its way down.", advice, run.alpha, _enough(steps))


def _narrow_valley(data: Dataset, fewest: float) -> Diagnosis:
    happened = f"The valley is so narrow that no α will do: even the best needs {_wait(fewest)}."
    alpha, steps = _best_once_scaled(data)
    if steps <= PATIENCE:
        advice = f"Scale the features with data.scaled(), and then use α = {number(alpha)}."
        return Diagnosis("narrow valley", happened, advice, alpha, _enough(steps), scale=True)
    if data.has_uncentred_powers:
        cure = "Centre x before taking its powers: data.scaled().polynomial(degree).scaled()."
    else:
        cure = "Leave one out or lower the degree, or use cu.normal_equation."
    advice = f"Scaling will not cure it, because some features nearly repeat others. {cure}"
    return Diagnosis("narrow valley", happened, advice)


@once_per_dataset
def _best_once_scaled(data: Dataset) -> tuple[float, float]:
    return best_alpha(data.scaled(), np.zeros(data.parameters))


def _beyond_batch(run: "Run") -> Diagnosis:
    """No formula forecasts these methods, so their advice promises no number of steps."""
    data, start, limit = run.data, run.thetas[0], run.method.limit(run.data)
    gap = f"J is {_excess(run)} above its minimum."
    far = abs(minimum(data) - start).max()
    if run.diverged and limit < np.inf:
        alpha = rounded(limit / 2, math.floor)
        happened = f"Diverging: with β = {run.method.beta:g}, momentum's limit is {number(limit)}."
        found = Diagnosis("diverging", happened, f"Try α = {number(alpha)}.", alpha)
    elif run.diverged:
        found = Diagnosis("diverging", "Diverging: J blew up.", "Divide α by 10 until it does not.")
    elif run.stopped_early:
        advice = "One small change in J proves little here. Leave the tolerance out."
        found = Diagnosis("stopped early", f"Stopped early by the tolerance: {gap}", advice)
    elif run.method.name == "adam" and run.alpha * run.steps < far:
        alpha = rounded(10 * far / max(run.steps, 100), math.ceil)
        happened = f"α is too small: Adam moves about α a step, and θ has {number(far, 2)} to go."
        found = Diagnosis("alpha too small", happened, f"Try α = {number(alpha)}.", alpha)
    elif not run.method.uses_all_rows(data):
        advice = (
            "If J is still falling, take more steps or raise α. Mini-batches jitter and do not "
            "settle, so if it has stopped falling, use a smaller α or larger batches."
        )
        found = Diagnosis("noisy", f"Not at the minimum: {gap}", advice)
    else:
        advice = "Take more steps or raise α. If J swings up and down without settling, lower α."
        found = Diagnosis("on its way", f"Not there yet: {gap}", advice)
    if best_alpha(data, start)[1] > PATIENCE >= _best_once_scaled(data)[1]:
        advice = "The valley is very narrow: scale the features with data.scaled(), and try again."
        return replace(found, advice=advice, alpha=None, scale=True)
    return found


def _settings(alpha: float, steps: float) -> Diagnosis:
    advice = f"Try α = {number(alpha)}, which needs {_wait(steps)}."
    return Diagnosis("", "", advice, alpha, _enough(steps))


def _excess(run: "Run") -> str:
    return number(max(run.costs[-1] - cost(minimum(run.data), run.data), 0), 3)


def _enough(steps: float) -> int:
    return int(rounded(steps, math.ceil))


def _wait(steps: float) -> str:
    if steps >= 1e12:
        return "over a trillion steps"
    return count(steps, "step") if steps < 10_000 else f"about {count(_enough(steps), 'step')}"
