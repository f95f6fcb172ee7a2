"""Still figures of the cost: contour maps, paths on them, and J by step."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib import colormaps

from ..dataset import Dataset
from ..model import cost
from ..numerics.inputs import Array, ArrayLike, as_list, as_numbers, as_theta
from ..runs.run import Run, Sweep
from ..text import number, refusal, say, vector
from .colours import BEST_FIT, RIVALS
from .contour_panel import ContourMap, ContourPanel, Trail, grid
from .curve_panels import History, history_axes, label_lines
from .fit_panel import FitPanel
from .frames import frame_for_paths, require_line, square, theta_frame
from .picture import Picture
from .style import dot, in_rows, new_figure, styled

Runs = Run | Sequence[Run] | Mapping[str, Run]


@styled
def lines_and_points(data: Dataset, thetas: ArrayLike) -> Picture:
    """Each θ twice: as a line through the examples, and as a point on the contours."""
    require_line(data)
    thetas = as_theta(thetas, 2).reshape(-1, 2)
    figure, (left, right) = new_figure(2)
    fit = FitPanel(left, data, title=say("Lines"))
    frame = theta_frame(data, thetas)
    ContourPanel(right, data, frame, say("The same lines as points"), avoid=thetas)
    for theta, style, marker in zip(thetas, cycle(RIVALS), cycle("osD^v")):
        left.plot(*fit.curve(theta), label=f"θ = {vector(theta, 3)}", **style)
        right.plot(*theta, **dot(style["color"], 12, marker))
    alt = "The lines θ = {thetas}, and the same θ as points on the contours."
    return Picture(figure, say(alt, thetas=[vector(theta, 3) for theta in thetas]))


@styled
def windows(data: Dataset, ranges: Mapping[str, ArrayLike]) -> Picture:
    """Contours of a cost grid, for each named [[low, high], [low, high]] of θ."""
    require_line(data)
    figure, axes = new_figure(len(ranges))
    for ax, (name, limits) in zip(axes, ranges.items()):
        frame = as_numbers(limits, name)
        if frame.shape != (2, 2) or not (frame[:, 0] < frame[:, 1]).all():
            raise refusal("{it!r} needs a range for each θ, such as [[0, 9], [-5, 5]].", it=name)
        ContourMap(ax, data, theta_frame(data))  # the same map in every window
        nearest = np.clip(data.bowl.minimum, *frame.T)  # a grid would step over it
        J = cost(np.vstack([nearest, grid(frame, 200).reshape(-1, 2)]), data)
        title = say("{name}\nJ: {low:.3} to {high:.3}", name=name, low=J.min(), high=J.max())
        ax.set(xlim=frame[0], ylim=frame[1], aspect="auto", title=title)
    alt = say("The contours of the cost through these windows: {names}.", names=list(ranges))
    return Picture(figure, alt)


@styled
def paths(data: Dataset, routes: Mapping[str, ArrayLike], equal: bool = False) -> Picture:
    """Named lists of θ as paths on the contours. With `equal`, angles are drawn truly."""
    require_line(data)
    stacks = {name: as_theta(route, 2, name).reshape(-1, 2) for name, route in routes.items()}
    figure, (ax,) = new_figure(1, height=420 if equal else 360)
    frame = frame_for_paths(data, stacks.values())
    frame = square(frame) if equal else frame
    contours = ContourPanel(ax, data, frame, avoid=stacks.values())
    contours.star.set_zorder(5)  # or the paths that end there would hide it
    for (name, thetas), style in zip(stacks.items(), cycle(RIVALS)):
        Trail(ax, label=name, **style).show(thetas)
    return Picture(figure, say("Paths on the contours of the cost: {names}.", names=list(stacks)))


@styled
def cost_histories(runs: Runs) -> Picture:
    """J by step for several runs in one panel. A sweep is coloured and labelled by α."""
    named, is_sweep = name_runs(runs), isinstance(runs, Sweep)
    costs, alphas = zip(*((run.costs, run.alpha) for run in named.values()))
    figure, (ax,) = new_figure(1, width=760)
    history_axes(ax, max(map(len, costs)) - 1, _in_view(costs), stretch=is_sweep)
    places = np.argsort(np.argsort(alphas)) / max(len(alphas) - 1, 1)  # from 0 to 1, in order of α
    lines = {}
    for name, J, place, style in zip(named, costs, places, cycle(RIVALS)):
        look = {"color": colormaps["plasma"](0.72 * place)} if is_sweep else style | {"label": name}
        history = History(ax, **look)
        history.show(J)
        lines[name] = history.line
    picture = Picture(figure, say("The cost at each step for: {names}.", names=list(named)))
    if is_sweep:
        label_lines(ax, lines)
    return picture


@styled
def side_by_side(runs: Runs, contours: bool = True) -> Picture:
    """A column for each run: its path on the contours, and below it J by step."""
    named = name_runs(runs)
    columns = len(named)
    if columns > 5:
        raise refusal("At most 5 runs fit side by side. Pick 5, or use cost_histories.")
    figure, axes = new_figure(in_rows(columns * (1 + contours), columns), 470 if contours else 300)
    in_view = _in_view([run.costs for run in named.values()])
    for top, bottom, (name, run) in zip(axes, axes[-columns:], named.items()):
        if contours:
            require_line(run.data)
            routes = [other.thetas for other in named.values() if other.data is run.data]
            ContourMap(top, run.data, frame_for_paths(run.data, routes), name)
            Trail(top, linewidth=1.3).show(run.thetas)
        lowest = cost(run.data.bowl.minimum, run.data)
        title = "" if contours else say("{name}\nends at {J}", name=name, J=run.costs[-1])
        history_axes(bottom, run.steps, np.append(in_view, lowest), title)
        bottom.axhline(lowest, label=say("lowest possible J"), linewidth=2, **BEST_FIT)
        History(bottom).show(run.costs)
        if top is not axes[0]:
            top.set_ylabel("")
            bottom.set_ylabel("")
    both = "The path on the contours and the cost at each step, side by side for: {names}."
    one = "The cost at each step, side by side for: {names}."
    return Picture(figure, say(both if contours else one, names=list(named)))


def name_runs(runs: Runs) -> dict[str, Run]:
    given = as_list(runs.values() if isinstance(runs, Mapping) else runs)
    if not given or not all(isinstance(run, Run) for run in given):
        raise TypeError(say("Give one or more runs from cu.gradient_descent or cu.sweep."))
    if isinstance(runs, Mapping):
        return dict(runs)
    names = [f"α = {number(run.alpha)}" for run in given]
    if len(set(names)) < len(names):
        names = [f"{place}: {name}" for place, name in enumerate(names, 1)]
    return dict(zip(names, given))


def _in_view(costs: Sequence[Array]) -> Array:
    """A run that blows up may leave by the top, so that it does not flatten the others."""
    return np.minimum(np.concatenate(costs), 4 * max(J[0] for J in costs))
