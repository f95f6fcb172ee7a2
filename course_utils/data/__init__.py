"""Where examples come from: the bundled data sets, or a learner's own table."""

from .bundled import load

__all__ = ["load"]
