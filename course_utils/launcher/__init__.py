"""The `linreg-course` command: copy the lectures to a folder of your own, and open the first."""

from .command import main
