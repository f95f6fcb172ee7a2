"""Running notebooks on this very Python, whatever kernel they name."""

from subprocess import DEVNULL
from typing import Any

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

from course_utils.launcher.copies import keep_still_pictures


def client_for(notebook: Any, **settings: Any) -> NotebookClient:
    # With nowhere to look for kernels, Jupyter uses this Python.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    return NotebookClient(notebook, kernel, **settings)


def run(notebook: Any, folder: str) -> None:
    """Fill in its outputs, with a still picture for each live figure."""
    plain = {"store_widget_state": False, "record_timing": False, "coalesce_streams": True}
    # What a cell prints is kept. The kernel's own log would only alarm a teacher.
    client_for(notebook, **plain).execute(cwd=folder, cleanup_kc=True, stderr=DEVNULL)
    keep_still_pictures(notebook)
