"""Okabe and Ito's colour-blind-safe palette. Each colour has one meaning through the course."""

from typing import Any

import numpy as np
from matplotlib import colormaps

DATA = "#0072B2"  # training examples
HELD_OUT = "#56B4E9"  # examples that training never saw
MODEL = "#D55E00"  # the current θ: its line, its point, its path
ERROR = "#CC79A7"  # misses
BEST = "#009E73"  # the minimum
TANGENT = "#E69F00"  # slopes of the cost
COST = "#555555"  # the cost itself
INK = "#1A1A1A"
HEIGHTS = colormaps["YlGnBu"]  # J, from pale to dark, so that it reads in grey too
BANDS = HEIGHTS(np.linspace(0.0, 0.52, 8))[:, :3]  # between one contour and the next
BEST_FIT: dict[str, Any] = {"color": BEST, "linestyle": "--"}  # its line, or its cost
# Alternatives under comparison, dark enough for any map. They differ in dash as well as hue.
RIVALS: list[dict[str, Any]] = [
    {"color": "#332288", "linestyle": "-"},
    {"color": "#8C510A", "linestyle": (0, (4, 1))},
    {"color": "#AA0066", "linestyle": (0, (1, 1))},
    {"color": "#000000", "linestyle": (0, (5, 1, 1, 1))},
    {"color": "#AA4499", "linestyle": "-"},
    {"color": "#117733", "linestyle": (0, (1, 1))},
]
