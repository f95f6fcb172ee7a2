"""The rules of CONTRIBUTING.md that hold the package's shape."""

import ast
import inspect
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import course_utils as cu

PACKAGE = Path(cu.__file__).parent
LAYERS = ["text", "numerics", "dataset", "model", "runs", "descent"]
LAYERS += ["data", "plots", "exercises", "explore", "launcher"]
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(SOURCES[module])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                yield f"{base}.{alias.name}" if f"{base}.{alias.name}" in SOURCES else base


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_imports_run_one_way_and_never_to_the_root():
    graph = {m: {i for i in imports(m) if i.startswith("course_utils")} for m in SOURCES}
    del graph["course_utils.__init__"]
    for module, imported in graph.items():
        assert "course_utils" not in imported, module
        assert all(layer(other) <= layer(module) for other in imported), module
    TopologicalSorter(graph).prepare()  # raises on a cycle within a layer


def test_only_numerics_looks_inside_the_reduced_rows():
    inside = [m for m, text in SOURCES.items() if "bowl.rows." in text or "bowl.rows[" in text]
    assert all(module.startswith("course_utils.numerics") for module in inside)


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (cu.hypothesis, "x @ theta"),
        (cu.cost, "(errors**2).sum(axis=0) / (2 * data.m)"),
        (cu.gradient, "data.X.T @ errors / data.m"),
        (cu.gradient_descent, "theta = theta - log.alpha * gradient(theta)"),
    ],
)
def test_two_question_marks_show_the_formula(function, formula):
    source = inspect.getsource(function)
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    assert formula in source and len(statements) <= 2 + 8  # with the def and the docstring


def test_the_package_stays_small():
    lines = {module: text.count("\n") for module, text in SOURCES.items()}
    assert lines["course_utils.model"] + lines["course_utils.descent"] <= 220
    scripts = sum(path.read_text("utf-8").count("\n") for path in PACKAGE.rglob("*.js"))
    assert sum(lines.values()) + scripts < 7500
