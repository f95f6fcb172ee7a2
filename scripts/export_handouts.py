"""Write each lecture as a web page, with its stored pictures."""

import sys
from pathlib import Path

from .website.pages import write_lectures

if __name__ == "__main__":
    write_lectures(Path(sys.argv[1]))
