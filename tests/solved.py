"""A lecture as a good student hands it in. The benchmarks use this too."""

import re

from course_utils.launcher.copies import blank_copy


def solved(lecture):
    """Each folded solution takes the place of the cell above its check."""
    notebook = blank_copy(lecture, solutions=True)
    for before, cell in zip(notebook["cells"], notebook["cells"][1:]):
        source = "".join(cell["source"])
        if source.startswith("cu.check"):
            stub = before
        if "solution" in cell["metadata"].get("tags", []):
            stub["source"] = re.search(r"(?s)```python\n(.*?)```", source)[1]
    return notebook
