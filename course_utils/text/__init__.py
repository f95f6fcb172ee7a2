"""How the course prints numbers and words its messages."""

from .printing import number, plain, subscript, superscript, table, vector, wrapped
from .sentences import catalogs, language, refusal, say, translated
