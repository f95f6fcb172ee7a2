"""Still figures, and the panels that they share with the explorers."""

from .cost_figures import cost_histories, lines_and_points, paths, side_by_side, windows
from .figures import curves, features, fit, kinds_of_learning, residuals
from .picture import Picture
