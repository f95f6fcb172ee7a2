"""The exercises, with the inputs that they are tried on.

Lazy inputs hide bugs: θ = 0, centred x, m = 2, α = 0.01, errors of one sign, a run that
converges. So these differ in length, sign and size, and only the first is kept simple.
"""

import numpy as np

from . import drawings, solutions
from . import mistakes as m
from .exercise import Exercise

_random = np.random.default_rng(7)

LINES = [
    ([0.5, 1.5], [1, 2, 4], [4, 2, 9]),
    ([-2.3, 0.7], [-1.2, 0.4, 1.9, 2.6, 3.1], [5.2, -4.1, 3.3, 8.9, 6.4]),
    ([41.7, -13.2], [0.3, 2.2, 1.1, 0, 1.1, 2.9, -0.8], [140, -95, 31, 77, 12, -210, 260]),
    ([0.0031, 0.0172], [2.4, 0.9, 1.3, 3.2], [0.011, 0.052, -0.007, 0.003]),
    ([3.9, -4.4], _random.normal(1, 1, 43).round(2), _random.normal(2, 9, 43).round(2)),
]
ALPHAS = [0.1, 0.07, 0.23, 0.15, 0.002]
STEPS = [2, 5, 3, 9, 130]
TABLES = [
    [[1, 10], [2, 40], [6, 25]],
    [[-1.5, 820, 0.03], [0.2, 310, 0.09], [4.4, 1260, 0.02], [2.9, 995, 0.14], [0.7, 400, 0.05]],
    _random.normal([5, -30, 0.4, 9], [1, 12, 0.2, 3], (11, 4)).round(2),
]

EXERCISES = {
    "hypothesis": Exercise(
        solutions.hypothesis, [(theta, x) for theta, x, _ in LINES], m.LINE + m.PREDICTIONS
    ),
    "cost": Exercise(
        solutions.cost,
        LINES,
        m.LINE + m.ERROR + m.NOT_SUMMED + m.SUM + m.PENALTY + m.COST,
        drawings.cost_curves,
    ),
    "best_slope": Exercise(
        solutions.best_slope,
        [
            ([0.5, 1.5, 2.5, 3.5], [1, 2, 4], [4, 2, 10]),
            ([4, -1, 1.25, 2.25, 0.5, 3], [1, 1.5, 2, 6], [9, 1, 2, 6]),
            ([-0.5, -4, -2.25, 1, -3, -1.5], [-2, 1, 3, 0.5, 2], [30, -1, -3, 8, 14]),
            ([1, 2, 3, 5, 8, 6], [1, 2, 3], [1, 2, 27]),
            ([70, 90, 110, 130], [1.1, 2.4], [290, 310]),
            ([0.25, 0.75, 0.5], [3, 5, 8], [1, 1, 1]),
        ],
        m.BEST_SLOPE + m.PENALTY,
    ),
    "cost_grid": Exercise(
        solutions.cost_grid,
        [
            ([0.5, 2], [1, 1.5, 3], *LINES[0][1:]),
            ([-3, 0.4, 2.2, 5], [-1.1, 0.8], *LINES[1][1:]),
            ([10, 45, 70], [-20, 5, 31], *LINES[2][1:]),
        ],
        m.LINE + m.ERROR + m.PENALTY + m.COST + m.GRID,
    ),
    "gradient": Exercise(
        solutions.gradient,
        LINES,
        m.LINE + m.ERROR + m.NOT_SUMMED + m.SUM + m.GRADIENT + m.GRADIENT_ALONE,
    ),
    "step": Exercise(
        solutions.step,
        [(*line, alpha) for line, alpha in zip(LINES, ALPHAS)],
        m.LINE + m.ERROR + m.SUM + m.GRADIENT + m.UPDATE,
        drawings.step_paths,
    ),
    "gradient_descent": Exercise(
        solutions.gradient_descent,
        [(*line, alpha, steps) for line, alpha, steps in zip(LINES, ALPHAS, STEPS)],
        m.LINE + m.ERROR + m.SUM + m.GRADIENT + m.UPDATE + m.LOOP,
        drawings.descent_paths,
    ),
    "pick_alpha": Exercise(
        solutions.pick_alpha,
        [
            ([0.01, 0.1, 1], [[9, 8, 7], [9, 5, 3], [9, 20, 80]]),
            ([0.03, 0.1, 0.3, 0.5], [[9, 8, 7, 6], [9, 6, 4, 3], [9, 7, 6, 5], [9, 1, 1.5, 2]]),
            ([0.4, 0.2, 0.05], [[50, 40, 35, 30], [50, 12, 12, 12], [50, 30, 20, 15]]),
            (
                [0.6, 0.003, 0.02, 0.06],
                [[4, 1, 3, 0.5], [4, 3.9, 3.8, 3.7], [4, 3, 2, 2], [4, 2, 1, 1]],
            ),
        ],
        list(m.PICK_ALPHA),
    ),
    "descend_until": Exercise(
        solutions.descend_until,
        [
            (*LINES[0], 0.05, 0.1, 50),
            (*LINES[0], 0.02, 0.0001, 3),
            (*LINES[1], 0.07, 0.02, 200),
            (*LINES[2], 0.1, 30.0, 200),
            (*LINES[0], 0.3, 0.01, 4),  # J rises
        ],
        m.STOPPING + m.UPDATE[:-1],
    ),
    "standardize": Exercise(solutions.standardize, [(X,) for X in TABLES], m.SCALING + m.COLUMNS),
    "polynomial_features": Exercise(
        solutions.polynomial_features,
        [([2, 3], 3), ([-1.5, 0.5, 2.2, 1.1, 0], 4), ([0.3, -2, 1.7], 2), ([1.5, 4, -2], 1)],
        list(m.POWERS),
    ),
    "normal_equation": Exercise(
        solutions.normal_equation,
        [
            ([[1, 1], [1, 2], [1, 4]], [4, 2, 9]),
            (np.c_[np.ones(7), LINES[2][1], [3, 1, 4, 1, 5, 9, 2]], LINES[2][2]),
            (np.c_[np.ones(12), _random.normal(1, 2, (12, 3)).round(1)], np.arange(12) ** 2 % 7),
        ],
        list(m.NORMAL_EQUATION),
    ),
    "momentum_step": Exercise(
        solutions.momentum_step,
        [
            ([1, 2], [4, -2], [3, 5], 0.1, 0.75),
            ([-3.5, 0.8], [0.6, 2.9], [-7.1, 1.3], 0.25, 0.9),
            ([0.2, 4.1, -1.7], [-5, 0.3, 2.2], [1.4, -0.9, 6], 0.04, 0.3),
        ],
        list(m.MOMENTUM),
    ),
    "predict": Exercise(
        solutions.predict,
        [
            ([10, 3], [4, 9], [1, 1, 5, 5]),
            ([-2.5, 0.7], [0.4, 7.7, -3], [2.2, 0.1, 5.9, 1.4, 3]),
            ([190, -30], [1650, 900, 2400, 3100], [1200, 1500, 2900]),
        ],
        m.NEW_INPUTS + m.SCALING + m.LINE,
    ),
    "matvec": Exercise(
        solutions.matvec,
        [
            ([[1, 2], [3, 4], [5, 6]], [2, -0.5]),
            ([[0.5, -1, 2], [3, 1.5, -2]], [1.2, 4, -3]),
            ([[2, 7, 1], [-8, 2, 8], [1, 0, 4]], [0.3, -1, 2.5]),
        ],
        list(m.PRODUCT),
    ),
}
