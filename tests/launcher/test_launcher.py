import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import Request, urlopen

import nbformat
import pytest

from course_utils.launcher import main
from course_utils.launcher.copies import WIDGET_VIEW, lectures
from course_utils.text import language
from tests.lab import LAUNCHER, server

ROOT = Path(__file__).parents[2]


def test_copies_have_no_outputs_and_edits_survive(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["--copy-only", "--port", "8890"])
    folder = tmp_path / "my-course"
    cells = nbformat.read(folder / "02_cost.ipynb", as_version=4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)

    (folder / "02_cost.ipynb").write_text("my own work")
    (folder / "notes.txt").write_text("my notes")
    (folder / "03_cost_curve.ipynb").unlink()
    capsys.readouterr()
    main(["my-course", "--copy-only"])
    said = capsys.readouterr().out
    assert "kept   02_cost.ipynb" in said and "copied 03_cost_curve.ipynb" in said
    assert (folder / "02_cost.ipynb").read_text() == "my own work"
    assert (folder / "notes.txt").read_text() == "my notes"


def test_handouts_keep_hints_but_no_solutions(tmp_path):
    main([str(tmp_path), "--no-solutions", "--copy-only"])
    for lecture in lectures():
        text = (tmp_path / lecture.name).read_text(encoding="utf-8")
        assert "Hint 2" in text and "<summary>Solution" not in text


def test_a_file_in_the_folders_place_is_explained(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Name a folder"):
        main([str(tmp_path / "taken"), "--copy-only"])


@pytest.mark.parametrize(
    "words",
    [
        ["--copy-only", "class"],
        ["--port", "8890", "class", "--copy-only"],
        ["--no-browser", "--ServerApp.token", "", "--copy-only", "class"],
    ],
)
def test_the_folder_may_come_after_options(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(words)
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


@pytest.mark.parametrize("word", ["--no-solution", "-no-solutions", "--nosolutions", "second"])
def test_a_mistyped_option_copies_nothing(word, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path), "--copy-only", word])
    assert word in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_kept_lectures_are_told_apart(tmp_path, capsys):
    main([str(tmp_path), "--copy-only"])
    edited, old, cut, damaged = (tmp_path / lecture.name for lecture in lectures()[:4])
    whole = cut.read_bytes()
    for path in (edited, old):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells[0].source = "My notes"
        if path == old:
            del notebook.metadata["linreg_edition"]
        nbformat.write(notebook, path)
    cut.write_bytes(whole[:4096])
    damaged.write_bytes(edited.read_bytes()[:4096])
    before = [path.read_bytes() for path in (edited, old, damaged)]
    main([str(tmp_path), "--copy-only"])
    said = capsys.readouterr().out
    assert f"kept   {edited.name}\n" in said and f"{old.name} (a newer edition" in said
    assert f"{damaged.name} (damaged" in said and "rename it" in said
    assert cut.read_bytes() == whole
    assert before == [path.read_bytes() for path in (edited, old, damaged)]


def test_copies_that_name_no_language_are_english(tmp_path, request):
    request.addfinalizer(lambda: language("en"))
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / lectures()[0].name)
    with pytest.raises(SystemExit, match=r"[(（]en[)）]"):
        main([str(tmp_path), "--copy-only", "--language", "zh"])
    assert len(list(tmp_path.iterdir())) == 1


def test_files_that_hide_packages_are_named(tmp_path, capsys):
    (tmp_path / "pandas").mkdir()
    for name in ("numpy.py", "random.py", "pandas/__init__.py", "my_helpers.py"):
        (tmp_path / name).touch()
    main([str(tmp_path), "--copy-only"])
    named = [line.split()[1] for line in capsys.readouterr().out.splitlines() if "hides" in line]
    assert named == ["numpy.py:", "pandas:", "random.py:"]


def test_a_path_that_the_console_cannot_print(tmp_path):
    command, console = [*LAUNCHER, "课程", "--copy-only"], {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output(command, cwd=tmp_path, env=os.environ | console)
    assert b"copied 01_hypothesis.ipynb" in said


def test_the_server_keeps_the_users_settings_and_runs_the_courses_python(tmp_path, monkeypatch):
    theme, keys = (
        "@jupyterlab/apputils-extension:themes",
        "@jupyterlab/shortcuts-extension:shortcuts",
    )
    shortcut = {"command": "help:about", "keys": ["F2"], "selector": "body"}
    overrides = {theme: {"theme": "JupyterLab Dark"}, keys: {"shortcuts": [shortcut]}}
    files = {
        "admin/overrides.json": json.dumps(overrides),
        "other/kernels/python3/kernel.json": '{"argv": ["/not/ours"], "display_name": "Other"}',
        "config/jupyter_server_config.py": (
            "def hook(model, **_): model['content']['metadata']['hooked'] = True\n"
            "c.ContentsManager.pre_save_hook = hook\n"
            "c.ServerApp.tornado_settings = {'headers': {'X-School': 'ours'}}\n"
            "c.LabApp.app_settings_dir = 'admin'"
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    outputs = [
        nbformat.v4.new_output("display_data", {"text/html": html, WIDGET_VIEW: {}})
        for html in ('<p class="linreg-asleep">', "<p>another library's widget</p>")
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])

    with server(tmp_path) as address:

        def ask(path, **request):
            url = f"{address.partition('/lab')[0]}/{path}?{address.partition('?')[2]}"
            with urlopen(Request(url, **request)) as answer:
                assert answer.headers["X-School"] == "ours"
                return json.load(answer)

        def default(plugin, name):
            return ask(f"lab/api/settings/{plugin}")["schema"]["properties"][name]["default"]

        assert ask("api/kernelspecs")["kernelspecs"]["python3"]["spec"]["argv"][0] == sys.executable
        assert default(theme, "theme") == "JupyterLab Dark"
        assert "F2" in {entry["keys"][0] for entry in default(keys, "shortcuts")}
        body = json.dumps({"type": "notebook", "content": notebook}).encode()
        ask("api/contents/mine.ipynb", data=body, method="PUT")
    saved = nbformat.read(tmp_path / "my-course/mine.ipynb", as_version=4)
    assert saved.metadata.hooked
    assert [WIDGET_VIEW in output.data for output in saved.cells[0].outputs] == [False, True]


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    code = (
        "import course_utils as cu, course_utils.launcher as launcher;"
        "launcher.main(['--copy-only']); cu.explore.line(cu.load('houses')); print(cu.__file__)"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert Path(said.splitlines()[-1]).resolve().is_relative_to(tmp_path.resolve())
    assert len(list((tmp_path / "my-course").iterdir())) == len(lectures())
    (slides,) = tmp_path.glob("*.data/data/share/jupyter/labextensions/linreg-slides")
    entry = json.loads((slides / "package.json").read_text())["jupyterlab"]["_build"]["load"]
    assert (slides / entry).is_file()
