"""The mathematics, figures and exercise checker behind the lectures."""

import importlib
import typing

from . import text
from .data import load, read_table, sample_path
from .dataset import Dataset
from .descent import gradient_descent, sweep
from .exercises import check, progress
from .model import condition_number, cost, gradient, hypothesis, max_learning_rate, normal_equation
from .runs.run import Run, Sweep
from .text import language

if typing.TYPE_CHECKING:
    from . import explore, plots

FIGURES = ["explore", "plots"]
__all__ = [name for name, value in globals().items() if callable(value)] + FIGURES


def __getattr__(name: str) -> typing.Any:
    """Import the figures on first use, so that the mathematics needs NumPy alone."""
    if name in FIGURES:
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(text.say("cu has no {name!r}. It has: {names}.", name=name, names=__all__))


def __dir__() -> list[str]:
    return __all__
