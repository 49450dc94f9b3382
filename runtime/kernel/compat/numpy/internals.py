"""The C structures of NumPy and CPython that this package changes. The build admits only one NumPy."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, Structure, c_char_p, c_int, c_void_p, py_object
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

core: Any = import_module("numpy._core._multiarray_umath")
Function = Callable[..., Any]

LONG = np.dtype("l").type
IMMUTABLE_TYPE = 1 << 8
UFUNCS = list(dict.fromkeys(value for value in vars(core).values() if isinstance(value, np.ufunc)))


def layout(**fields: tuple[int, Any]) -> Any:
    """A structure of which only some fields matter. Each is given as its offset and its type."""
    members: list[tuple[str, Any]] = []
    end = 0
    for name, (offset, kind) in fields.items():
        members += [(f"before_{name}", ctypes.c_byte * (offset - end)), (name, kind)]
        end = offset + ctypes.sizeof(kind)
    return type("Layout", (Structure,), {"_fields_": members})


Words = POINTER(c_void_p)
# PyTypeObject
Type = layout(name=(12, c_char_p), number_slots=(48, Words), flags=(84, c_int), mro=(172, py_object))
# PyUFuncObject
Ufunc = layout(
    functions=(24, Words),
    data=(28, Words),
    types=(44, POINTER(ctypes.c_byte)),
    vectorcall=(96, c_void_p),
    loops=(128, py_object),
)
# PyArrayMethodObject: one loop of a ufunc, or one cast.
ArrayMethod = layout(
    casting=(20, c_int), strided_loops=(48, c_void_p * 4), loop=(116, c_void_p), loop_data=(120, c_void_p)
)
# PyArray_ArrayFunctionDispatcherObject: a function such as `np.dot`.
Dispatcher = layout(implementation=(20, py_object))
# PyBoundArrayMethodObject
BoundArrayMethod = layout(method=(12, c_void_p))
# The rest are those of hooks.wat.
Operation = layout(
    native=(0, c_void_p),
    native_data=(4, c_void_p),
    inputs=(8, c_int),
    is_double=(12, c_int),
    has_pole=(16, c_int),
    name=(20, c_char_p),
)
State = layout(
    array_type=(0, py_object),
    list_type=(4, py_object),
    long_type=(8, py_object),
    float64_type=(12, py_object),
    native_call=(16, c_void_p),
    wide_call=(20, py_object),
    misfit_type=(24, py_object),
    misfit_message=(28, py_object),
    float_flags=(32, c_void_p),
    report_flags=(36, c_void_p),
    scalar_operations=(40, Operation * 6),
)

hooks = ctypes.PyDLL(str(Path(core.__file__).with_name("livelesson_hooks.wasm")))
state = State.from_address(hooks.state())
state.array_type, state.list_type = np.ndarray, list
state.long_type, state.float64_type = LONG, np.float64


def hook(name: str) -> int | None:
    """The address of a function of hooks.wat."""
    return ctypes.cast(hooks[name], c_void_p).value


def kept(value: Any) -> Any:
    """For an object that only C will refer to."""
    ctypes.pythonapi.Py_IncRef(py_object(value))
    return value


def ufunc_api(place: int) -> int:
    unwrap = ctypes.PYFUNCTYPE(Words, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
    return int(unwrap(core._UFUNC_API, None)[place])


def float_flags_address() -> int:
    """WebAssembly has no floating-point flags, so NumPy keeps them in a variable."""
    return ctypes.addressof(c_int.in_dll(ctypes.PyDLL(core.__file__), "npy__wasm_fenv_flags"))


def cast_between(source: str, target: str) -> Any:
    bound = core._get_castingimpl(type(np.dtype(source)), type(np.dtype(target)))
    return ArrayMethod.from_address(BoundArrayMethod.from_address(id(bound)).method)


def loop_of(ufunc: Any, codes: str) -> Any:
    _, method = Ufunc.from_address(id(ufunc)).loops[tuple(type(np.dtype(code)) for code in codes)]
    return ArrayMethod.from_address(id(method))


def wrap_implementation(function: Any, wrap: Callable[[Function], Function]) -> None:
    """Change what a function such as `np.dot` does, wherever it has been imported to."""
    dispatcher = Dispatcher.from_address(id(function))
    dispatcher.implementation = kept(wrap(dispatcher.implementation))


def set_on_type(cls: type, name: str, value: Any) -> None:
    """`setattr`, for types written in C too."""
    fields = Type.from_address(id(cls))
    immutable = fields.flags & IMMUTABLE_TYPE
    fields.flags &= ~IMMUTABLE_TYPE
    setattr(cls, name, value)
    fields.flags |= immutable
