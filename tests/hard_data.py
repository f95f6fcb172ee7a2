"""Data that breaks figures with fixed ranges, and every figure that takes a Dataset."""

import numpy as np

import course_utils as cu

_random = np.random.default_rng(5)
_x, _noise = _random.uniform(1, 3, 40), _random.normal(0, 0.3, 40)
_years, _many = np.arange(1980, 2020), _random.uniform(1, 3, 1_000_000)

HARD = {
    "years": cu.Dataset(_years, 0.02 * (_years - 1980) + _noise / 3, x_names="year"),
    "tiny": cu.Dataset(_x * 1e-9, (1 + 2 * _x + _noise) * 1e-9),
    "huge": cu.Dataset(_x * 1e9, (1 + 2 * _x + _noise) * 1e9),
    "tiny x, huge y": cu.Dataset(_x * 1e-9, (1 + 2 * _x + _noise) * 1e9),
    "negative": cu.Dataset(_x - 5, -20 - 3 * _x + _noise),
    "outlier": cu.Dataset(_x, np.r_[90, (_x + _noise)[1:]]),
    "two points": cu.Dataset([1, 3], [5, 2]),
    "perfect": cu.Dataset(_x, 0.1 + 0.3 * _x),
    "all x equal": cu.Dataset(np.full(40, 0.7), _x),
    "all y equal": cu.Dataset(_x, np.full(40, 0.7)),
    "all zero": cu.Dataset([0, 0, 0], [0, 0, 0]),
    "million": cu.Dataset(_many, _many + _random.normal(0, 0.3, len(_many))),
    "names": cu.Dataset(_x, _x + _noise, x_names="_cost in $ or $ <b>", y_name="a_b & " * 12),
}


def offered(package):
    return [name for name, value in vars(package).items() if callable(value)]


def _plane(data):
    second = np.cos(np.arange(data.m)) * data.x
    return cu.explore.plane(cu.Dataset(np.c_[data.x, second], data.y, x_names=[*data.x_names, "z"]))


SPECIAL = {
    "plane": _plane,
    "bowl": lambda data: cu.explore.descent(data, surface=True),
    "selection": cu.explore.selection,
    "hills": lambda data: cu.explore.hills(),
    "product": lambda data: cu.explore.product(data.X[:3], data.X[:2].T),
}
ONE_FEATURE = [name for name in offered(cu.explore) if name not in ("Explorer", "table", *SPECIAL)]
EXPLORERS = {name: getattr(cu.explore, name) for name in ONE_FEATURE} | SPECIAL


def _runs(data):
    return cu.sweep(data, min(cu.max_learning_rate(data), 1) * np.array([0.05, 0.9, 1.2]), 40)


PLOTS = {
    "fit": lambda data: cu.plots.fit(data, data.bowl.minimum, "squares", data.x[0]),
    "features": cu.plots.features,
    "residuals": lambda data: cu.plots.residuals(data, data.bowl.minimum),
    "lines_and_points": lambda data: cu.plots.lines_and_points(data, data.bowl.minimum),
    "windows": lambda data: cu.plots.windows(data, {"all": cu.plots.frames.theta_frame(data)}),
    "paths": lambda data: cu.plots.paths(data, {str(r.alpha): r.thetas for r in _runs(data)}),
    "cost_histories": lambda data: cu.plots.cost_histories(_runs(data)),
    "side_by_side": lambda data: cu.plots.side_by_side(_runs(data)),
}
