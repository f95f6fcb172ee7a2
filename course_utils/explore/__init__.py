"""Live figures. Each function takes a Dataset and returns an Explorer, which shows itself."""

from .explorer import Explorer
from .features import collinear, polynomial, scaling
from .lines import cost_curve, landscape, line, matrix_product, outlier
from .runs import descent, learning_rate, race, stopping
from .upload import table

__all__ = [
    "Explorer",
    "collinear",
    "cost_curve",
    "descent",
    "landscape",
    "learning_rate",
    "line",
    "matrix_product",
    "outlier",
    "polynomial",
    "race",
    "scaling",
    "stopping",
    "table",
]
