"""The commands: `linreg-course` opens the lectures, and two more mark and print them."""

from .command import main

__all__ = ["main"]
