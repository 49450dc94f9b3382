"""Evaluates NumPy expressions. The tests run this same file here and, as a cell, in Pyodide."""

import copy  # noqa: F401
import math
import operator  # noqa: F401
import pickle  # noqa: F401
import random
import warnings

import numpy as np
from numpy import arange, array  # noqa: F401
from numpy.random import randint  # noqa: F401

LARGE = 2**31 - 1


def in_library(expression, **names):
    """Code in a package is told from a cell's by its path."""
    return eval(compile(expression, "/lib/package.py", "eval"), globals() | names)


def operands(largest):
    """Each fits in 32 bits, and their sums, differences and products do not."""
    draw = random.Random(13)
    numbers = [int(largest * draw.uniform(0.6, 1)) for _ in range(4)]
    signed = [-numbers[0], numbers[1], -numbers[2], numbers[3]]
    return {
        "number": numbers[0],
        "scalar": np.int64(numbers[1]),
        "numbers": numbers,
        "signed": signed,
        "rows": [numbers[:2], signed[2:]],
        "vector": np.array(signed),
        "matrix": np.array([numbers[:2], numbers[2:]]),
        "counts": np.array([2, 0, 1, 1]),
        "mask": np.array([True, False, True, True]),
        "indices": in_library("np.array(numbers, dtype=np.intp)", numbers=numbers),
    }


def plain(value):
    """As JSON: the type, shape and items of arrays, and the type alone of what is not data."""
    if isinstance(value, np.poly1d):
        value = value.coeffs
    if isinstance(value, np.ndarray | np.generic):
        return {"dtype": value.dtype.name, "shape": list(value.shape), "items": plain(value.tolist())}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, np.dtype):
        return {"dtype": value.name}
    return value if isinstance(value, int | float | str | None) else type(value).__name__


def outcome(expression, largest=LARGE):
    with warnings.catch_warnings(action="ignore"):
        try:
            return plain(eval(expression, globals() | operands(largest)))
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}


def printed(expression):
    given = {
        "prices": np.array([150000, 250000, 360000]),
        "packaged": in_library("np.array([150000, 250000, 360000], dtype=np.intp)"),
        "counts": np.array([2, 1, 1]),
        "mask": np.array([True, False, True]),
        "rng": np.random.default_rng(0),
    }
    try:
        return repr(eval(expression, globals() | given))
    except Exception as error:
        return type(error).__name__


def warned(expression):
    with warnings.catch_warnings(record=True, action="always") as caught:
        eval(expression, globals() | {"inf": np.inf, "nan": np.nan})
    return sorted(str(each.message) for each in caught)


def agrees(got, wanted, line):
    """Floats may differ in their last digits. A package's indices may stay 32-bit, or refuse to overflow."""
    if isinstance(got, dict) and isinstance(wanted, dict):
        if "indices" in line and got.get("dtype") == "int32":
            got = got | {"dtype": wanted.get("dtype")}
        if "indices" in line and got.get("error", "").startswith("OverflowError"):
            return True
        return got.keys() == wanted.keys() and all(agrees(got[key], wanted[key], line) for key in got)
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(agrees, got, wanted, [line] * len(got)))
    if isinstance(got, float) and isinstance(wanted, float):
        return math.isclose(got, wanted, rel_tol=1e-6, abs_tol=1e-5) or str(got) == str(wanted)
    # What NaN becomes as an integer depends on the processor.
    return got == wanted or (got, wanted) == (0, -(2**63))
