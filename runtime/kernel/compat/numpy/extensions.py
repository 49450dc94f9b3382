"""Compiled modules expect that `dtype=int` makes a buffer of `long`, so for them it still does."""

from functools import wraps
from importlib.machinery import ExtensionFileLoader
from types import ModuleType
from typing import Any

import numpy as np

from .internals import LONG, Function

ALLOCATORS = ["empty", "full", "ones", "zeros"]


def install() -> None:
    native_numpy = ModuleType("numpy")
    vars(native_numpy).update(
        {name: allocating_long(getattr(np, name)) for name in ALLOCATORS},
        int_=LONG,
        __getattr__=lambda name: vars(native_numpy).setdefault(name, getattr(np, name)),
    )
    execute = ExtensionFileLoader.exec_module

    def exec_module(self: ExtensionFileLoader, module: ModuleType) -> None:
        execute(self, module)
        # Cython keeps what it imports among the module's globals, as Python does.
        vars(module).update({name: native_numpy for name, value in vars(module).items() if value is np})

    ExtensionFileLoader.exec_module = exec_module  # type: ignore[method-assign]


def allocating_long(allocate: Function) -> Function:
    @wraps(allocate)
    def function(*args: Any, **kwargs: Any) -> Any:
        if kwargs.get("dtype") is int:
            kwargs["dtype"] = LONG
        return allocate(*args, **kwargs)

    return function
