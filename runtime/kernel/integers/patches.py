"""Which of NumPy's names are widened, and how."""

from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from .callers import Export, Function, Method, set_on_type, special_method
from .calls import accepting_wide_indices, wide_genfromtxt, wide_randint, wide_ufunc, widened
from .operators import patch_operators
from .preparations import (
    Preparation,
    dtype_second,
    listed_operands,
    masked_total,
    operands,
    totalled,
    weak_operands,
)
from .promotion import widen_boolean_arithmetic
from .values import weak_operand, wide_dtype, wide_operand, wide_value

PREPARED = {
    "array asarray asanyarray astype empty fromiter loadtxt ones view zeros": dtype_second,
    "cumprod cumsum cumulative_prod cumulative_sum nancumprod nancumsum nanprod nansum": totalled,
    "prod product sum trace": totalled,
    "diff ediff1d matrix_power polyder ptp vander": operands(0, 1),
    "apply_along_axis": operands(2, 3),
    "clip full_like insert pad piecewise": operands(0, 1),
    "multi_dot": listed_operands(0),
    "choose select": listed_operands(1),
    "convolve correlate cross dot inner kron outer tensordot vdot": operands(0, 2),
    "innerproduct left_shift matmul outerproduct power vecdot": operands(0, 2),
    "polyadd polymul polysub polyval trapezoid": operands(0, 2),
    # Outside numpy.ma, these are ufuncs.
    "abs absolute negative": operands(0, 1),
    "floor_divide": operands(0, 2),
    "einsum": operands(1, None),
    "where": weak_operands(1, 3),
}
PREPARATIONS = {name: prepare for names, prepare in PREPARED.items() for name in names.split()}
INDEX_FINDERS = [
    *("argmax", "argmin", "argpartition", "argsort", "argwhere", "bincount", "count_nonzero", "digitize"),
    *("flatnonzero", "histogram", "lexsort", "nanargmax", "nanargmin", "nonzero", "searchsorted"),
]
COUNT_TAKERS = ["bincount", "choose", "put", "repeat", "take"]
ARRAY_METHODS = ["astype", "cumprod", "cumsum", "dot", "prod", "sum", "trace", "view"]
# These take `int` as a function, or give back data of whatever width it was saved in.
UNTOUCHED = {"from_dlpack", "frompyfunc", "load", "test"}
SUBMODULES = {"numpy.linalg", "numpy.ma", "numpy.random"}


class DTypeStandIn(type):
    def __call__(cls, dtype: Any, *args: Any, **kwargs: Any) -> Any:
        return np.dtype(wide_dtype(dtype), *args, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, np.dtype)

    def __getitem__(cls, item: Any) -> Any:
        return np.dtype.__class_getitem__(item)


WIDE_TYPES = {
    "int32": np.intc,
    "int_": np.int64,
    "long": np.int64,
    "uint": np.uint64,
    "ulong": np.uint64,
    "dtype": DTypeStandIn("dtype", (), {"__module__": "numpy", "__doc__": np.dtype.__doc__}),
}


class AdaptedModule(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        # The import system binds a submodule here, whenever and however it is first imported.
        if type(value) is ModuleType and value.__name__ in SUBMODULES:
            patch_module(value)
        super().__setattr__(name, value)


def patch_numpy(numpy: ModuleType) -> None:
    patch_module(numpy)
    patch_module(np.linalg)
    patch_array_methods(np.ndarray)
    patch_operators(np.ndarray, weak_operand)
    # A list beside a scalar stays a list, since `*` repeats it.
    patch_operators(np.int32, wide_value)
    patch_methods(np.generic, ["astype"])
    patch_special(np.dtypes.Int64DType, "__eq__", dtype_second)
    patch_special(np.dtypes.Int64DType, "__ne__", dtype_second)
    patch_special(np.iinfo, "__init__", dtype_second)
    patch_special(np.poly1d, "__init__", operands(1, 2))
    patch_special(np.matrix, "__new__")
    patch_special(np.vectorize, "__call__")
    for maker in (np.r_, np.c_, np.mgrid, np.ogrid):
        patch_special(type(maker), "__getitem__", listed_operands(1))
    widen_boolean_arithmetic()
    # repr() leaves out the dtypes in this list.
    implied = np._core.arrayprint._typelessdata  # type: ignore[attr-defined]
    implied[implied.index(np.int32)] = np.int64


def patch_module(module: ModuleType) -> None:
    exports = {}
    for name in module.__all__:
        native: Any = vars(module).get(name)
        if name in WIDE_TYPES:
            exports[name] = Export(name, native, lambda _, name=name: WIDE_TYPES[name])
        elif isinstance(native, np.ufunc):
            if any(loop.endswith(np.dtype(np.int64).char) for loop in native.types):
                exports[name] = Export(name, native, wide_ufunc)
        elif is_plain_function(native) and name not in UNTOUCHED:
            exports[name] = Export(name, native, partial(for_learners, name), for_libraries(name, native))
    module.__class__ = type("module", (AdaptedModule,), exports)
    if module.__name__ == "numpy.random":
        for cls in (module.Generator, module.RandomState):
            patch_methods(cls, [name for name in dir(cls) if name[0] != "_" and callable(getattr(cls, name))])
    elif module.__name__ == "numpy.ma":
        patch_masked(module)


def patch_masked(ma: ModuleType) -> None:
    patch_special(ma.MaskedArray, "__new__")
    patch_array_methods(ma.MaskedArray)
    # numpy.ma makes an array of a Python integer before NumPy sees it.
    patch_operators(ma.MaskedArray, wide_operand)
    for imitation in (type(ma.add), type(ma.maximum)):
        patch_special(imitation, "__call__", operands(1, 3))
        patch_special(imitation, "outer", operands(1, 3))
        patch_special(imitation, "reduce", masked_total)
    patch_special(type(ma.add), "accumulate", masked_total)


def is_plain_function(value: Any) -> bool:
    # numpy.ma has objects that imitate ufuncs, whose methods a wrapper would lose.
    return callable(value) and not isinstance(value, type) and not hasattr(value, "reduce")


def for_learners(name: str, native: Function) -> Function:
    if name == "randint":
        return wide_randint(native, 3 if hasattr(native, "__self__") else 4)
    if name == "genfromtxt":
        return wide_genfromtxt(native)
    return widened(native, PREPARATIONS.get(name), name in INDEX_FINDERS)


def for_libraries(name: str, native: Function) -> Function:
    return accepting_wide_indices(native) if name in COUNT_TAKERS else native


def patch_array_methods(cls: type) -> None:
    patch_methods(
        cls, [name for name in (*ARRAY_METHODS, *INDEX_FINDERS, *COUNT_TAKERS) if name in vars(cls)]
    )


def patch_methods(cls: type, names: list[str]) -> None:
    for name in names:
        native = getattr(cls, name)
        set_on_type(cls, name, Method(name, for_learners(name, native), for_libraries(name, native)))


def patch_special(cls: type, name: str, prepare: Preparation | None = None) -> None:
    native = getattr(cls, name)
    set_on_type(cls, name, special_method(widened(native, prepare), native))
