"""How the course prints numbers and words its messages."""

from .printing import number, plain, subscript, superscript, table, vector
from .sentences import refusal, say
