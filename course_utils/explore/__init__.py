"""Live figures. Each function takes a Dataset and returns an Explorer, which shows itself."""

from .explorer import Explorer
from .features import collinear, polynomial, scaling
from .lines import cost_curve, landscape, line, matrix_product, outlier
from .matrices import plane, product, selection
from .runs import descent, learning_rate, race, stopping
from .slopes import gradient, hills, hops
from .upload import table
