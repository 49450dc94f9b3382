"""Makes `datetime` read the journal's clock."""

from functools import update_wrapper
from types import ModuleType
from typing import Any

from ..internals.cpython import set_on_builtin_type
from .clocks import WALL


def adapt(module: ModuleType, environment: object) -> None:
    """`datetime` reads the clock in C, and a subclass would show in reprs, so change the types themselves."""

    def now(kind: Any, tz: Any = None) -> Any:
        return kind.fromtimestamp(WALL.read(), tz)

    def today(kind: Any) -> Any:
        return kind.fromtimestamp(WALL.read())

    def utcnow(kind: Any) -> Any:
        return now(kind, module.UTC).replace(tzinfo=None)

    for kind, method in ((module.datetime, now), (module.datetime, utcnow), (module.date, today)):
        update_wrapper(method, vars(kind)[method.__name__])
        method.__module__ = module.__name__
        set_on_builtin_type(kind, method.__name__, classmethod(method))
