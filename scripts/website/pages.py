"""The front page, and each lecture as a page to read: no kernel, and no other host."""

import os
import re
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from course_teaching.handouts import markdown, title, with_outputs
from course_teaching.pages import TEMPLATES, render
from course_utils.launcher.copies import lectures

from ..animate_descent import animate

STATIC = Path(__file__).with_name("static")
Edition = tuple[str, str, str]  # its code, its name for itself, and the way there from this one


def card(name: str, cells: list[Any], pictures: Path) -> dict[str, str]:
    """The lecture's opening question, under the picture of its first live figure."""
    pages = [o.get("data", {}).get("text/html", "") for c in cells for o in c.get("outputs", [])]
    still = [html for html in pages if "linreg-asleep" in html][0]
    alt, encoded = re.findall(r'<img alt="([^"]*)"[^>]*base64,([^"]*)', still)[0]
    picture = Image.open(BytesIO(b64decode(encoded))).convert("RGB")
    ImageOps.pad(picture, (720, 272), color="white").save(pictures / f"{name}.webp")
    question = re.findall(r"\*\*(.*?)\*\*", cells[0].source)[0]
    return {"name": name, "title": title(cells), "question": question, "alt": unescape(alt)}


def write_site(site: Path, solutions: bool, others: list[Edition]) -> None:
    read, pictures, cards = site / "read", site / "pictures", []
    read.mkdir()
    pictures.mkdir()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        everything = list(pool.map(with_outputs, lectures()))
    for lecture, cells in zip(lectures(), everything):
        cells = [c for c in cells if solutions or "solution" not in c.metadata.get("tags", [])]
        live = f"../lab/index.html?path={lecture.name}"
        links = {"root": "../", "live": live, "others": others, "page": f"read/{lecture.stem}.html"}
        page = render("lecture.html", title=title(cells), cells=cells, markdown=markdown, **links)
        (read / f"{lecture.stem}.html").write_text(page, "utf-8")
        cards.append(card(lecture.stem, cells, pictures))
    animate(pictures / "descent.webp", quality=70, minimize_size=True)
    front = TEMPLATES.from_string((STATIC / "front.html").read_text("utf-8"))
    style = (STATIC / "pages.css").read_text("utf-8")
    page = front.render(cards=cards, style=style, markdown=markdown, others=others, root="")
    (site / "index.html").write_text(page, "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would hide every name that begins with _
