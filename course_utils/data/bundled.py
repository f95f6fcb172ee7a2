"""The data sets that come with the course. docs/data.md credits their sources."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..dataset import Dataset
from ..text import refusal, say

# The heading in the file, the label and the unit. The first is the default x, and the last is y.
COLUMNS = {
    "houses": {
        "area": ("area_sqft", "area (1000 sq ft)", 1000),
        "bedrooms": ("bedrooms", "bedrooms", 1),
        "age": ("age_years", "age (years)", 1),
        "price": ("price_usd", "price ($1000)", 1000),
    },
    "cars": {
        "engine": ("engine_litres", "engine size (litres)", 1),
        "mpg": ("highway_mpg", "highway miles per gallon", 1),
    },
}
COLUMNS["car_details"] = COLUMNS["cars"]  # the same cars, with more columns in their file


def sample_path(name: str = "houses") -> Path:
    """The CSV file behind a bundled data set."""
    if name not in COLUMNS:
        unknown = "There is no data set {name!r}. Choose from {names}, or use cu.read_table."
        raise refusal(unknown, name=name, names=list(COLUMNS))
    return Path(__file__).with_name(f"{name}.csv")


def load(name: str, x: str | Sequence[str] | None = None) -> Dataset:
    """Load "houses" (price against area, bedrooms, age), or "cars" (mpg against engine)."""
    table = np.genfromtxt(sample_path(name), delimiter=",", names=True)
    *features, target = COLUMNS[name]
    chosen = features[:1] if x is None else list(np.atleast_1d(x))
    if not chosen or not set(chosen) <= set(features):
        raise refusal("x is {x!r}, but the features are: {features}.", x=x, features=features)
    columns = [COLUMNS[name][key] for key in (*chosen, target)]
    values = np.column_stack([table[heading] / unit for heading, _, unit in columns])
    *x_names, y_name = (say(label) for _, label, _ in columns)
    return Dataset(values[:, :-1], values[:, -1], x_names=x_names, y_name=y_name)
