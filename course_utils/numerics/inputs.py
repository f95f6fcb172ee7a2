"""Turn what a learner typed into numbers, or say what is wrong with it."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..text import refusal, say

Array = NDArray[np.float64]

EPS = float(np.finfo(float).eps)
LARGEST = 1e100  # the cost squares products of the data, which must stay finite


def as_numbers(values: Any, name: str, largest: float = np.inf) -> Array:
    """A float64 copy of `values`, all of them finite."""
    try:
        array = np.asarray(values)
    except ValueError:
        uneven = "The rows of {name} have different lengths. Give each the same number of values."
        raise refusal(uneven, name=name) from None
    for value in np.asarray(values, dtype=object).flat if array.dtype.kind in "OSU" else ():
        if isinstance(value, str | bytes):
            text = "{name} holds text ({value!r}). Type numbers without quotes or units."
            raise refusal(text, name=name, value=value)
    try:
        if array.dtype.kind in "cmM":  # NumPy would convert complex numbers and dates in silence
            raise TypeError
        numbers = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        other = "{name} holds values of the type {kind}. Give plain numbers, such as [1, 2.5, 4]."
        raise refusal(other, name=name, kind=array.dtype) from None
    if isinstance(values, np.ma.MaskedArray):
        numbers[np.ma.getmaskarray(values)] = np.nan
    if numbers.size and not -largest < numbers.min() <= numbers.max() < largest:
        raise _unusable_value(np.atleast_1d(numbers), name, largest)
    return numbers


def _unusable_value(numbers: Array, name: str, largest: float) -> ValueError:
    place = np.argwhere(~(abs(numbers) < largest))[0].tolist()
    entry, value = f"{name}{place}", numbers[*place]
    if np.isnan(value):
        return refusal("{entry} is missing (NaN). Fill it in, or leave its row out.", entry=entry)
    if np.isinf(value):
        return refusal("{entry} is infinite. Correct it, or leave its row out.", entry=entry)
    return refusal("{entry} is too large to square. Use a larger unit.", entry=entry)


def as_positive(value: Any, name: str) -> float:
    """One finite number above zero."""
    number = as_numbers(value, name)
    if number.size != 1 or number.item() <= 0:
        raise refusal("{name} must be one number greater than 0, not {n}.", name=name, n=number)
    return number.item()


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number; 1e4 is one."""
    if not isinstance(value, Real) or not float(value).is_integer() or float(value) < least:
        not_whole = "{name} must be a whole number, {least} or more, but it is {value!r}."
        raise refusal(not_whole, name=name, least=least, value=value)
    return int(float(value))


def as_list(x: Any) -> list[Any]:
    if isinstance(x, Iterable) and not isinstance(x, str):
        return list(x)
    return [] if x is None else [x]


def as_theta(theta: ArrayLike, parameters: int, name: str = "theta") -> Array:
    """One θ or a stack of them, in the shape (..., parameters)."""
    array = as_numbers(theta, name)
    if parameters == 1 and array.ndim <= 1 and array.size:
        return array.reshape(1) if array.size == 1 else array[:, None]
    if parameters > 1 and array.shape == (parameters, 1):
        return array[:, 0]
    if array.shape[-1:] != (parameters,):
        wrong = "{name} needs {n:# value|# values}, counting any θ₀, but has the shape {shape!r}."
        raise refusal(wrong, name=name, n=parameters, shape=array.shape)
    return array


def as_one_theta(theta: ArrayLike, parameters: int, name: str = "theta") -> Array:
    """Exactly one θ, in the shape (parameters,)."""
    array = as_theta(theta, parameters, name)
    if array.size != parameters:
        raise refusal("{name} must be a single θ, not several.", name=name)
    return array.ravel()


def as_start(theta: ArrayLike | None, parameters: int, name: str = "start") -> Array:
    return np.zeros(parameters) if theta is None else as_one_theta(theta, parameters, name)


def as_rows(x: ArrayLike, features: int) -> Array:
    """New inputs as a table with one row for each example."""
    array = as_numbers(x, "x")
    if array.ndim <= 1 and (features == 1 or array.size == features):
        return array.reshape(-1, features)
    if array.ndim != 2 or array.shape[1] != features:
        wrong = "x needs a row of {n:# value|# values} for each example, not the shape {shape!r}."
        raise refusal(wrong, n=features, shape=array.shape)
    return array


def as_examples(inputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    """x in the shape (m,) or (m, n), and y in the shape (m,)."""
    x, y = as_numbers(inputs, "x", LARGEST), as_numbers(targets, "y", LARGEST)
    if not x.size or not y.size:
        raise refusal("x or y is empty: there are no rows to learn from. Give at least one.")
    x, y = (array[:, 0] if array.shape[1:] == (1,) else array for array in (x, y))
    if y.ndim != 1 or x.ndim not in (1, 2):
        wrong = "x needs the shape (m,) or (m, n), and y (m,), not {x.shape!r} and {y.shape!r}."
        raise refusal(wrong, x=x, y=y)
    if len(x) != len(y):
        sideways = "x has {xs:# row|# rows} but y has {ys}. Use x.T: examples go in rows."
        uneven = "x has {xs:# row|# rows} but y has {ys}. Each x needs its y."
        raise refusal(sideways if x.shape[-1] == len(y) else uneven, xs=len(x), ys=len(y))
    return x, y


def require_dataset(data: Any) -> None:
    if not hasattr(type(data), "bowl"):  # this layer lies below Dataset, and cannot import it
        wrong = "Expected a Dataset, but got {kind}. Wrap your numbers first: cu.Dataset(x, y)."
        raise TypeError(say(wrong, kind=type(data).__name__))
