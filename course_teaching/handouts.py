"""The `linreg-handouts` command: lectures as pages to read or print. The site has them too."""

import argparse
import re
from base64 import b64encode
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from matplotlib import font_manager, mathtext, rc_context
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from course_utils.launcher.command import writing_to
from course_utils.launcher.copies import blank_copy, lectures
from course_utils.text import say, translated

from .kernels import run
from .pages import parse, render, save


def formula(tex: str, display: bool) -> str:
    """Drawn here, so that the reader needs neither a script nor a font."""
    drawn = tex.replace(r"\frac", r"\,\dfrac").replace(r"\sum", r"\;\sum") if display else tex
    drawn, file = re.sub(r"\\big([()])", r"\1", drawn), BytesIO()
    with rc_context({"savefig.transparent": True, "svg.hashsalt": "course"}):
        font = font_manager.FontProperties(size=20, math_fontfamily="cm")
        depth = mathtext.math_to_image(f"${drawn}$", file, font, format="svg")
    svg = re.sub(rb"(?s)<metadata>.*</metadata>", b"", file.getvalue())
    width = float(re.findall(rb'width="([\d.]+)pt"', svg)[0])
    style = f"width:{width / 18:.2f}em;vertical-align:{-depth / 18:.2f}em"
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img class="formula" alt="{escape(tex)}" style="{style}" src="{source}">'


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formula(body, display=False)

    def block_math(self, body: str) -> str:
        parts = (formula(part.strip(), display=True) for part in body.split(r"\qquad\qquad"))
        return f'<span class="display">{"".join(parts)}</span>'


def markdown(text: str) -> str:
    renderer = Renderer(escape=False, exclude_anchor_links=True)
    return MarkdownWithMath(renderer=renderer).render(text).replace('.ipynb"', '.html"')


def title(cells: list[Any]) -> str:
    return cells[0].source.splitlines()[0].lstrip("# ")


def with_outputs(lecture: Path) -> list[Any]:
    """Its cells in the language in use. Only the English outputs are stored, so others are run."""
    if translated("en") == "en":
        return nbformat.read(lecture, as_version=4).cells
    notebook = nbformat.from_dict(blank_copy(lecture, solutions=True))
    with TemporaryDirectory() as folder:
        run(notebook, folder)
    return notebook.cells


def without_answers(cells: list[Any]) -> list[Any]:
    """A question is a blockquote. Its answer is the next fold, and the outputs on the way there."""
    question = None
    for place, cell in enumerate(cells):
        if question is not None and "<details" in cell.source:
            cell.source = re.sub("(?s)<details.*</details>", "", cell.source)
            code = [other for other in cells[question:place] if other.get("outputs")]
            for other in code:
                # A still figure only sets the question, if more code follows to answer it.
                if other is code[-1] or "cu.plots." not in other.source:
                    other.outputs = []
            question = None
        if question is None and cell.cell_type == "markdown" and re.search("(?m)^>", cell.source):
            question = place
    return [cell for cell in cells if "solution" not in cell.metadata.get("tags", [])]


def main(arguments: list[str] | None = None) -> None:
    about = say("Write the lectures to FOLDER (default: handouts), as pages to read or print.")
    parser = argparse.ArgumentParser("linreg-handouts", description=about)
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default="handouts", type=Path)
    parser.add_argument("--student", "--no-solutions", action="store_true", help=say("no answers"))
    settings = parse(parser, arguments)
    folder, titles = settings.folder.expanduser(), {}
    with writing_to(folder):
        for lecture in lectures():
            cells = with_outputs(lecture)
            cells = without_answers(cells) if settings.student else cells
            page = render("lecture.html", title=title(cells), cells=cells, markdown=markdown)
            titles[save(folder / f"{lecture.stem}.html", page).name] = title(cells)
        contents = render("contents.html", titles=titles)
        print(say("The handouts begin at {path}", path=save(folder / "index.html", contents)))
