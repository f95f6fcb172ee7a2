"""The exercises, a file for each topic: right solutions, known mistakes, and inputs to try.

Each keyword argument of a solution is a part that a mistake may swap. Later solutions call earlier
ones and pass the parts down, so one mistake serves many exercises.
"""

from . import descent, features, lines

EXERCISES = lines.EXERCISES | descent.EXERCISES | features.EXERCISES
