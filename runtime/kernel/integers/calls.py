"""Wraps one NumPy function so that it works in 64 bits."""

from functools import cache, wraps
from inspect import Parameter, signature
from typing import Any

import numpy as np
from numpy import float64, int64, ndarray

from .callers import Function
from .preparations import Arguments, Preparation, dtype_second, operands, totalled, weak_operands
from .values import (
    asks_for_32_bits,
    holds_native,
    narrow_index,
    wide_dtype,
    wide_fields,
    wide_result,
)

FLOAT = np.dtype(float)
# Calls with only these are spared the reading of a signature.
USUAL_OPTIONS = {"axis", "dtype", "keepdims", "out"}


def widened(native: Function, prepare: Preparation | None = None, gives_indices: bool = False) -> Function:
    @wraps(native)
    def function(*args: Any, **kwargs: Any) -> Any:
        if kwargs and prepare:
            args = required_by_position(native, args, kwargs)
        # Loops over small float arrays are common, so for those this makes no call but NumPy's.
        for value in args:
            if type(value) is not ndarray or value.dtype is not FLOAT:
                args = tuple([int64 if each is int else each for each in args])
                if prepare:
                    args = prepare(args, kwargs)
                break
        if "dtype" in kwargs:
            kwargs["dtype"] = wide_dtype(kwargs["dtype"])
        try:
            result = native(*args, **kwargs)
        except TypeError as error:
            result = retry_narrowed(error, native, args, kwargs)
        if type(result) is float64 or (type(result) is ndarray and result.dtype is FLOAT):
            return result
        if holds_native(result) and (gives_indices or not asks_for_32_bits((*args, *kwargs.values()))):
            return wide_result(result)
        return result

    return function


def required_by_position(native: Function, args: Arguments, kwargs: dict[str, Any]) -> Arguments:
    """The same call with its operands out of `kwargs`, because preparations find them by their place."""
    if not USUAL_OPTIONS.issuperset(kwargs):
        for parameter in required_parameters(native)[len(args) :]:
            if parameter.name not in kwargs or parameter.kind is not Parameter.POSITIONAL_OR_KEYWORD:
                break
            args = (*args, kwargs.pop(parameter.name))
    return args


@cache
def required_parameters(native: Function) -> list[Parameter]:
    try:
        parameters = signature(native).parameters.values()
    except ValueError:  # Some compiled functions do not state theirs.
        return []
    return [parameter for parameter in parameters if parameter.default is Parameter.empty]


def accepting_wide_indices(native: Function) -> Function:
    """For libraries, which may be handed the learner's arrays and pass them on as counts."""

    @wraps(native)
    def function(*args: Any, **kwargs: Any) -> Any:
        try:
            return native(*args, **kwargs)
        except TypeError as error:
            return retry_narrowed(error, native, args, kwargs)

    return function


def retry_narrowed(error: TypeError, native: Function, args: Arguments, kwargs: dict[str, Any]) -> Any:
    """NumPy refuses int64 counts before it does any work. Narrow as few arguments as will do."""
    if "from dtype('int64') to dtype('int32')" in str(error):
        given: dict[Any, Any] = dict(enumerate(args)) | kwargs
        narrowed = {key: new for key, old in given.items() if (new := narrow_index(old)) is not old}
        for change in [*({key: value} for key, value in narrowed.items()), narrowed]:
            trial = given | change
            positional = [trial.pop(place) for place in range(len(args))]
            try:
                return native(*positional, **trial)
            except TypeError:
                continue
    raise error


def wide_randint(native: Function, dtype_place: int) -> Function:
    @wraps(native)
    def randint(*args: Any, **kwargs: Any) -> Any:
        if len(args) > dtype_place or kwargs.get("dtype", int) is not int:
            return widened(native)(*args, **kwargs)
        result = native(*args, **kwargs | {"dtype": int64})
        return int(result) if isinstance(result, np.generic) else result

    return randint


def wide_genfromtxt(native: Function) -> Function:
    """With `dtype=None` it guesses the type of each column."""
    read = widened(native, dtype_second)

    @wraps(native)
    def genfromtxt(*args: Any, **kwargs: Any) -> Any:
        guesses = (args[1] if len(args) > 1 else kwargs.get("dtype", float)) is None
        table = read(*args, **kwargs)
        return wide_fields(table) if guesses else table

    return genfromtxt


def numpy_attribute(name: str) -> Any:
    return vars(np)[name]


def wide_ufunc(native: Any) -> Any:
    """A stand-in that passes for the ufunc, which cannot be subclassed."""
    first = operands(0, 1)
    total = totalled if native in (np.add, np.multiply) else first
    preparations = {"reduce": total, "accumulate": total, "reduceat": total, "outer": operands(0, 2)}
    members: dict[str, Any] = {
        name: staticmethod(widened(getattr(native, name), prepare)) for name, prepare in preparations.items()
    }
    members |= {
        "__call__": staticmethod(widened(native, weak_operands(0, native.nin))),
        "__class__": np.ufunc,
        "__doc__": native.__doc__,
        "__eq__": staticmethod(lambda other: other is native or other is stand_in),
        "__getattr__": staticmethod(native.__getattribute__),
        "__hash__": staticmethod(native.__hash__),
        "__module__": "numpy",
        "__reduce_ex__": staticmethod(lambda protocol: (numpy_attribute, (native.__name__,))),
        "__repr__": staticmethod(native.__repr__),
    }
    stand_in = type("ufunc", (), members)()
    return stand_in
