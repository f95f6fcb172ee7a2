"""Explorers of which way is down (lectures 4 to 6)."""

import numpy as np
from matplotlib.collections import PolyCollection

from ..dataset import Dataset
from ..descent import gradient_descent
from ..model import gradient as gradient_at, max_learning_rate
from ..numerics.inputs import Array, ArrayLike, as_start
from ..plots.colours import BEST, HEIGHTS, INK, MODEL
from ..plots.contour_panel import ContourPanel, Marker, Trail, grid
from ..plots.curve_panels import ParabolaPanel
from ..plots.fit_panel import FitPanel
from ..plots.frames import require_line, require_one_feature, square, theta_frame
from ..plots.space import Space, brightness
from ..plots.style import dot, label_axes, new_figure, styled
from ..text import say
from .controls import STARTS, Slider, Sliders, ThetaSliders, player
from .drags import Handles, place
from .explorer import Explorer
from .runs import gentle_alpha

ARC = 1 - np.linspace(-1, 1, 13) ** 2  # the shape of a hop
DIPS, DEPTHS = np.array([[1.0, -0.5], [-1.0, 0.6]]), np.array([1.5, 0.9])  # in the hills


@styled
def gradient(data: Dataset, theta: ArrayLike | None = None) -> Explorer:
    """Move θ over the contours, and see the gradient there as an arrow."""
    require_line(data)
    start = as_start(theta, 2, "theta")
    frame = square(theta_frame(data, start))  # only equal scales draw a right angle truly
    figure, (left, right) = new_figure(2, height=400)
    sliders = ThetaSliders(data, frame, start)
    handles = Handles(FitPanel(left, data, title=say("The line")), sliders)
    ContourPanel(right, data, frame, say("The slope under your feet"))
    look: dict = {"width": np.ptp(frame[0]) / 100, "animated": True, "zorder": 3}
    uphill = right.arrow(0, 0, 0, 0, color=INK, label=say("gradient: straight uphill"), **look)
    downhill = right.arrow(0, 0, 0, 0, color=MODEL, label=say("the way to step"), **look)
    marker = Marker(right)
    steepest = np.hypot(*gradient_at(grid(frame, 2), data).T).max() or 1

    def show() -> str:
        theta = handles.show()
        slopes = gradient_at(theta, data)
        steepness = np.hypot(*slopes)  # tiny on the valley floor, where the arrow must still show
        length = np.ptp(frame[0]) * (0.08 + 0.22 * np.sqrt(steepness / steepest))
        dx, dy = length * slopes / (steepness or 1)
        uphill.set_data(x=theta[0], y=theta[1], dx=dx, dy=dy)
        downhill.set_data(x=theta[0], y=theta[1], dx=-dx, dy=-dy)
        marker.show(theta)
        return say("θ = {theta}      gradient = {slopes}", theta=theta, slopes=slopes)

    alt = "A point on the contours, with an arrow for the gradient and one for the way down."
    return Explorer(figure, say(alt), sliders, show, {left: handles, right: place(sliders)})


@styled
def hops(data: Dataset, alpha: float | None = None, steps: int = 8) -> Explorer:
    """With θ₀ held at 0, descent hops along the cost curve. Raise α until it climbs out."""
    require_one_feature(data)
    data = Dataset(data.x, data.y, intercept=False)
    limit, frame = min(max_learning_rate(data), 1e100), theta_frame(data, zoom=0.4)
    alpha = gentle_alpha(data, alpha if data.x.any() else 1)
    figure, (ax,) = new_figure(1)
    parabola, trail = ParabolaPanel(ax, data, frame[0]), Trail(ax, label=say("hops"))
    sliders = ThetaSliders(data, frame, frame[:, 0], STARTS)
    sliders.set(frame @ [0.2, 0.8])
    rate = Slider("α", (limit / 50, 1.3 * limit), 0.01, alpha, anchor=1)
    playing = player(steps, steps)

    def show() -> str:
        run = gradient_descent(data, rate.value, round(playing.value), sliders.theta)
        landings = np.column_stack([run.thetas, run.costs])
        trail.show(landings)
        lengths = abs(np.diff(run.thetas, axis=0)) / ax.viewLim.width
        flights = np.linspace(landings[:-1], landings[1:], len(ARC), axis=1)
        flights[..., 1] += ARC * np.minimum(lengths, 0.15) * ax.viewLim.height
        trail.line.set_data(*flights.reshape(-1, 2).T)
        parabola.show(run.theta.item())
        caption = "α = {run.alpha}      after {run.steps:# hop|# hops}, θ₁ = {slope} and J = {J}"
        return say(caption, run=run, slope=run.theta.item(), J=run.costs[-1])

    alt = "Gradient descent with one parameter, hopping from point to point on the cost curve."
    return Explorer(figure, say(alt), [playing, rate, *sliders], show, {ax: place(sliders)})


