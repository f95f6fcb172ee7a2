"""Print the table of docs/performance.md. Name `browser` or `kernel` to run just that half."""

import sys
from importlib import import_module

from .report import HEADER

print(HEADER)
for half in sys.argv[1:] or ["browser", "kernel"]:
    for row in import_module(f"benchmarks.{half}").rows():
        print(row, flush=True)
