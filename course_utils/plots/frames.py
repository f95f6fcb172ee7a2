"""What part of the plane to show, and which rows: always worked out from the data."""

from collections.abc import Iterable

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from ..dataset import Dataset, require_dataset
from ..inputs import Array
from ..model import is_round_off, minimum, once_per_dataset, unchecked_cost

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


@once_per_dataset
def drawn_rows(data: Dataset) -> np.ndarray:
    """Every row of a small table. Of a large one, a sample that keeps the extremes."""
    if data.m <= MOST_POINTS:
        return np.arange(data.m)
    extremes = [find(v) for v in (data.columns[:, 0], data.y) for find in (np.argmin, np.argmax)]
    sample = np.random.default_rng(0).choice(data.m, MOST_POINTS, replace=False)
    return np.array(list(dict.fromkeys([*extremes, *sample]))[:MOST_POINTS])


def sample_label(data: Dataset, noun: str = "examples") -> str:
    return noun if data.m <= MOST_POINTS else f"a sample: {MOST_POINTS} of {data.m:,} {noun}"


@once_per_dataset
def typical_sizes(data: Dataset) -> tuple[float, Array]:
    """How much y varies, and the root mean square of each column of X."""
    X, y = data.reduced
    variation = _variation(y, data) or norm(y) or np.sqrt(data.m)
    sizes = norm(X, axis=0) / np.sqrt(data.m)
    return float(variation / np.sqrt(data.m)), np.where(sizes > 0, sizes, 1)


def _variation(column: Array, data: Dataset) -> float:
    """‖column − its mean‖, given the reduced column, whose first entry holds the mean."""
    varying = norm(column[data.intercept :])
    return 0.0 if is_round_off(varying, norm(column), data) else float(varying)


def theta_frame(data: Dataset, include: ArrayLike = (), zoom: float = 1) -> Array:
    """[low, high] for each θ: the minimum in the middle, and clearly bad fits at the edges."""
    y_size, x_sizes = typical_sizes(data)
    reach = 1.5 * y_size / x_sizes
    if data.intercept and data.n == 1:
        # Tilting the line about the middle of the data moves θ₀ too, so leave room for that.
        x = data.reduced[0][:, 1]
        slope = 1.2 * y_size / (_variation(x, data) / np.sqrt(data.m) or x_sizes[1])
        reach = np.array([reach[0] + slope * abs(x[0]) / np.sqrt(data.m), slope])
    centre, reach = minimum(data), reach / zoom
    points = np.reshape(include, (-1, data.parameters))
    low = np.vstack([centre - reach, points - 0.15 * reach]).min(axis=0)
    high = np.vstack([centre + reach, points + 0.15 * reach]).max(axis=0)
    return np.column_stack([low, high])


def frame_for_paths(data: Dataset, paths: Iterable[Array], zoom: float = 1.5) -> Array:
    """A frame around the paths. One that climbs above its start is let go."""
    kept = [path[unchecked_cost(path, data) <= unchecked_cost(path[:1], data)] for path in paths]
    return theta_frame(data, np.vstack(kept), zoom)


def square(frame: Array) -> Array:
    """The same frame, widened so that both axes have the same scale."""
    return frame.mean(axis=1, keepdims=True) + np.ptp(frame, axis=1).max() * np.array([-0.5, 0.5])


def require_one_feature(data: Dataset) -> None:
    require_dataset(data)
    if data.n != 1:
        raise ValueError(
            f"This figure needs one feature, but the data has {data.n} "
            f"({', '.join(data.x_names)}). Choose one, as in cu.Dataset(data.x[:, 0], data.y)."
        )


def require_line(data: Dataset) -> None:
    """For figures that draw both θ₀ and θ₁."""
    require_one_feature(data)
    if not data.intercept:
        raise ValueError(
            "This figure needs both θ₀ and θ₁, but the data has intercept=False. Use "
            "cu.Dataset(data.x, data.y), or see the one slope in cu.explore.cost_curve(data)."
        )
