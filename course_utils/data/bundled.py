"""The data sets that come with the course. docs/data.md credits their sources."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..dataset import Dataset
from ..text import refusal, say


class Column(NamedTuple):
    heading: str
    label: str
    unit: float = 1


# The first column of each set is the default x, and the last is y.
COLUMNS = {
    "houses": {
        "area": Column("area_sqft", "area (1000 sq ft)", 1000),
        "bedrooms": Column("bedrooms", "bedrooms"),
        "age": Column("age_years", "age (years)"),
        "price": Column("price_usd", "price ($1000)", 1000),
    },
    "cars": {
        "engine": Column("engine_litres", "engine size (litres)"),
        "mpg": Column("highway_mpg", "highway miles per gallon"),
    },
}
COLUMNS["car_details"] = {  # the same cars; its file also has two columns of text
    "engine": COLUMNS["cars"]["engine"],
    "cylinders": Column("cylinders", "cylinders"),
    "year": Column("year", "model year"),
    "mpg": COLUMNS["cars"]["mpg"],
}


def sample_path(name: str = "houses") -> Path:
    """The CSV file behind a bundled data set."""
    if name not in COLUMNS:
        unknown = "There is no data set {name!r}. Choose from {names}, or use cu.read_table."
        raise refusal(unknown, name=name, names=list(COLUMNS))
    return Path(__file__).with_name(f"{name}.csv")


def load(name: str, x: str | Sequence[str] | None = None) -> Dataset:
    """Load "houses" (price against area, bedrooms, age), "cars" or "car_details" (mpg)."""
    table = np.genfromtxt(sample_path(name), delimiter=",", names=True)
    *features, target = COLUMNS[name]
    chosen = features[:1] if x is None else list(np.atleast_1d(x))
    if not chosen or not set(chosen) <= set(features):
        raise refusal("x is {x!r}, but the features are: {features}.", x=x, features=features)
    columns = [COLUMNS[name][key] for key in (*chosen, target)]
    values = np.column_stack([table[column.heading] / column.unit for column in columns])
    *x_names, y_name = (say(column.label) for column in columns)
    return Dataset(values[:, :-1], values[:, -1], x_names=x_names, y_name=y_name)
