"""The `linreg-course` command, and what the teacher's commands share with it."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..text import catalogs, language, say
from .copies import copy_lecture, hiding_packages, language_in, lectures

DESCRIPTION = """Copy the lectures into FOLDER (default: my-course) and open lecture 1 in
JupyterLab. Your own work is never changed. Jupyter's options, such as --port 8890, work too."""
STATES = {
    "copied": "  copied {name}",
    "kept": "  kept   {name}",
    "old": "  kept   {name} (a newer edition exists)",
    "damaged": "  kept   {name} (damaged: it will not open)",
}


def prepare_console() -> None:
    if isinstance(sys.__stdout__, io.TextIOWrapper):  # a console may lack the letters of a path
        sys.__stdout__.reconfigure(errors="backslashreplace", line_buffering=True)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cannot = "Cannot write to {folder}: {why}. Name a folder that has room and is yours."
        sys.exit(say(cannot, folder=folder, why=error.strerror))


def main(arguments: list[str] | None = None) -> None:
    from . import server  # JupyterLab is slow to import, and a marking kernel has no use for it

    prepare_console()
    parser = ArgumentParser("linreg-course", description=say(DESCRIPTION), allow_abbrev=False)
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default="my-course")
    parser.add_argument("--no-solutions", action="store_true", help=say("leave out the solutions"))
    parser.add_argument("--copy-only", action="store_true", help=say("do not start JupyterLab"))
    parser.add_argument("--language", choices=["en", *catalogs()], help=say("zh is Chinese"))
    ours, jupyters = server.split_options(sys.argv[1:] if arguments is None else arguments)
    settings = parser.parse_args(ours)
    folder = Path(settings.folder).expanduser().resolve()
    there = language_in(folder)
    language(code := settings.language or there or "en")
    if there not in (None, code):
        mixed = "{folder} holds the lectures in another language ({there}). Name a new folder."
        sys.exit(say(mixed, folder=folder, there=there))

    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        states = {p.name: copy_lecture(p, folder, not settings.no_solutions) for p in lectures()}
    print(say("Your lectures are in {folder}", folder=folder))
    for name, state in states.items():
        print(say(STATES[state], name=name))
    if set(states.values()) != {"copied"}:
        print(say("For a fresh copy of a kept file, rename it and run this again."))
        if settings.no_solutions:
            print(say("Kept files may hold solutions: make copies to hand out in a new folder."))
    for name in hiding_packages(folder):
        print(say("Rename {name}: it hides the Python package of that name.", name=name))
    if not settings.copy_only:
        server.start(folder, lectures()[0].name, jupyters, code)
