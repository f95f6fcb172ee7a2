"""The exercise checker. CONTRIBUTING.md shows how to add an exercise or a mistake."""

from .catalogue import EXERCISES
from .checker import check
from .exercise import Exercise, Mistake
from .feedback import Feedback

__all__ = ["EXERCISES", "Exercise", "Feedback", "Mistake", "check"]
