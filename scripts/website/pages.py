"""The front page, and each lecture as a page to read: no kernel, no script, no other host."""

import re
from base64 import b64decode, b64encode
from functools import cache
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from PIL import Image, ImageOps
from pygments.formatters import HtmlFormatter

from course_utils.launcher.copies import lectures

STATIC = Path(__file__).with_name("static")
ANIMATION = Path(__file__).parents[2] / "docs/descent.gif"


@cache
def formula(tex: str, display: bool) -> str:
    """Drawn here, so that the reader needs neither a script nor a font."""
    drawn = tex.replace(r"\frac", r"\,\dfrac").replace(r"\sum", r"\;\sum") if display else tex
    drawn, file = re.sub(r"\\big([()])", r"\1", drawn), BytesIO()
    with rc_context({"savefig.transparent": True, "svg.hashsalt": "course"}):
        font = FontProperties(size=20, math_fontfamily="cm")
        depth = math_to_image(f"${drawn}$", file, font, format="svg")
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

    def heading(self, text: str, level: int, **_: Any) -> str:
        return f"<h{level}>{text}</h{level}>"


def markdown(text: str) -> str:
    html = MarkdownWithMath(renderer=Renderer(escape=False)).render(text)
    return html.replace('.ipynb"', '.html"')


def cell_html(cell: Any, live: str) -> str:
    if cell.cell_type == "markdown":
        return markdown(cell.source)
    shown = [markdown(f"```python\n{cell.source}\n```")]
    for output in [] if cell.source.startswith("cu.check") else cell.outputs:
        data = output.get("data", {})
        text = escape(output.get("text") or data.get("text/plain", ""))
        html = data.get("text/html", f"<pre>{text}</pre>")
        if live:
            link = f'<p><a href="{live}">Open the lecture live to move this figure.</a></p>'
            html = re.sub('<p class="linreg-asleep">.*</p>', link, html)
        shown.append(f'<div class="output">{html}</div>')
    return "".join(shown)


def page(name: str, **blanks: str) -> str:
    style = (STATIC / "pages.css").read_text("utf-8") + HtmlFormatter().get_style_defs(".highlight")
    return Template((STATIC / name).read_text("utf-8")).substitute(style=style, **blanks)


def write_lectures(folder: Path, solutions: bool = True, on_site: bool = False) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for lecture in lectures():
        cells = nbformat.read(lecture, as_version=4).cells
        cells = [c for c in cells if solutions or "solution" not in c.metadata.get("tags", [])]
        live = f"../lab/index.html?path={lecture.name}" * on_site
        links = '<a href="../index.html">All lectures</a>'
        links += f'<a class="button" href="{live}">Open it live</a>'
        body = "\n".join(cell_html(cell, live) for cell in cells)
        html = page("lecture.html", title=escape(title(cells)), links=links * on_site, body=body)
        (folder / f"{lecture.stem}.html").write_text(html, "utf-8")


def title(cells: Any) -> str:
    return cells[0].source.splitlines()[0].lstrip("# ")


def card(lecture: Path, pictures: Path) -> str:
    """The lecture's opening question, under the picture of its first live figure."""
    cells = nbformat.read(lecture, as_version=4).cells
    pages = [o.get("data", {}).get("text/html", "") for c in cells for o in c.get("outputs", [])]
    still = [html for html in pages if "linreg-asleep" in html][0]
    alt, encoded = re.findall(r'<img alt="([^"]*)"[^>]*base64,([^"]*)', still)[0]
    picture = Image.open(BytesIO(b64decode(encoded))).convert("RGB")
    ImageOps.pad(picture, (720, 272), color="white").save(pictures / f"{lecture.stem}.webp")
    question = markdown(re.findall(r"\*\*(.*?)\*\*", cells[0].source)[0])
    return Template((STATIC / "card.html").read_text("utf-8")).substitute(
        name=lecture.stem, title=escape(title(cells)), question=question, alt=alt
    )


def write_site(site: Path, solutions: bool) -> None:
    write_lectures(site / "read", solutions, on_site=True)
    pictures = site / "pictures"
    pictures.mkdir()
    with Image.open(ANIMATION) as animation:
        animation.save(pictures / "descent.webp", save_all=True, quality=70, minimize_size=True)
    cards = "\n".join(card(lecture, pictures) for lecture in lectures())
    (site / "index.html").write_text(
        page("front.html", cards=cards, first=lectures()[0].name), "utf-8"
    )
    (site / ".nojekyll").touch()  # or GitHub Pages would hide every name that begins with _
