"""Web pages that need no other file or host, and saving that loses nobody's work."""

from argparse import ArgumentParser, Namespace
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from course_utils.launcher.command import prepare_console
from course_utils.text import catalogs, language, say, translated

TEMPLATES = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
TEMPLATES.globals.update(say=say, translated=translated)


def parse(parser: ArgumentParser, arguments: list[str] | None) -> Namespace:
    """Read a command's arguments, and switch to the language that it asks for."""
    prepare_console()
    choices = ["en", *catalogs()]
    parser.add_argument("--language", choices=choices, default="en", help=say("zh is Chinese"))
    settings = parser.parse_args(arguments)
    language(settings.language)
    return settings


def render(template: str, **blanks: Any) -> str:
    return TEMPLATES.get_template(template).render(blanks)


def save(path: Path, text: str) -> Path:
    """Write the file. One that is not as we left it, or is open in Excel, gets a new neighbour."""
    content, record = text.encode(errors="replace"), path.parent / ".written" / path.name
    record.parent.mkdir(parents=True, exist_ok=True)
    try:
        ours = record.read_bytes() if record.exists() else None
        is_ours = path.exists() and sha256(path.read_bytes()).digest() == ours
        with path.open("wb" if is_ours else "xb") as file:
            file.write(content)
    except (FileExistsError, PermissionError):
        if not path.exists():
            raise
        print(say("{path} is edited, open or not ours, so it is left as it is.", path=path))
        return save(path.with_stem(f"{path.stem}-new"), text)
    record.write_bytes(sha256(content).digest())
    return path
