"""Makes `datetime` read the journal's clock."""

from types import ModuleType
from typing import Any

from ..internals.cpython import set_on_builtin_type
from .clocks import WALL


def adapt(module: ModuleType, environment: object) -> None:
    """`datetime` reads the clock in C, and a subclass would show in reprs, so change the types themselves."""

    def now(kind: Any, tz: Any = None) -> Any:
        """The present date and time, local unless a time zone is given."""
        return kind.fromtimestamp(WALL.read(), tz)

    def today(kind: Any) -> Any:
        """The present local date."""
        return kind.fromtimestamp(WALL.read())

    def utcnow(kind: Any) -> Any:
        """The present date and time in UTC, without a time zone."""
        return now(kind, module.UTC).replace(tzinfo=None)

    for kind, method in ((module.datetime, now), (module.datetime, utcnow), (module.date, today)):
        method.__qualname__ = f"{kind.__name__}.{method.__name__}"
        set_on_builtin_type(kind, method.__name__, classmethod(method))
