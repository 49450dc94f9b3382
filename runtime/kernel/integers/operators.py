"""Widens the operands that would make an operator work in 32 bits: lists, and what libraries have made."""

from functools import wraps
from opcode import opmap
from sys import _getframe
from typing import Any

from numpy import generic

from .callers import LIBRARY_FILES, Function, set_on_type
from .values import is_native, wide_value

# Division and comparisons give no integers, and an operator that works in place cannot change the width.
OPERATORS = ["add", "sub", "mul", "matmul", "floordiv", "mod", "pow", "lshift", "rshift", "and", "or", "xor"]
BINARY_OP = opmap["BINARY_OP"]


def patch_operators(cls: type, widen: Function) -> None:
    """`widen` is given the other operand."""
    for name in [f"__{side}{operator}__" for operator in OPERATORS for side in ("", "r")]:
        if name in vars(cls):
            set_on_type(cls, name, wide_operator(name, getattr(cls, name), widen))


def wide_operator(name: str, native: Function, widen: Function) -> Function:
    @wraps(native)
    def operator(self: Any, other: Any) -> Any:
        # Every operator on an array comes through here, so the usual ones leave at once.
        if self.itemsize >= 8 or self.dtype.kind == "f":
            return native(self, other)
        caller = _getframe(1)
        code = caller.f_code
        # Compiled code has no frame, and needs its arrays narrow. A scalar may come by way of `sum`.
        written = code.co_code[caller.f_lasti] == BINARY_OP or isinstance(self, generic)
        if not written or code.co_filename.startswith(LIBRARY_FILES):
            return native(self, other)
        if is_native(self):
            return getattr(wide_value(self), name)(widen(other))
        return native(self, widen(other))

    return operator
