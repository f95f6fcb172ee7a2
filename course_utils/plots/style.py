"""One look for every figure. Lengths are in points, and one point is one pixel on screen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from wcwidth import wrap

from ..text import number
from ..text.sentences import TRANSLATIONS
from .colours import DATA, INK

WIDTH, HEIGHT, NARROW = 900, 340, 640  # a figure with one panel is narrow
SCENERY = 1.5  # the z-order of moving artists that seldom change; see explore.canvas

SHEET_FILE = Path(__file__).with_name("course.mplstyle")
SHEET: Any = matplotlib.rc_params_from_file(SHEET_FILE, use_default_template=False)


@cache
def _fonts(is_translated: bool) -> list[str]:
    with suppress(ImportError):  # without the zh extra, the system may have a Chinese font
        for file in files("noto_cjk_sans_otc").iterdir() if is_translated else ():
            if file.name.startswith("Noto"):
                fontManager.addfont(str(file))
    return [name for name in SHEET["font.family"] if name in fontManager.get_font_names()][:2]


@contextmanager
def _course_style() -> Iterator[None]:
    fonts = {"font.family": _fonts(bool(TRANSLATIONS)), "text.color": INK}
    with matplotlib.style.context(["default", SHEET, fonts]):
        yield


styled = _course_style()  # a decorator, which leaves the learner's own settings alone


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
    return ax.add_line(Line2D([], [], animated=True, in_layout=False, **style))


def moving_dots(ax: Axes, color: str, **style: Any) -> Line2D:
    """A line whose round caps turn `strokes.specks` into dots."""
    return moving_line(ax, color=color, linewidth=6, solid_capstyle="round", **style)


def cloud(ax: Axes, label: str, color: str = DATA) -> Line2D:
    """A moving scatter of examples. Give it `strokes.specks`."""
    ax.plot([], [], label=label, **dot(color, 7))
    return moving_dots(ax, color)


def dot(color: str, size: float = 13, marker: str = "o", **changes: Any) -> dict[str, Any]:
    """The style of a marked point."""
    look = {"markeredgecolor": "white", "linestyle": "", "zorder": 4}
    return {"color": color, "marker": marker, "markersize": size} | look | changes


def label_axes(ax: Axes, x_name: str, y_name: str, title: str = "") -> None:
    """Names appear as typed; long ones wrap."""
    ax.set_xlabel("\n".join(wrap(x_name, max(int(ax.bbox.width / 8), 8), max_lines=3)))
    ax.set_ylabel("\n".join(wrap(y_name, max(int(ax.bbox.height / 9), 8), max_lines=3)))
    ax.set_title(title)


def name_tag(ax: Axes, place: Any, name: str, edge: Any) -> Any:
    """A name on a white ground. It takes no room in the layout."""
    box = {"facecolor": ("white", 0.9), "edgecolor": edge, "boxstyle": "round,pad=0.1"}
    return ax.text(place[0], place[1], name, bbox=box, ha="center", va="center", in_layout=False)


def log_scale(ax: Axes, which: str, low: float, high: float) -> None:
    """A logarithmic axis with plain numbers. Across a small range a linear one reads better."""
    axis = ax.xaxis if which == "x" else ax.yaxis
    if high > 8 * low:
        ax.set(**{f"{which}scale": "log"})
        many_decades = high > 150 * low or which == "x"
        subs = (1,) if many_decades else (1, 2, 5)
        axis.set_major_locator(LogLocator(subs=subs, numticks=5 if which == "x" else 7))
        axis.set_major_formatter(lambda v, _: f"{v / 1000:g}k" if 1e3 <= v < 1e6 else number(v))
        axis.set_minor_locator(NullLocator())
    ax.set(**{f"{which}lim": (low, high)})
