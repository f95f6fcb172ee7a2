"""Where the lectures are, and the few edits that are made to copies of them."""

from pathlib import Path
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def lectures() -> list[Path]:
    """The notebooks in course order. A wheel holds them inside the package; a checkout, beside."""
    packaged = Path(__file__).with_name("lectures")
    folder = packaged if packaged.is_dir() else Path(__file__).parents[1] / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def clear_outputs(notebook: Any) -> None:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)


def remove_solutions(notebook: Any) -> None:
    notebook["cells"] = [
        cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", [])
    ]


def keep_still_pictures(notebook: Any) -> None:
    """A widget dies with its kernel and reopens as "model not found". Its picture does not."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)
