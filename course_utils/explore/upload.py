"""Choose a table and its columns by hand (lecture 12)."""

import re
import sys
from ast import literal_eval
from contextlib import suppress
from glob import glob
from io import BytesIO
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython

from ..data import sample_path
from ..dataset import Dataset
from ..numerics.inputs import as_list
from ..plots.figures import features
from ..text import as_html, refusal, say
from .explorer import close_tree, close_when_cell_reruns, wake_up

TABLE = re.compile(r".+\.(csv|tsv|txt|dat|data|xlsx)", re.IGNORECASE)
UNSAFE = re.compile(r'^[.\s]+|^$|[\\/:*?"<>|\x00-\x1f]')  # in a file's name
LAYOUT = ["sheet", "header", "separator", "encoding"]  # these change what the columns are
VALUES = ["decimal", "missing", "flags", "summaries"]
FIT, WRAP = {"width": "auto"}, {"flex_flow": "row wrap"}
# A message writes what it suggests as code, which is the same in every language.
SUGGESTION = re.compile(r"""([a-z]+)=(\d+|".+?"|\[(?:'[^']*'|[^]'])*]|{.*?})""")


class TablePicker:
    """A file, its columns and the arguments of read_table. `data` is what they now describe."""

    def __init__(self, path: Any, x: Any, y: Any) -> None:
        name = Path(path).name if isinstance(path, str | Path) else type(path).__name__
        self._sources = {say("{name} (from the cell)", name=name): (path, x, y)}
        self.upload = widgets.FileUpload(description=say("Upload a table"), layout=FIT)
        self.file = widgets.Dropdown(description=say("file"), options=self._files())
        self.x = widgets.SelectMultiple(description="x", rows=3)
        self.y = widgets.Dropdown(description="y")
        self.settings = {"sheet": widgets.Dropdown(description="sheet", options=[""], layout=FIT)}
        for key in LAYOUT[1:] + VALUES:
            self.settings[key] = widgets.Text(description=key, continuous_update=False, layout=FIT)
        self.settings["header"].placeholder = say("the row of names, or 0 for none")
        self.settings["encoding"].placeholder = say("such as cp1251 or shift_jis")
        self.preview = widgets.HTML(layout={"display": "block", "overflow": "auto"})
        self.suggestions = widgets.Box(layout=WRAP)
        choices = widgets.Box([self.file, self.upload, self.x, self.y], layout=WRAP)
        boxes = widgets.VBox(list(self.settings.values()), layout={"max_width": "30em"})
        folded = widgets.Accordion([boxes], titles=[say("How to read the file")])
        self.widget = widgets.VBox([choices, self.preview, self.suggestions, folded])
        self._taken: Dataset | None = None  # what `data` last gave out
        self._busy = False  # the controls are being set from here, not by hand
        self._refresh(self.file)
        self.upload.observe(self._on_upload, "value")
        for control in (self.file, self.x, self.y, *boxes.children):
            control.observe(lambda change: self._refresh(change.owner), "value")
        close_when_cell_reruns(self)
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._point_out_old_table)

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
        for name, value in get_ipython().user_ns.items():
            if value is self._taken and not name.startswith("_"):
                print(say(old, name=name), file=sys.stderr)

    def _files(self) -> list[str]:
        return [*self._sources, *sorted(filter(TABLE.fullmatch, glob("*")))]

    def _on_upload(self, change: Any) -> None:
        for file in change.new:
            try:
                name = _save(file.name, bytes(file.content))
            except OSError:
                name = say("{name} (not saved)", name=file.name)
                self._sources[name] = BytesIO(file.content), None, None
            self.upload.value = ()  # emptied, it takes the same file again
            self._busy = True
            self.file.options, self.file.value = self._files(), name
            self._busy = False
            self._refresh(self.file)

    def _on_suggestion(self, button: widgets.Button) -> None:
        key, _, text = button.description.partition("=")
        box, value = self.settings[key], _typed(text)
        box.value = str(as_list(_typed(box.value)) + value if isinstance(value, list) else value)

    def _refresh(self, changed: widgets.Widget) -> None:
        """A new file clears the settings, and a new layout has the file read again."""
        if self._busy:
            return
        self._busy = True
        if changed is self.file:
            for box in self.settings.values():
                box.value = ""
        try:
            if changed in (self.file, *map(self.settings.get, LAYOUT)) or not self._table:
                self._open(*self._sources.get(self.file.value, (self.file.value, None, None)))
            values = {key: _typed(self.settings[key].value) for key in VALUES}
            self._data: Dataset | None = self._table.dataset(self.x.value, self.y.value, **values)
        except Exception as problem:  # whatever went wrong, the old table must go
            self._data, self._problem = None, str(problem)
        self._busy = False
        self._show()

    def _open(self, source: Any, x: Any, y: Any) -> None:
        from ..data.table import Table  # pandas is slow to import

        self._table: Any = None  # in case it cannot be read
        self.x.options = self.y.options = ()
        layout = {key: _typed(self.settings[key].value) for key in LAYOUT}
        table = self._table = Table(source, x, y, **layout)
        sheets = [(name, repr(name)) for name in table.grid.sheets]  # "2020" is not a position
        self.settings["sheet"].options = [(say("work it out"), ""), *sheets]
        self.x.options = self.y.options = [(label, j) for j, label in enumerate(table.labels)]
        numeric = table.candidates() or [0]
        self.y.value = numeric[-1] if y is None else table.find(y)
        first = [j for j in numeric if j != self.y.value][:1]
        self.x.value = first if x is None else [table.find(key) for key in as_list(x)]

    def _show(self) -> None:
        said = "\n".join([repr(self), *(self._data.notes if self._data else ())])
        for button in self.suggestions.children:
            close_tree(button)
        found = [it[0] for it in SUGGESTION.finditer(said) if it[1] in self.settings]
        self.suggestions.children = [widgets.Button(description=text, layout=FIT) for text in found]
        for button in self.suggestions.children:
            button.on_click(self._on_suggestion)
        if self._data:
            picture = features(self._data, 3)._repr_mimebundle_()["text/html"]
            self.preview.value = as_html(said, "good") + picture
        else:
            self.preview.value = f'<div role="alert">{as_html(said, "bad")}</div>'

    def close(self) -> None:
        close_tree(self.widget)
        self._table = None
        with suppress(AttributeError, ValueError):  # there is no shell, or it is closed already
            get_ipython().events.unregister("pre_run_cell", self._point_out_old_table)

    def __repr__(self) -> str:
        if self._data is None:
            return self._problem
        summary = "{data.m:# row|# rows}: predict {data.y_name} from {data.x_names}."
        return say(summary, data=self._data)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        still = {"text/plain": repr(self), "text/html": self.preview.value + wake_up()}
        return self.widget._repr_mimebundle_() | still


def _typed(text: str) -> Any:
    """What a box holds: nothing, a value as Python writes it, a word, or words between commas."""
    try:
        return literal_eval(text or "None")
    except (ValueError, SyntaxError):
        return text.split(", ") if ", " in text else text


def _save(name: str, content: bytes) -> str:
    """Put an upload beside the notebook, under a name that no different file has."""
    safe = UNSAFE.sub("_", name)
    path = first = Path(safe if TABLE.fullmatch(safe) else f"{safe}.txt")  # never a numpy.py
    copy = 1
    while path.exists() and path.read_bytes() != content:
        copy += 1
        path = first.with_stem(f"{first.stem} ({copy})")
    if not path.exists():
        Path(".linreg-upload").write_bytes(content)  # a full disk must not leave half a table
        Path(".linreg-upload").rename(path)
    return path.name


def table(path: Any = None, x: Any = None, y: str | int | None = None) -> TablePicker:
    """Upload a table and pick its columns. It opens with `path`, or with the bundled houses."""
    return TablePicker(sample_path() if path is None else path, x, y)
