"""How the course prints numbers and words its messages."""

from .printing import as_html, number, plain, subscript, superscript, table, vector, wrapped
from .sentences import catalogs, language, refusal, say, translated
