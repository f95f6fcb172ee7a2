"""Choose a table and its columns by hand (lecture 12)."""

import sys
from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython

from ..data import sample_path
from ..dataset import Dataset
from ..plots.figures import features
from ..text import refusal, say
from .cleanup import close_tree, close_when_cell_reruns
from .explorer import wake_up


class TablePicker:
    """An upload button, column pickers and a preview. `data` is what they now describe."""

    def __init__(self, path: Any, x: Any, y: Any) -> None:
        self.upload = widgets.FileUpload(description="Upload a table", layout={"width": "12em"})
        self.x = widgets.SelectMultiple(description="x", rows=3)
        self.y = widgets.Dropdown(description="y")
        marks = [("work it out", None), ("point: 1.5", "."), ("comma: 1,5", ",")]
        self.decimal = widgets.Dropdown(description="decimals", options=marks)
        self.preview = widgets.HTML()
        choices = widgets.HBox([self.upload, self.x, widgets.VBox([self.y, self.decimal])])
        self.widget = widgets.VBox([choices, self.preview])
        self._table: Any = None
        self._data: Dataset | None = None
        self._taken: Dataset | None = None
        self._problem, self._busy = "", False
        self._shell: Any = get_ipython()
        self._open(path, x, y)
        self.upload.observe(self._on_upload, "value")
        for picker in (self.x, self.y, self.decimal):
            picker.observe(self._on_pick, "value")
        close_when_cell_reruns(self)
        if self._shell:
            self._shell.events.register("pre_run_cell", self._point_out_old_table)

    @property
    def data(self) -> Dataset:
        if self._data is None:
            raise refusal("The table above is not ready. {problem}", problem=self._problem)
        self._taken = self._data
        return self._data

    def _point_out_old_table(self, cell: Any) -> None:
        """A variable keeps the table that it was given, whatever is picked afterwards."""
        if self._taken in (None, self._data) or ".data" in cell.raw_cell:
            return
        old = "{name} is still the earlier table. Run the cells again from `{name} = picker.data`."
        for name, value in self._shell.user_ns.items():
            if value is self._taken and not name.startswith("_"):
                print(say(old, name=name), file=sys.stderr)

    def _on_upload(self, _: Any) -> None:
        if self.upload.value:
            self._open(BytesIO(self.upload.value[0].content), None, None)

    def _open(self, source: Any, x: Any, y: Any) -> None:
        from ..data.table import Table, as_list  # pandas is slow to import

        self._busy, self._table = True, None
        try:
            self.x.options = self.y.options = ()
            self.decimal.value = None
            table = self._table = Table(source, [*as_list(x), y])
            self.x.options = self.y.options = [(label, j) for j, label in enumerate(table.labels)]
            numeric = table.candidates() or [0]
            self.y.value = numeric[-1] if y is None else table.find(y)
            first = [j for j in numeric if j != self.y.value][:1]
            self.x.value = first if x is None else [table.find(key) for key in as_list(x)]
        except Exception as problem:  # whatever went wrong, the old table must go
            self._report(problem)
            return
        finally:
            self._busy = False
        self._on_pick(None)

    def _on_pick(self, _: Any) -> None:
        if self._busy or not self._table:
            return
        try:
            self._data = self._table.dataset(self.x.value, self.y.value, self.decimal.value)
        except Exception as problem:  # whatever went wrong, the old table must go
            self._report(problem)
            return
        picture = features(self._data, most=3)._repr_mimebundle_()["text/html"]
        summary = "<br>".join(map(escape, [repr(self), *self._data.notes]))
        self.preview.value = f'<div class="tex2jax_ignore mathjax_ignore">{summary}</div>{picture}'

    def _report(self, problem: Exception) -> None:
        self._data, self._problem = None, str(problem)
        self.preview.value = (
            '<div role="alert" class="tex2jax_ignore mathjax_ignore" style="border-left: 5px solid '
            f'#CC79A7; padding: 0.4em 0.9em">{escape(self._problem)}</div>'
        )

    def close(self) -> None:
        close_tree(self.widget)
        self._table = None
        if self._shell:
            self._shell.events.unregister("pre_run_cell", self._point_out_old_table)
            self._shell = None

    def __repr__(self) -> str:
        if self._data is None:
            return self._problem
        summary = "{data.m:# row|# rows}: predict {data.y_name} from {data.x_names}."
        return say(summary, data=self._data)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        still = {"text/plain": repr(self), "text/html": self.preview.value + wake_up()}
        return self.widget._repr_mimebundle_() | still


def table(
    path: Any = None, x: str | int | Sequence[str | int] | None = None, y: str | int | None = None
) -> TablePicker:
    """Upload a table and pick its columns. It opens with `path`, or with the bundled houses."""
    return TablePicker(sample_path() if path is None else path, x, y)
