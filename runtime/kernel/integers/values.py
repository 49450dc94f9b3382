"""Moves arguments and results between 32-bit and 64-bit integers."""

from collections.abc import Iterable
from typing import Any

import numpy as np

NATIVE = np.dtype(int)
NUMPY_VALUES = (np.ndarray, np.generic)
SEQUENCES = (list, tuple, range)
PLAIN_TYPES = {int, float, bool, complex, range, slice, type(None)}
# C's int is as wide as the native type, but distinct, so it can mark the 32 bits that a learner asked for.
ASKED_FOR = dict.fromkeys(("int32", "i4", "<i4", "=i4"), "intc")
DTYPE_NAMES = {"int": "int64", "int_": "int64", "long": "int64", "l": "int64", "uint": "uint64", **ASKED_FOR}
# int16 with uint16 makes int32 on any computer.
NARROW_NAMES = {*ASKED_FOR, "intc", "uint16"}
NARROW_TYPES = (np.int32, np.intc, np.uint16)


def wide_dtype(dtype: Any) -> Any:
    if dtype is int:
        return np.int64
    if type(dtype) is str:
        return DTYPE_NAMES.get(dtype, dtype)
    if type(dtype) is list:
        return [(f[0], wide_dtype(f[1]), *f[2:]) if type(f) is tuple and len(f) > 1 else f for f in dtype]
    return dtype


def asks_for_32_bits(values: Iterable[Any]) -> bool:
    """Whether a laptop would give 32-bit integers for these arguments too."""
    for value in values:
        if isinstance(value, list | tuple):
            if not PLAIN_TYPES.issuperset(map(type, value)) and asks_for_32_bits(value):
                return True
        elif isinstance(value, str):
            if value in NARROW_NAMES:
                return True
        elif isinstance(value, type):
            if value in NARROW_TYPES:
                return True
        elif isinstance(dtype := getattr(value, "dtype", value), np.dtype) and dtype.type in NARROW_TYPES:
            return True
    return False


def is_native(value: Any) -> bool:
    return isinstance(value, NUMPY_VALUES) and value.dtype.type is NATIVE.type


def holds_native(result: Any) -> bool:
    return any(map(is_native, result[:8])) if isinstance(result, list | tuple) else is_native(result)


def wide_result(result: Any) -> Any:
    if isinstance(result, list | tuple):
        return getattr(type(result), "_make", type(result))(map(wide_result, result))
    return wide_value(result)


def wide_value(value: Any) -> Any:
    return value.astype(np.int64) if is_native(value) else value


def wide_fields(table: Any) -> Any:
    """A list of columns, an array of records or a plain array, with every integer wide."""
    if isinstance(table, list) or not table.dtype.names:
        return wide_result(table)
    types = {name: table.dtype[name] for name in table.dtype.names}
    return table.astype([(name, np.int64 if each == NATIVE else each) for name, each in types.items()])


def wide_operand(value: Any) -> Any:
    """A list, a number or a library's array as the array that a laptop would have."""
    if type(value) is int and value.bit_length() < 64:
        return np.int64(value)
    return weak_operand(value)


def weak_operand(value: Any) -> Any:
    """As `wide_operand`, but a Python integer is left to take the type of an array beside it."""
    return wide_value(np.asarray(value) if type(value) in SEQUENCES else value)


def narrow_index(value: Any) -> Any:
    """The same numbers in the width that NumPy wants for counts and positions, if they fit."""
    if getattr(value, "dtype", None) != np.int64 or isinstance(value, type):
        return value
    narrow = np.asarray(value).astype(NATIVE)
    return narrow if np.array_equal(narrow, value) else value
