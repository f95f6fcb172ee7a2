"""The mathematics, figures and exercise checker behind the lectures."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from .data import load, read_table, sample_path
from .dataset import Dataset
from .descent import gradient_descent, sweep
from .exercises import check, progress
from .model import condition_number, cost, gradient, hypothesis, max_learning_rate, normal_equation
from .runs.run import Run, Sweep
from .text import say

if TYPE_CHECKING:
    from . import explore, plots

__all__ = [
    "Dataset",
    "Run",
    "Sweep",
    "check",
    "condition_number",
    "cost",
    "explore",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "load",
    "max_learning_rate",
    "normal_equation",
    "plots",
    "progress",
    "read_table",
    "sample_path",
    "sweep",
]


def __getattr__(name: str) -> ModuleType:
    """Import the figures on first use, so that the mathematics needs NumPy alone."""
    if name in ("explore", "plots"):
        return import_module(f".{name}", __name__)
    raise AttributeError(say("cu has no {name!r}. It has: {names}.", name=name, names=__all__))


def __dir__() -> list[str]:
    return __all__
