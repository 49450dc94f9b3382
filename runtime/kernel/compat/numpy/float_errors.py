"""Raises the floating-point flags that WebAssembly lacks, so that NumPy warns and `np.errstate` works."""

from ctypes import addressof

import numpy as np

from .internals import UFUNCS, Operation, Type, float_flags_address, hook, kept, loop_of, state, ufunc_api

# For these an infinite result is a division by zero, though no operand be zero.
WITH_POLES = {np.arctanh, np.log, np.log10, np.log1p, np.log2, np.reciprocal}
# The place of PyUFunc_GiveFloatingpointErrors in NumPy's C API.
REPORT_FLAGS = 46
# A type, a slot's place in PyNumberMethods, and NumPy's name for it. The last takes three arguments.
SCALAR_OPERATORS = [
    (np.float64, 0, b"scalar add"),
    (np.float64, 1, b"scalar subtract"),
    (np.float64, 2, b"scalar multiply"),
    (np.float64, 30, b"scalar divide"),
    (np.int64, 30, b"scalar divide"),
    (np.float64, 5, b"scalar power"),
]


def install() -> None:
    state.float_flags, state.report_flags = float_flags_address(), ufunc_api(REPORT_FLAGS)
    float_loop = hook("float_loop")
    for ufunc in UFUNCS:
        for code in "fd":
            if not ufunc.signature and ufunc.nin <= 2 and f"{code * ufunc.nin}->{code}" in ufunc.types:
                method = loop_of(ufunc, code * ufunc.nargs)
                operation = Operation(
                    native=method.loop,
                    native_data=method.loop_data,
                    inputs=ufunc.nin,
                    is_double=code == "d",
                    has_pole=ufunc in WITH_POLES,
                )
                method.loop, method.loop_data = float_loop, addressof(kept(operation))
    for place, (cls, slot, name) in enumerate(SCALAR_OPERATORS):
        slots = Type.from_address(id(cls)).number_slots
        state.scalar_operations[place] = Operation(native=slots[slot], name=name)
        slots[slot] = hook(f"operator_{place}")
