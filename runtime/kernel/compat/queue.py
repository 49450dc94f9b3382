"""`SimpleQueue` waits in C, out of reach of compat/locks.py. The module has one in Python too."""

from types import ModuleType


def adapt(module: ModuleType, environment: object) -> None:
    simple = vars(module)["SimpleQueue"] = vars(module)["_PySimpleQueue"]
    simple.__name__ = simple.__qualname__ = "SimpleQueue"
