"""Makes `mask * 100_000` 64-bit. NumPy picks the type in C, so this uses its C API for type promotion."""

import ctypes
from ctypes import POINTER, PYFUNCTYPE, c_char_p, c_int, c_void_p, py_object
from importlib import import_module
from typing import Any

import numpy as np

OPERATORS = "add subtract multiply floor_divide remainder power left_shift right_shift maximum minimum"
# Where NumPy 2's public API tables hold PyUFunc_AddPromoter and PyArray_PyLongDType.
ADD_PROMOTER = ("_UFUNC_API", 44)
PYTHON_INT_DTYPE = ("_ARRAY_API", 355)
CAPSULE_NAME = b"numpy._ufunc_promoter"
Types = POINTER(c_void_p)


@PYFUNCTYPE(c_int, c_void_p, Types, Types, Types)  # type: ignore[untyped-decorator]
def promote(ufunc: int, given: Any, demanded: Any, chosen: Any) -> int:
    for place in range(3):
        chosen[place] = demanded[place] or demanded[2] or id(np.dtypes.Int64DType)
        ctypes.pythonapi.Py_IncRef(c_void_p(chosen[place]))
    return 0


def api_entry(table: str, place: int) -> int:
    unwrap = PYFUNCTYPE(Types, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
    return int(unwrap(getattr(import_module("numpy._core._multiarray_umath"), table), None)[place])


def widen_boolean_arithmetic() -> None:
    wrap = PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(("PyCapsule_New", ctypes.pythonapi))
    promoter = wrap(ctypes.cast(promote, c_void_p), CAPSULE_NAME, None)
    add_promoter = PYFUNCTYPE(c_int, py_object, py_object, py_object)(api_entry(*ADD_PROMOTER))
    python_int = ctypes.cast(api_entry(*PYTHON_INT_DTYPE), py_object).value
    for name in OPERATORS.split():
        add_promoter(getattr(np, name), (np.dtypes.BoolDType, python_int, None), promoter)
        add_promoter(getattr(np, name), (python_int, np.dtypes.BoolDType, None), promoter)
