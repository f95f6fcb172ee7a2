"""The exercise checker. CONTRIBUTING.md shows how to add an exercise or a mistake."""

from .checker import check
from .exercise import Exercise, Mistake
from .feedback import Feedback
from .progress import progress
from .topics import EXERCISES
