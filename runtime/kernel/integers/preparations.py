"""What is done to a function's arguments before NumPy sees them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from .values import weak_operand, wide_dtype, wide_operand

Arguments = tuple[Any, ...]
Preparation = Callable[[Arguments, dict[str, Any]], Arguments]

TOTAL_TYPES = {"b": np.int64, "i": np.int64, "u": np.uint64}


def dtype_second(args: Arguments, kwargs: dict[str, Any]) -> Arguments:
    return (args[0], wide_dtype(args[1]), *args[2:]) if len(args) > 1 else args


def operands(start: int, stop: int | None) -> Preparation:
    """These arguments are computed with, so a list among them must be wide beforehand."""

    def prepare(args: Arguments, kwargs: dict[str, Any]) -> Arguments:
        chosen = args[start:stop]
        return (*args[:start], *map(wide_operand, chosen), *args[start + len(chosen) :])

    return prepare


def weak_operands(start: int, stop: int) -> Preparation:
    """As `operands`, where a Python integer takes the type of an array beside it."""

    def prepare(args: Arguments, kwargs: dict[str, Any]) -> Arguments:
        chosen = args[start:stop]
        alone = all(isinstance(value, int) for value in chosen) and not kwargs.get("dtype")
        return (*args[:start], *map(wide_operand if alone else weak_operand, chosen), *args[stop:])

    return prepare


def listed_operands(place: int) -> Preparation:
    """This argument is a list of operands."""

    def prepare(args: Arguments, kwargs: dict[str, Any]) -> Arguments:
        if len(args) <= place or type(args[place]) not in (list, tuple):
            return args
        members = weak_operands(0, len(args[place]))(tuple(args[place]), {})
        return (*args[:place], type(args[place])(members), *args[place + 1 :])

    return prepare


def totalled(args: Arguments, kwargs: dict[str, Any]) -> Arguments:
    """Sums and products of booleans and small integers are made in the default width."""
    values = wide_operand(args[0])
    free = len(args) < 3 and kwargs.get("dtype") is None and kwargs.get("out") is None
    if free and isinstance(values, ndarray) and values.dtype.kind in TOTAL_TYPES:
        kwargs["dtype"] = TOTAL_TYPES[values.dtype.kind]
    return (values, *args[1:])


def masked_total(args: Arguments, kwargs: dict[str, Any]) -> Arguments:
    """For `np.ma.add.reduce` and its like, which ignore `dtype`."""
    operation, values = args[0], wide_operand(args[1])
    if operation in (np.ma.add, np.ma.multiply) and isinstance(values, ndarray):
        values = values.astype(TOTAL_TYPES.get(values.dtype.kind, values.dtype), copy=False)
    return (operation, values, *args[2:])
