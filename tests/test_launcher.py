import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from course_utils.launcher import jupyter_arguments, main
from course_utils.launcher.copies import lectures

ROOT = Path(__file__).parents[1]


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


def test_jupyters_defaults_stay_and_the_users_options_win(tmp_path):
    arguments = jupyter_arguments(tmp_path, ["--LabApp.default_url=/lab"])
    assert [a for a in arguments if "default_url" in a] == ["--LabApp.default_url=/lab"]
    assert not any("token" in a or ".ip" in a for a in arguments if "root_dir" not in a)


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
