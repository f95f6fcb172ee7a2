"""Explorers of gradient descent (lectures 5 to 7, and 11)."""

from collections.abc import Callable
from functools import lru_cache
from itertools import cycle

import numpy as np

from ..dataset import Dataset
from ..descent import gradient_descent
from ..model import cost, max_learning_rate
from ..numerics.inputs import Array, ArrayLike, as_positive, as_start
from ..plots.colours import BEST_FIT, COST, INK, MODEL, RIVALS
from ..plots.contour_panel import ContourMap, ContourPanel, Trail, corners
from ..plots.cost_figures import Runs, name_runs
from ..plots.curve_panels import History, RatePanel, history_axes
from ..plots.fit_panel import FitPanel
from ..plots.frames import frame_for_paths, require_line, typical_sizes
from ..plots.strokes import thinned
from ..plots.style import SCENERY, in_rows, moving_line, new_figure, styled
from ..plots.surface_panel import BESIDE_A_BOWL, SurfacePanel
from ..runs.convergence import two_digits
from ..runs.run import Run
from ..text import number, refusal, say
from .controls import STARTS, Slider, ThetaSliders, camera, player
from .drags import along, place, rotate
from .explorer import Explorer
from .yours import YourStep


def gentle_alpha(data: Dataset, alpha: float | None) -> float:
    """The given α, or else one that is too gentle to zig-zag."""
    gentle = two_digits(0.45 * max_learning_rate(data))
    return gentle if alpha is None else as_positive(alpha, "alpha")


def _cost_range(data: Dataset, frame: Array) -> Array:
    return np.array([cost(data.bowl.minimum, data), cost(corners(frame), data).max()])


@styled
def descent(
    data: Dataset,
    alpha: float | None = None,
    steps: int = 600,
    start: ArrayLike | None = None,
    surface: bool = False,
    step: Callable | None = None,
) -> Explorer:
    """Click a start on the contours, then step, rewind or play. With `surface`, see the bowl.

    Give your own step(theta, x, y, alpha), and it does the walking.
    """
    require_line(data)
    start, alpha = as_start(start, 2), gentle_alpha(data, alpha)
    frame = frame_for_paths(data, [gradient_descent(data, alpha, steps, start).thetas], zoom=1)
    figure, (left, middle, right) = new_figure(BESIDE_A_BOWL, 450) if surface else new_figure(3)
    fit = FitPanel(left, data, title=say("The line"))
    contours = ContourPanel(middle, data, frame, say("The path"))
    ahead = moving_line(middle, color=MODEL, alpha=0.4, linewidth=2)
    ahead.set_zorder(2 if surface else SCENERY)  # as scenery, it would have the bowl drawn again
    ahead.set_label(say("steps still to come"))
    trail = Trail(middle, label=say("steps taken"))
    yours = YourStep(step, data, middle)
    sliders = ThetaSliders(data, frame, start, STARTS)
    playing = player(steps, first=0 if step is None else steps)
    controls, drags = [playing, *sliders], {middle: place(sliders), right: along(playing, 0)}
    if surface:
        bowl, (turn, tilt) = SurfacePanel(right, data, contours, say("Down the bowl")), camera()
        controls, drags[right] = [*controls, turn, tilt], rotate(turn, tilt)
    else:
        history_axes(right, steps, _cost_range(data, frame), say("The cost"), stretch=True)
        history = History(right)

    @lru_cache(1)  # Play moves along one run, and only a new start needs another
    def run_from(theta: tuple[float, float]) -> tuple[Run, str]:
        run, verdict = yours.run(alpha, steps, theta)
        ahead.set_data(*thinned(middle, run.thetas).T)
        return run, verdict

    def show() -> str:
        run, verdict = run_from(tuple(sliders.theta))
        k = min(round(playing.value), run.steps)
        fit.show(run.thetas[k])
        trail.show(run.thetas[: k + 1])
        if surface:
            bowl.show(thinned(middle, run.thetas[: k + 1]), turn.value, tilt.value)
        else:
            history.show(run.costs[: k + 1])
        now = "α = {alpha}      step {k:d}      θ = {theta}      J = {J:.5}"
        verdict = verdict if k == run.steps else yours.trouble
        return f"{say(now, alpha=alpha, k=k, theta=run.thetas[k], J=run.costs[k])}\n{verdict}"

    alt = "Gradient descent step by step: the line, its path on the contours, and the cost."
    return Explorer(figure, say(alt), controls, show, drags, pose={playing: steps})


@styled
def learning_rate(
    data: Dataset,
    alpha: float | None = None,
    steps: int = 100,
    start: ArrayLike | None = None,
    step: Callable | None = None,
) -> Explorer:
    """Slide α from far too small to past the limit, and move the start. `step` is as in descent."""
    require_line(data)
    start, alpha, limit = as_start(start, 2), gentle_alpha(data, alpha), max_learning_rate(data)
    smooth_path = gradient_descent(data, gentle_alpha(data, None), steps, start).thetas
    frame = frame_for_paths(data, [smooth_path], zoom=1)
    limits = np.array([min(limit / 500, alpha), max(3 * limit, alpha)])
    figure, (left, middle, right) = new_figure(3)
    ContourPanel(left, data, frame, say("The path"))
    trail, yours = Trail(left, linewidth=1.2), YourStep(step, data, left)
    history_axes(middle, steps, _cost_range(data, frame) * [1, 5], say("The cost"))
    history = History(middle)
    rates = RatePanel(right, data, limits, start)
    right.set_title(say("The wait") if step is None else say("The wait, with our step"))
    rate = Slider("α", limits, 0.01, alpha, anchor=1)
    sliders = ThetaSliders(data, frame, start, STARTS)

    def show() -> str:
        run, verdict = yours.run(rate.value, steps, sliders.theta)
        trail.show(run.thetas)
        history.show(run.costs)
        rates.show(rate.value, sliders.theta)
        now = "α = {a:.3}      limit = {limit}      after {k:# step|# steps} J = {J:.5}"
        if yours.function is not None:  # the limit is known for our step alone
            now = "α = {a:.3}      our limit = {limit}      your J = {J:.5}"
        return f"{say(now, a=run.alpha, k=run.steps, limit=limit, J=run.costs[-1])}\n{verdict}"

    alt = "For one α: the path on the contours, the cost by step, and the steps that each α needs."
    drags = {left: place(sliders), right: along(rate, 0)}
    return Explorer(figure, say(alt), [*sliders, rate], show, drags)


