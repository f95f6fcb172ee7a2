"""Write each lecture as a web page, with its stored pictures."""

import re
import sys
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from course_utils.launcher.copies import lectures

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for lecture in lectures():
        notebook = nbformat.read(lecture, as_version=4)
        for cell in notebook.cells:
            cell.source = re.sub(r"\.ipynb\)", ".html)", cell.source)
        page, _ = HTMLExporter().from_notebook_node(notebook, {"metadata": {"name": lecture.stem}})
        (folder / f"{lecture.stem}.html").write_text(page, encoding="utf-8")
        print("wrote", folder / f"{lecture.stem}.html")
