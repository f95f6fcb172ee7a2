"""One look for every figure. Lengths are in points, and one point is one pixel on screen."""

from collections.abc import Callable
from functools import cache, wraps
from string import ascii_uppercase
from textwrap import fill, wrap
from typing import Any, ParamSpec, TypeVar

import matplotlib.style
import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from ..text import number

P = ParamSpec("P")
T = TypeVar("T")

# Okabe and Ito's colour-blind-safe palette. Each colour has one meaning through the course.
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
# Alternatives under comparison, dark enough for any map. They differ in dash as well as hue.
RIVALS: list[dict[str, Any]] = [
    {"color": "#332288", "linestyle": "-"},
    {"color": "#8C510A", "linestyle": (0, (4, 1))},
    {"color": "#AA0066", "linestyle": (0, (1, 1))},
    {"color": "#000000", "linestyle": (0, (5, 1, 1, 1))},
    {"color": "#AA4499", "linestyle": "-"},
    {"color": "#117733", "linestyle": (0, (1, 1))},
]

WIDTH, HEIGHT, NARROW = 900, 340, 640  # a figure with one panel is narrow
SCENERY = 1.5  # the z-order of moving artists that seldom change; see explore.canvas
CJK_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Arial Unicode MS",
    "SimHei",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Droid Sans Fallback",
)


@cache
def _settings() -> dict[str, Any]:
    installed = {font.name for font in fontManager.ttflist}
    return {
        "font.family": ["DejaVu Sans", *[name for name in CJK_FONTS if name in installed][:1]],
        "font.size": 15,
        "text.parse_math": False,  # a $ in a column name is a dollar sign
        "text.color": INK,
        "axes.titlesize": 16,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.limits": (-4, 7),
        "xtick.labelsize": 14,
        "ytick.labelsize": 14,
        "legend.fontsize": 14,
        "legend.frameon": False,
        "legend.borderpad": 0.1,
        "legend.markerscale": 0.85,
        "legend.columnspacing": 1.4,
        "legend.handletextpad": 0.5,
        "lines.linewidth": 2.5,
        "path.snap": False,
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.08,
        "axes.labelpad": 2,
    }


def styled(function: Callable[P, T]) -> Callable[P, T]:
    """Run in the course's style, and leave the learner's own matplotlib settings alone."""

    @wraps(function)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> T:
        with matplotlib.style.context(["default", _settings()]):
            return function(*args, **kwargs)

    return in_style


def new_figure(
    panels: int | str, height: int = HEIGHT, width: int = 0
) -> tuple[Figure, list[Axes]]:
    """A figure that pyplot does not know about. `panels` is a count, or a plan such as "AC;BC"."""
    plan = ascii_uppercase[:panels] if isinstance(panels, int) else panels
    width = width or (NARROW if len(plan) == 1 else WIDTH)
    figure = Figure(figsize=(width / 72, height / 72), dpi=72, layout="constrained")
    axes = [ax for _, ax in sorted(figure.subplot_mosaic(plan).items())]
    for ax in axes:
        figure.delaxes(ax)  # to list them in the order of their letters
        figure.add_axes(ax)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MaxNLocator(4 if len(axes) > 2 else 6, steps=[1, 2, 5, 10]))
        if len(axes) > 2:
            ax.ticklabel_format(axis="x", scilimits=(-3, 5))  # long numbers would run together
    return figure, axes


def in_rows(panels: int, across: int) -> str:
    """The plan for that many panels: "ABC;D.." for 4 in rows of 3."""
    letters = ascii_uppercase[:panels] + "." * (-panels % across)
    return ";".join(wrap(letters, across))


def moving_line(ax: Axes, **style: Any) -> Line2D:
    """A line that is left out of the background, so that it can be drawn again by itself."""
    line = Line2D([], [], animated=True, **style)
    line.set_in_layout(False)
    return ax.add_line(line)


def moving_dots(ax: Axes, color: str, **style: Any) -> Line2D:
    """A line whose round caps turn `strokes.specks` into dots."""
    return moving_line(ax, color=color, linewidth=6, solid_capstyle="round", **style)


def cloud(ax: Axes, label: str) -> Line2D:
    """A moving scatter of examples. Give it `strokes.specks`."""
    ax.plot([], [], label=label, **dot(DATA, 7))
    return moving_dots(ax, DATA)


def dot(color: str, size: float = 13, marker: str = "o", **changes: Any) -> dict[str, Any]:
    """The style of a marked point."""
    return {
        "color": color,
        "marker": marker,
        "markersize": size,
        "markeredgecolor": "white",
        "linestyle": "",
        "zorder": 4,
        **changes,
    }


def label_axes(ax: Axes, x_name: str, y_name: str, title: str = "") -> None:
    """Names appear as typed; long ones wrap."""
    letters = int(ax.bbox.width / 8)
    ax.set_xlabel(_wrap(x_name, letters))
    ax.set_ylabel(_wrap(y_name, int(ax.bbox.height / 9)))
    ax.set_title(title, y=1)  # a fixed height spares matplotlib a slow search for a free one


def _wrap(name: str, letters: int) -> str:
    wide = sum(ord(letter) >= 0x2E80 for letter in name)  # Chinese letters take double the room
    return fill(name, max(8, letters * len(name) // max(len(name) + wide, 1)), max_lines=3)


def log_scale(ax: Axes, which: str, low: float, high: float) -> None:
    """A logarithmic axis with plain numbers. Across a small range a linear one reads better."""
    axis: Axis = ax.xaxis if which == "x" else ax.yaxis
    if high > 8 * low:
        ax.set(**{f"{which}scale": "log"})
        many_decades = high > 150 * low or which == "x"
        subs = (1,) if many_decades else (1, 2, 5)
        axis.set_major_locator(LogLocator(subs=subs, numticks=5 if which == "x" else 7))
        axis.set_major_formatter(FuncFormatter(_short))
        axis.set_minor_locator(NullLocator())
    ax.set(**{f"{which}lim": (low, high)})


def _short(value: float, _: int) -> str:
    return f"{value / 1000:g}k" if 1e3 <= value < 1e6 else number(value)
