"""Turn what a learner typed into numbers, or say what is wrong with it."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

EPS = float(np.finfo(float).eps)
LARGEST = 1e100  # the cost squares products of the data, which must stay finite


def as_numbers(values: Any, name: str, largest: float = np.inf) -> Array:
    """A float64 copy of `values`, all of them finite."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            f"The rows of {name} have different lengths. Give every row the same number of values."
        ) from None
    if array.dtype.kind in "OSU":
        for value in np.asarray(values, dtype=object).flat:
            if isinstance(value, str | bytes):
                raise ValueError(
                    f"{name} holds text ({value!r}) where a number should be. Type numbers "
                    "without quotes or units; cu.read_table reads them from a file."
                )
    try:
        if array.dtype.kind in "cmM":  # NumPy would convert complex numbers and dates in silence
            raise TypeError
        numbers = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"{name} must be plain numbers, such as [1, 2.5, 4], but it holds something else "
            f"({type(values).__name__} of {array.dtype}). Convert it to a list of numbers first."
        ) from None
    if isinstance(values, np.ma.MaskedArray):
        numbers[np.ma.getmaskarray(values)] = np.nan
    if numbers.size and not -largest < numbers.min() <= numbers.max() < largest:
        raise ValueError(_unusable_value(np.atleast_1d(numbers), name, largest))
    return numbers


def _unusable_value(numbers: Array, name: str, largest: float) -> str:
    place = tuple(np.argwhere(~(abs(numbers) < largest))[0])
    entry, value = f"{name}[{', '.join(map(str, place))}]", numbers[place]
    if np.isfinite(value):
        return f"{entry} is {value:g}, too large to square. Use a larger unit, or scale it first."
    what = "missing (NaN)" if np.isnan(value) else "infinite"
    return f"{entry} is {what}. Put an ordinary number there, or leave that entry out."


def as_positive(value: Any, name: str, example: float) -> float:
    """One finite number above zero."""
    number = as_numbers(value, name)
    if number.size != 1 or number.item() <= 0:
        raise ValueError(
            f"{name} must be one number greater than 0, such as {example:g}, but it is {value}."
        )
    return number.item()


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number; 1e4 is one."""
    if not isinstance(value, Real) or not float(value).is_integer() or float(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(float(value))


def as_theta(theta: ArrayLike, parameters: int, name: str = "theta") -> Array:
    """One θ or a stack of them, in the shape (..., parameters)."""
    array = as_numbers(theta, name)
    if parameters == 1 and array.ndim <= 1 and array.size:
        return array.reshape(1) if array.size == 1 else array[:, None]
    if parameters > 1 and array.shape == (parameters, 1):
        return array[:, 0]
    if array.shape[-1:] != (parameters,):
        given = array.size if array.ndim <= 1 else f"the shape {array.shape}"
        raise ValueError(
            f"{name} needs {parameters} value{'s' * (parameters > 1)} here, one for each "
            f"parameter (the intercept θ₀ counts, if there is one), but it has {given}."
        )
    return array


def as_one_theta(theta: ArrayLike, parameters: int, name: str = "theta") -> Array:
    """Exactly one θ, in the shape (parameters,)."""
    array = as_theta(theta, parameters, name)
    if array.size != parameters:
        raise ValueError(f"{name} must be a single θ, such as {[0] * parameters}, not several.")
    return array.ravel()


def as_rows(x: ArrayLike, features: int) -> Array:
    """New inputs as a table with one row for each example."""
    array = as_numbers(x, "x")
    if array.ndim <= 1 and (features == 1 or array.size == features):
        return array.reshape(-1, features)
    if array.ndim != 2 or array.shape[1] != features:
        raise ValueError(
            f"Each example needs {features} feature value{'s' * (features > 1)}, but x has the "
            f"shape {array.shape}. Give one row for each example and one column for each feature."
        )
    return array
