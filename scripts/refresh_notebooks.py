"""Run the lectures (all, or those named) and store their outputs."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from course_utils.notebooks import keep_still_pictures, lectures


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, store_widget_state=False, record_timing=False, coalesce_streams=True
    ).execute(cwd=str(path.parent))
    keep_still_pictures(notebook)
    notebook.metadata.language_info = {"name": "python"}  # the version would only churn
    nbformat.write(notebook, path)
    print("refreshed", path.name)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or lectures()):
        refresh(path)
