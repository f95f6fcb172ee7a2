"""Run the lectures (all, or those named) and store their outputs."""

import sys
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

from course_utils.launcher.copies import keep_still_pictures, lectures


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    # With nowhere to look for kernels, Jupyter uses this Python, whatever else is registered.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, kernel, store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    client.execute(cwd=str(path.parent), cleanup_kc=True)
    keep_still_pictures(notebook)
    notebook.metadata.language_info = {"name": "python"}  # the version would only churn
    nbformat.write(notebook, path)
    print("refreshed", path.name)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or lectures()):
        refresh(path)
