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
        advice = f"Lower the tolerance, or leave it out. {cause}{remedy.advice}"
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
    if needed >= MUCH_FASTER * max(fewest, 1):
        switch = _settings(better, fewest)
        if overshoots:
            happened = "Overshooting: α is so near the limit that the zig-zag hardly shrinks."
            return replace(switch, kind="overshooting", happened=happened)
        happened = f"α is too small: at this rate the minimum takes {_about(needed)}."
        return replace(switch, kind="alpha too small", happened=happened)
    steps = _enough(max(needed, run.steps + 1))
    advice = f"It needs {_about(steps)} in all."
    if needed >= 2 * fewest:
        advice += f" α = {number(better)} would need {_about(fewest)}."
    if overshoots:
        happened = "Overshooting but converging: each step jumps across the valley, yet J falls."
        return Diagnosis("overshooting", happened, advice, run.alpha, steps)
    return Diagnosis("on its way", "Still on its way down.", advice, run.alpha, steps)


def _narrow_valley(data: Dataset, fewest: float) -> Diagnosis:
    happened = f"The valley is so narrow that no α will do: even the best needs {_about(fewest)}."
    alpha, steps = _best_once_scaled(data)
    if steps > max(PATIENCE, fewest / MUCH_FASTER):
        advice = (
            "Scaling will not cure it, because some features nearly repeat others. Leave one out, "
            "scale x before taking its powers, or use cu.normal_equation."
        )
        return Diagnosis("narrow valley", happened, advice)
    switch = _settings(alpha, steps)
    advice = f"Scale the features with data.scaled(). {switch.advice}"
    return replace(switch, kind="narrow valley", happened=happened, advice=advice, scale=True)


@once_per_dataset
def _best_once_scaled(data: Dataset) -> tuple[float, float]:
    return best_alpha(data.scaled(), np.zeros(data.parameters))


def _beyond_batch(run: "Run") -> Diagnosis:
    """No formula forecasts these methods, so say only what is known."""
    limit = run.method.limit(run.data)
    if run.diverged and limit < np.inf:
        alpha = rounded(limit / 2, math.floor)
        happened = f"Diverging: with β = {run.method.beta:g}, momentum's limit is {number(limit)}."
        return Diagnosis("diverging", happened, f"Try α = {number(alpha)}.", alpha)
    if run.diverged:
        return Diagnosis("diverging", "Diverging: J blew up.", "Divide α by 10 until it does not.")
    gap = f"J is {_excess(run)} above its minimum."
    if run.stopped_early:
        advice = "One small change in J proves little here. Leave the tolerance out."
        return Diagnosis("stopped early", f"Stopped early by the tolerance: {gap}", advice)
    if not run.method.uses_all_rows(run.data):
        advice = (
            "Mini-batches jitter around the minimum and do not settle. If J is still falling, "
            "take more steps; if not, use a smaller α or larger batches."
        )
        return Diagnosis("noisy", f"Not at the minimum: {gap}", advice)
    advice = "Take more steps. If J swings up and down without settling, use a smaller α."
    return Diagnosis("on its way", f"Not there yet: {gap}", advice)


def _settings(alpha: float, steps: float) -> Diagnosis:
    advice = f"Try α = {number(alpha)}, which needs {_about(steps)}."
    return Diagnosis("", "", advice, alpha, _enough(steps))


def _excess(run: "Run") -> str:
    return number(max(run.costs[-1] - cost(minimum(run.data), run.data), 0), 3)


def _enough(steps: float) -> int:
    return int(rounded(steps, math.ceil))


def _about(steps: float) -> str:
    if steps >= 1e12:
        return "over a trillion steps"
    return ("about " if steps >= 100 else "") + count(_enough(steps), "step")
