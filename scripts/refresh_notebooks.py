"""Run the lectures (all, or those named) and store their outputs."""

import sys
from pathlib import Path

import nbformat

from course_teaching.kernels import run
from course_utils.launcher.copies import lectures


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run(notebook, str(path.parent))
    notebook.metadata.language_info = {"name": "python"}  # the version would only churn
    nbformat.write(notebook, path)
    print("refreshed", path.name)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or lectures()):
        refresh(path)
