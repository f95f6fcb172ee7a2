"""What part of the plane to show, and which rows: always worked out from the data."""

from collections.abc import Iterable

import numpy as np

from ..dataset import Dataset
from ..model import condition_number, cost
from ..numerics.inputs import Array, ArrayLike, require_dataset
from ..text import refusal, say

MOST_POINTS = 500


def span(values: ArrayLike, margin: float = 0.08) -> tuple[float, float]:
    """Limits around the values. They take in 0 if that no more than doubles the range."""
    low, high = float(np.min(values)), float(np.max(values))
    width = high - low
    if width <= 1e-12 * abs(high):
        half = abs(high) / 2 or 1
        return low - half, high + half
    if margin * width <= low <= width:
        return 0, high + margin * high
    if -width <= high <= -margin * width:
        return low + margin * low, 0
    return low - margin * width, high + margin * width


def drawn_rows(data: Dataset) -> np.ndarray:
    """Every row of a small table. Of a large one, a sample that keeps the extremes."""
    if data.m <= MOST_POINTS:
        return np.arange(data.m)
    extremes = [find(v) for v in (data.columns[:, 0], data.y) for find in (np.argmin, np.argmax)]
    sample = np.random.default_rng(0).choice(data.m, MOST_POINTS, replace=False)
    return np.array(list(dict.fromkeys([*extremes, *sample]))[:MOST_POINTS])


def sample_label(data: Dataset, label: str = "examples") -> str:
    sample = say("{label} (a sample: {most} of {m})", label=say(label), most=MOST_POINTS, m=data.m)
    return say(label) if data.m <= MOST_POINTS else sample


def typical_sizes(data: Dataset) -> tuple[float, Array]:
    """How much y varies, and the root mean square of each column of X."""
    sizes = np.where(data.bowl.sizes > 0, data.bowl.sizes, 1)
    return float(data.bowl.spreads[-1] or sizes[-1]), sizes[:-1]


def theta_frame(data: Dataset, include: ArrayLike = (), zoom: float = 1) -> Array:
    """[low, high] for each θ: the minimum in the middle, and clearly bad fits at the edges."""
    y_size, x_sizes = typical_sizes(data)
    reach = 1.5 * y_size / x_sizes
    if data.intercept and data.n == 1:
        # Tilting the line about the middle of the data moves θ₀ too, so leave room for that.
        slope = 1.2 * y_size / (data.bowl.spreads[1] or x_sizes[1])
        reach = np.array([reach[0] + slope * abs(data.x.mean()), slope])
    centre, reach = data.bowl.minimum, reach / zoom
    points = np.reshape(include, (-1, data.parameters))
    low = np.vstack([centre - reach, points - 0.15 * reach]).min(axis=0)
    high = np.vstack([centre + reach, points + 0.15 * reach]).max(axis=0)
    frame = np.column_stack([low, high])
    is_round = data.parameters == 2 and condition_number(data) < 2
    return square(frame) if is_round else frame  # a round valley should look round


def frame_for_paths(data: Dataset, paths: Iterable[Array], zoom: float = 1.5) -> Array:
    """A frame around the paths. One that climbs far above its start is let go."""
    kept = [path[cost(path, data) <= 2 * cost(path[:1], data)] for path in paths]
    return theta_frame(data, np.vstack(kept), zoom)


def square(frame: Array) -> Array:
    """The same frame, widened so that both axes have the same scale."""
    return frame.mean(axis=1, keepdims=True) + np.ptp(frame, axis=1).max() * np.array([-0.5, 0.5])


def require_one_feature(data: Dataset) -> None:
    require_dataset(data)
    if data.n != 1:
        many = "This figure needs one feature, not {n}. Try cu.Dataset(data.x[:, 0], data.y)."
        raise refusal(many, n=data.n)


def require_line(data: Dataset) -> None:
    """For figures that draw both θ₀ and θ₁."""
    require_one_feature(data)
    if not data.intercept:
        bare = "This figure needs θ₀, but the data has intercept=False. Try cu.explore.cost_curve."
        raise refusal(bare)