@styled
def stopping(
    data: Dataset, alpha: float | None = None, steps: int = 1500, epsilon: float | None = None
) -> Explorer:
    """Slide the threshold ε, and see where |ΔJ| < ε would have stopped the run."""
    require_line(data)
    run = gradient_descent(data, gentle_alpha(data, alpha), steps)
    changes = abs(np.diff(run.costs)) if run.steps else np.zeros(1)
    top = changes.max() or 1
    bottom = np.clip(changes.min(), top * 1e-11, top * 1e-3)
    epsilon = top * 1e-4 if epsilon is None else as_positive(epsilon, "epsilon")
    limits = np.array([min(bottom, epsilon), max(top * 2, epsilon)])
    figure, (left, right) = new_figure(2)
    fit = FitPanel(left, data, title=say("The line when it stops"))
    left.plot(*fit.curve(data.bowl.minimum), label=say("best line"), **BEST_FIT)
    history_axes(right, run.steps, limits, say("The change in J at each step"), stretch=True)
    right.set_ylabel("|ΔJ|")
    right.plot(np.arange(1, len(changes) + 1), changes, color=COST, linewidth=1)
    history = History(right)
    bar = moving_line(right, color=INK, linestyle="--", linewidth=1.5, label=say("threshold ε"))
    threshold = Slider("ε", limits, 0.1, epsilon, anchor=1)

    def show() -> str:
        stopped = run.until(threshold.value)
        fit.show(stopped.theta)
        history.show(changes[: max(stopped.steps, 1)], first_step=1)
        bar.set_data(right.get_xlim(), [threshold.value] * 2)
        now = "ε = {epsilon:.2}      stops after {run.steps:# step|# steps}      θ = {run.theta}"
        return f"{say(now, epsilon=threshold.value, run=stopped)}\n{stopped.diagnosis.happened}"

    alt = "The change in cost at each step against a threshold, and the line where the run stops."
    return Explorer(figure, say(alt), [threshold], show, {right: along(threshold, 1)})


@styled
def race(data: Dataset, runs: Runs | None = None) -> Explorer:
    """Play several runs at once. By default: batch descent, mini-batches, momentum and Adam."""
    require_line(data)
    named = name_runs(_four_methods(data) if runs is None else runs)
    if any(run.data is not data for run in named.values()):
        raise refusal("A race needs one valley. Make every run on the data that you pass here.")
    lowest, steps = cost(data.bowl.minimum, data), max(run.steps for run in named.values())
    gaps = [np.maximum(run.costs - lowest, 0) for run in named.values()]
    rows = in_rows(min(len(named), 6), min(len(named), 2)).split(";")  # more than six share maps
    plan = ";".join(row + "Z" * len(row) for row in rows)
    figure, (*maps, right) = new_figure(plan, height=max(340, 190 * len(rows)))
    frame = frame_for_paths(data, [run.thetas for run in named.values()], zoom=5)
    for ax, name in zip(maps, named):
        ContourMap(ax, data, frame, name)
        ax.set(xticks=[], yticks=[])
    top = 3 * max(gap[0] for gap in gaps)
    history_axes(right, steps, np.array([top * 1e-7, top]), say("The way left to go"), stretch=True)
    right.set_ylabel(say("J − lowest J"))
    lanes = [
        (Trail(ax, style["color"], linewidth=1.5), History(right, label=name, **style))
        for ax, name, style in zip(cycle(maps), named, cycle(RIVALS))
    ]
    playing = player(steps)

    def show() -> str:
        step = round(playing.value)
        for (trail, history), run, gap in zip(lanes, named.values(), gaps):
            trail.show(run.thetas[: step + 1])
            history.show(gap[: step + 1])
        scores = "    ".join(_standing(name, run, step) for name, run in named.items())
        return say("J at step {step:d}:    {scores}", step=step, scores=scores)

    alt = "A race on the contours, and the cost still to lose, between: {names}."
    alt = say(alt, names=list(named))
    return Explorer(figure, alt, [playing], show, {right: along(playing, 0)}, {playing: steps})


def _standing(name: str, run: Run, step: int) -> str:
    if step <= run.steps:
        return f"{name} {number(run.costs[step], 5)}"
    ended = "{name} blew up at step {step}" if run.blew_up else "{name} ended at step {step}"
    return say(ended, name=name, step=run.steps)


def _four_methods(data: Dataset) -> dict[str, Run]:
    y_size, x_sizes = typical_sizes(data)
    alpha, stride = gentle_alpha(data, None), y_size / x_sizes.max() / 5  # Adam's α is a distance
    return {
        say("batch"): gradient_descent(data, alpha, 200),
        say("mini-batch"): gradient_descent(data, alpha, 200, batch_size=8),
        say("momentum"): gradient_descent(data, alpha, 200, method="momentum", beta=0.8),
        say("Adam"): gradient_descent(data, stride, 200, method="adam"),
    }
