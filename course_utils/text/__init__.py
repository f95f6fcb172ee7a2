"""How the course prints numbers and words its messages."""

from .printing import number, plain, subscript, superscript, table, vector
from .sentences import refusal, say

__all__ = ["number", "plain", "refusal", "say", "subscript", "superscript", "table", "vector"]
