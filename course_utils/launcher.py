"""The `linreg-course` command: copy the lectures to a folder of your own, and open the first."""

import argparse
import os
import sys
from pathlib import Path

import nbformat

from .notebooks import clear_outputs, lectures, remove_solutions

DESCRIPTION = """Copy the lectures into FOLDER (default: my-course) and open lecture 1 in
JupyterLab. Files that are already there are never changed. Other options, such as --port 8890, go
to Jupyter, and must come after FOLDER."""


def copy_lectures(folder: Path, solutions: bool = True) -> tuple[list[str], list[str]]:
    """Add the lectures that the folder lacks. Returns the names copied and the names kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for lecture in lectures():
        notebook = nbformat.read(lecture, as_version=4)
        clear_outputs(notebook)  # a stored answer would spoil the prediction before it
        if not solutions:
            remove_solutions(notebook)
        text = nbformat.writes(notebook) + "\n"
        try:
            with open(folder / lecture.name, "x", encoding="utf-8") as file:  # "x" never overwrites
                file.write(text)
            copied.append(lecture.name)
        except FileExistsError:
            kept.append(lecture.name)
    return copied, kept


def jupyter_arguments(folder: Path, options: list[str]) -> list[str]:
    """Our settings, for this server only. An option that the user gives takes their place."""
    ours = {
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{lectures()[0].name}",
        "LabApp.app_settings_dir": Path(__file__).with_name("lab_settings"),  # keys for slides
        "ServerApp.kernel_websocket_connection_class": "course_utils.server.PromptConnection",
        "ServerApp.tornado_settings": {"websocket_max_message_size": 2**28},  # for uploads
        "ContentsManager.pre_save_hook": "course_utils.server.before_save",
    }
    given = {option.split("=")[0].lstrip("-") for option in options}
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "allow-root" not in given:
        ours["ServerApp.allow_root"] = True  # as in most containers
    return [f"--{name}={value}" for name, value in ours.items() if name not in given] + options


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="linreg-course",
        usage="%(prog)s [FOLDER] [--no-solutions] [--copy-only] [jupyter options]",
        description=DESCRIPTION,
        allow_abbrev=False,
    )
    parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    settings, options = parser.parse_known_args(arguments)
    # Only the first word can be the folder: in `--port 8890`, the number is Jupyter's.
    named = options and not options[0].startswith("-")
    folder = Path(options.pop(0) if named else "my-course").expanduser()

    try:
        copied, kept = copy_lectures(folder, solutions=not settings.no_solutions)
    except OSError as error:
        sys.exit(
            f"Cannot put the lectures in {folder}: {error.strerror}. "
            "Name a folder that you may write to: linreg-course FOLDER"
        )
    print(f"Your lectures are in {folder.resolve()}")
    print(
        *(f"  copied {name}" for name in copied), *(f"  kept   {name}" for name in kept), sep="\n"
    )
    if kept:
        print("Kept files are unchanged. For a fresh copy of one, rename it and run this again.")
    if kept and settings.no_solutions:
        print("They may still hold solutions: make copies to hand out in a new folder.")
    sys.stdout.flush()

    if not settings.copy_only:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(jupyter_arguments(folder, options))


if __name__ == "__main__":
    main()
