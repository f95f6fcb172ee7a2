"""Close a cell's old widgets when it runs again; otherwise the kernel keeps every one."""

from collections.abc import Iterator
from typing import Protocol

import ipywidgets as widgets
from IPython import get_ipython


class Closable(Protocol):
    def close(self) -> None: ...


_made_by_cell: dict[str, tuple[str, list[Closable]]] = {}


def close_when_cell_reruns(thing: Closable) -> None:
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
        for part in (widget, widget.layout, getattr(widget, "style", None)):
            if part is not None:
                part.close()
