"""Print the table of docs/performance.md. Name a part, such as `kernel`, to run just that."""

import sys
from importlib import import_module

from .report import HEADER

print(HEADER)
for part in sys.argv[1:] or ["browser", "kernel", "marking", "site"]:
    for row in import_module(f"benchmarks.{part}").rows():
        print(row, flush=True)