def _hills(theta: Array) -> tuple[Array, Array]:
    """A made-up cost, and its gradient: a wide bowl with two dips in it."""
    offsets = theta[..., None, :] - DIPS
    dips = DEPTHS * np.exp(-1.5 * (offsets**2).sum(axis=-1))
    J = 1.6 + 0.06 * (theta**2).sum(axis=-1) - dips.sum(axis=-1)
    return J, 0.12 * theta + 3 * (dips[..., None] * offsets).sum(axis=-2)


def _downhill(start: ArrayLike) -> Array:
    """The path of gradient descent on the hills, until it comes to rest."""
    path = [np.array(start)]
    while len(path) < 300 and (len(path) < 2 or abs(path[-1] - path[-2]).max() > 1e-4):
        path.append(path[-1] - 0.2 * _hills(path[-1])[1])
    return np.array(path)


@styled
def hills() -> Explorer:
    """A surface that is not convex, where the start decides which valley you reach."""
    figure, (left, right) = new_figure("AABBB", height=380)
    limits = np.array([[-2, 2], [-2, 2], [0, 2.9]])
    thetas = grid(limits[:2], 33)
    J = _hills(thetas)[0]
    heights = 0.55 * (J - J.min()) / np.ptp(J)  # on the pale part of the colour scale
    levels = np.linspace(0, heights.max(), 13)
    left.contourf(*thetas.T, heights.T, levels, colors=HEIGHTS(np.linspace(0, heights.max(), 12)))
    deep, shallow = (_downhill(dip)[-1] for dip in DIPS)
    left.plot(*deep, label=say("global minimum"), **dot(BEST, 22, "*"))
    left.plot(*shallow, label=say("local minimum"), **dot(INK, 24, "X"))
    left.set_aspect("equal")
    label_axes(left, "θ₀", "θ₁", say("From above"))
    space = Space(right, limits, ["θ₀", "θ₁", "J"], say("As a surface"))
    space.look_from(-20, 55)
    space.edges.set_animated(False)  # so that the surface hides it
    mesh = space.place(np.dstack([thetas, J]))
    cells = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2)
    shades = HEIGHTS(heights[1:, 1:])[..., :3] * (0.6 + 0.4 * brightness(mesh))[..., None]
    far_first = np.unravel_index(np.argsort(-cells[:, :, 0] @ space.away, None), shades.shape[:2])
    surface = PolyCollection(list(space.flat(cells[far_first])), facecolor=shades[far_first])
    right.add_collection(surface).set(edgecolor=(INK, 0.2), linewidth=0.4)
    from_above, on_surface = Trail(left, label=say("downhill from your start")), Trail(right)
    sliders = Sliders(Slider(name, (-2, 2), 0.05, at) for name, at in zip(STARTS, [-0.5, 1.8]))

    def show() -> str:
        path = _downhill(sliders.theta)
        costs = _hills(path)[0]
        from_above.show(path)
        on_surface.show(space.flat(space.place(np.column_stack([path, costs]))))
        if path[-1, 0] < 0:
            return say("It is stuck in the local minimum, at J = {J:.2}.", J=costs[-1])
        return say("It reaches the global minimum, J = {J:.2}.", J=costs[-1])

    alt = "A surface with a deep valley and a shallow one, and the way downhill from a start."
    return Explorer(figure, say(alt), sliders, show, {left: place(sliders)})
