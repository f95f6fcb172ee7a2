"""What happened in a run and what to do next, in words. No advice is given on trust.

For batch descent, a formula says how many steps each α needs. The other methods are tried out.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..dataset import Dataset
from ..model import cost, max_learning_rate
from ..numerics.inputs import Array
from ..text import say, wrapped
from .convergence import best_alpha, has_arrived, steps_needed, two_digits
from .methods import Method
from .recorder import Record, Recorder

PATIENCE = 10_000  # a valley is narrow if even the best α needs more steps than this
MUCH_FASTER = 10  # an α is too small if a larger one arrives this many times sooner
TRIAL_STEPS = np.array([100, 200, 500, 1000, 2000])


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
        return wrapped(self.message)


def diagnose(run: Record) -> Diagnosis:
    if run.converged:
        return Diagnosis("converged", say("Converged: θ is at the minimum."))
    if run.method.name != "plain" or not run.method.uses_all_rows(run.data):
        return _by_trial(run, *_beyond_batch(run))
    remedy = _remedy(run)
    if run.diverged:
        happened = say("Diverging: α is past the limit of {limit}.", limit=run.limit)
        if not (run.blew_up or (run.steps and run.costs[-1] > run.costs[-2])):
            happened += " " + say("J has not turned upward yet, but it will.")
        return replace(remedy, kind="diverging", happened=happened)
    if run.stopped_early:
        cause = "" if remedy.kind == "on its way" else remedy.happened
        also = "" if remedy.kind == "narrow valley" else say("Leave the tolerance out.")
        advice = f"{cause} {remedy.advice} {also}".strip()
        return replace(remedy, kind="stopped early", happened=_stopped(run), advice=advice)
    return remedy


def _remedy(run: Record) -> Diagnosis:
    """What holds this run of batch descent back, judged by the steps that each α would need."""
    data, start = run.data, run.thetas[0]
    better, fewest = best_alpha(data, start)
    if fewest > max(PATIENCE, run.steps):
        narrow = "The valley is so narrow that no α will do: even the best needs {steps}."
        return replace(_cure_for_valley(data), happened=say(narrow, steps=in_words(fewest)))
    needed = steps_needed(data, run.alpha, start).item()
    overshoots = run.alpha > max_learning_rate(data) / 2
    if run.diverged or needed >= MUCH_FASTER * max(fewest, 1):
        kind, why = "alpha too small", "α is too small: at this rate the minimum takes {steps}."
        if overshoots:
            kind = "overshooting"
            why = "Overshooting: α is at the limit, or so near it that the zig-zag hardly shrinks."
        advice = say("Try α = {alpha}, which needs {steps}.", alpha=better, steps=in_words(fewest))
        return Diagnosis(kind, say(why, steps=in_words(needed)), advice, better, _enough(fewest))
    steps = max(needed, run.steps + 1)
    advice = say("It needs {steps} in all.", steps=in_words(steps))
    if needed >= 2 * fewest:
        advice += " " + say("α = {alpha} would need {steps}.", alpha=better, steps=in_words(fewest))
    if overshoots:
        why = say("Overshooting but converging: each step jumps across the valley, yet J falls.")
        return Diagnosis("overshooting", why, advice, run.alpha, _enough(steps))
    return Diagnosis("on its way", say("Still on its way down."), advice, run.alpha, _enough(steps))


@lru_cache(1)  # an explorer asks on every move
def _cure_for_valley(data: Dataset) -> Diagnosis:
    zeros = np.zeros(data.parameters)
    alpha, steps = best_alpha(data.scaled(), zeros)
    if steps <= PATIENCE:
        cure = say("Scale the features with data.scaled(), and then use α = {alpha}.", alpha=alpha)
        return Diagnosis("narrow valley", "", cure, alpha, _enough(steps), scale=True)
    cause = say("Scaling will not cure it, because some features nearly repeat others.")
    if (centred := data.centred_first()) and best_alpha(centred, zeros)[1] <= PATIENCE:
        cure = say("Centre x before taking its powers: data.scaled().polynomial(degree).scaled().")
    else:
        cure = say("Leave one out or lower the degree, or use cu.normal_equation.")
    return Diagnosis("narrow valley", "", f"{cause} {cure}")


def _beyond_batch(run: Record) -> tuple[str, str]:
    """The kind of trouble that a run of momentum, Adam or mini-batches is in, and what happened."""
    if run.diverged and run.limit < np.inf:
        past = "Diverging: with β = {beta}, momentum's limit is {limit}."
        return "diverging", say(past, beta=run.method.beta, limit=run.limit)
    if run.diverged:
        return "diverging", say("Diverging: J blew up.")
    if run.stopped_early:
        return "stopped early", f"{_stopped(run)} {say('Leave the tolerance out.')}"
    far = abs(run.data.bowl.minimum - run.thetas[0]).max()
    if run.method.name == "adam" and run.alpha * run.steps < far:
        slow = "α is too small: Adam moves about α a step, and θ has {far:.2} to go."
        return "alpha too small", say(slow, far=far)
    kind = "on its way" if run.method.uses_all_rows(run.data) else "noisy"
    return kind, say("Not there yet: J is {excess:.3} above its minimum.", excess=_excess(run))


def _by_trial(run: Record, kind: str, happened: str) -> Diagnosis:
    best = _best_trial(run.data, run.thetas[0], run.method)
    if not best.converged:
        scaled = _best_trial(run.data.scaled(), 0 * run.theta, run.method)
        best = scaled if scaled.converged or _excess(scaled) < _excess(best) / 10 else best
    if best.converged:
        advice = "Try α = {alpha} for {steps} steps: in a trial, that reached the minimum."
    elif best.costs[-1] < run.costs[-1] and not best.diverged:
        advice = "Try α = {alpha} for {steps} steps: in a trial, that brought J down to {J:.5}."
    else:
        advice = "No α did better in a short trial. cu.normal_equation gives the minimum itself."
        return Diagnosis(kind, happened, say(advice))
    advice = say(advice, alpha=best.alpha, steps=best.steps, J=best.costs[-1])
    if scale := best.data is not run.data:
        advice = f"{say('Scale the features with data.scaled(), and start from 0.')} {advice}"
    return Diagnosis(kind, happened, advice, best.alpha, best.steps, scale)


def _best_trial(data: Dataset, start: Array, method: Method) -> Record:
    """Of many rates, the one that arrives first, or else the one that ends lowest."""
    is_distance = method.name == "adam"
    top = abs(data.bowl.minimum - start).max() if is_distance else max_learning_rate(data)
    alphas = [two_digits(np.clip(top, 1e-290, 1e290) / 2 / 3**k) for k in range(10)]
    rows_a_step = 1 if method.uses_all_rows(data) else int(method.batch_size or 1)
    counts = TRIAL_STEPS[: max(1, (TRIAL_STEPS * rows_a_step <= 2e6).sum())]

    def score(trial: Record) -> tuple[int, int, float]:
        """Rank, steps and J. Adam may arrive and be thrown out again, so staying ranks first."""
        if trial.diverged:
            return 3, counts[-1], np.inf
        there = has_arrived(trial.thetas, start, data)
        stays, arrives = [k for k in counts if there[k:].all()], [k for k in counts if there[k]]
        rank = 0 if stays else 1 if arrives else 2
        return rank, min(stays or arrives or [counts[-1]]), trial.costs[-1]

    best = min(Recorder(data, alphas, counts[-1], start, method).descend(Record), key=score)
    # Run it again by itself, as the learner will: side by side, the round-off differs.
    return Recorder(data, [best.alpha], score(best)[1], start, method).descend(Record)[0]


def _stopped(run: Record) -> str:
    early = "Stopped early: J changed by less than ε, but it is still {J:.3} above its minimum."
    return say(early, J=_excess(run))


def _excess(run: Record) -> float:
    return max(run.costs[-1] - cost(run.data.bowl.minimum, run.data), 0.0)


def _enough(steps: float) -> int:
    return int(two_digits(steps, up=True))


def in_words(steps: float) -> str:
    if steps >= 1e12:
        return say("over a trillion steps")
    if steps >= 10_000:
        return say("about {steps} steps", steps=_enough(steps))
    return say("{steps:# step|# steps}", steps=int(steps))
