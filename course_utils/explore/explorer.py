"""An explorer: a figure, its controls, and the function that keeps the two in step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from html import escape
from time import monotonic
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np
from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..numerics.inputs import Array
from ..plots.picture import PNG, Picture, encoded, render
from ..text import say
from .canvas import Canvas, parts

SLIDER_LAG = 0.1  # seconds


class Pointer(NamedTuple):
    """Where the pointer is and where it went down, in the coordinates of a panel."""

    at: Array
    pressed_at: Array
    just_pressed: bool


Drag = Callable[[Pointer], None]


class Explorer(Picture):
    """`show` moves the artists to match the controls and returns the caption.

    A drag on a panel only sets controls, so whatever the pointer can do, the keyboard can too.
    `pose` holds values of controls for the still picture, if the opening ones would show little.
    """

    def __init__(
        self,
        figure: Figure,
        alt: str,
        controls: Sequence[widgets.Widget],
        show: Callable[[], str],
        drags: Mapping[Axes, Drag] | None = None,
        pose: Mapping[widgets.Widget, float] | None = None,
    ) -> None:
        super().__init__(figure, alt)
        boxes = parts(figure)
        self._show, self._drags = show, dict(drags or {})
        self._busy, self._press = False, None
        self._unsent, self._sent_at = ExitStack(), 0.0  # the sliders' moves during a drag
        with ExitStack() as afterwards:
            for control, value in (pose or {}).items():
                afterwards.callback(setattr, control, "value", control.value)
                control.value = value
            self.caption = show()
            background, still = render(figure)
            self._still: dict[str, Any] | None = self._bundle(still)
        self.caption = show() if pose else self.caption
        zones = [list(map(float, ax.get_position().bounds)) for ax in self._drags]
        words = {"alt": alt, "asleep": wake_up(), "captionLines": self.caption.count("\n") + 1}
        picture = PNG + encoded(background, compress_level=1)
        self.canvas = Canvas(figure, zones=zones, background=picture, **words, **boxes)
        self.canvas.paint(self.caption)
        self.canvas.observe(self._on_pointer, "pointer")

        panel = widgets.Box(controls).add_class("linreg-controls")
        self.widget = widgets.VBox([self.canvas, panel]).add_class("linreg-explorer")
        self.controls = {
            getattr(control, "name", control.description): control
            for control in widgets_in(panel)
            if control.has_trait("value") and control.description
        }
        for control in self.controls.values():
            control.observe(lambda _: None if self._busy else self._move(), "value")
        close_when_cell_reruns(self)

    def _move(self, change: Callable[[], None] = lambda: None) -> None:
        """Draw once at the end, however many controls change. Show any error in the figure."""
        self._busy = True
        try:
            change()
            self.caption, self._still = self._show(), None
            self.canvas.paint(self.caption)
        except Exception as error:
            self.canvas.caption = say("Something went wrong: {error!r}", error=error)
            raise
        finally:
            self._busy = False

    def _on_pointer(self, change: Any) -> None:
        """Moving a slider costs the browser more than a frame, so mid-drag they lag a little."""
        event = change["new"]
        pressed_at, at = np.array([event["from"], event["at"]]) * self.canvas.size
        just_pressed, self._press = event["id"] != self._press, event["id"]
        for control in self.controls.values():
            self._unsent.enter_context(control.hold_sync())
        try:
            for ax, drag in self._drags.items():
                if ax.bbox.padded(2).contains(*pressed_at):
                    inside = np.clip(at, ax.bbox.min, ax.bbox.max)
                    here, origin = ax.transData.inverted().transform([inside, pressed_at])
                    self._move(partial(drag, Pointer(here, origin, just_pressed)))
        finally:
            if not event.get("moving") or monotonic() > self._sent_at + SLIDER_LAG:
                self._unsent.close()
                self._sent_at = monotonic()

    def close(self) -> None:
        """Free the widgets and the figure. Jupyter's Out[] would keep them for ever."""
        if hasattr(self, "widget"):
            close_tree(self.widget)
            self.__dict__ = {"alt": self.alt, "caption": self.caption}

    def __getattr__(self, name: str) -> Any:
        if name in ("figure", "widget", "controls"):
            raise AttributeError(say("This explorer closed when its cell re-ran. Use the new one."))
        return super().__getattribute__(name)

    def _bundle(self, image: Any) -> dict[str, Any]:
        bundle, caption = super()._bundle(image), escape(self.caption).replace("\n", "<br>")
        return bundle | {"text/html": f"{bundle['text/html']}<p>{caption}</p>{wake_up()}"}

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self.widget._repr_mimebundle_() | (self._still or super()._repr_mimebundle_())


def wake_up() -> str:
    """What shows when there is no kernel. Running this cell alone would meet a NameError."""
    text = "This is a still picture. To bring it to life in Jupyter, choose Run ▸ Run All Cells."
    return f'<p class="linreg-asleep"><em>{say(text)}</em></p>'


_made_by_cell: dict[str, tuple[str, list[Any]]] = {}


def close_when_cell_reruns(thing: Any) -> None:
    """Otherwise the kernel would keep every widget that the cell has ever made."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel and kernel.get_parent()
    if not request or request["header"]["msg_type"] != "execute_request":
        return
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    this_run = request["header"]["msg_id"]
    last_run, things = _made_by_cell.get(cell, (this_run, []))
    while things and last_run != this_run:
        things.pop().close()
    _made_by_cell[cell] = this_run, [*things, thing]


def widgets_in(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from widgets_in(child)


def close_tree(root: widgets.Widget) -> None:
    for widget in list(widgets_in(root)):
        widget.unobserve_all()
        for part in filter(None, [widget, widget.layout, getattr(widget, "style", None)]):
            part.close()
