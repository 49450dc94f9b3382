"""Puts the kernel's versions of functions in place of Python's own."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any


class StandIn:
    """Calls `replacement` with the original as its first argument.

    Like a built-in function, and unlike a Python one, it does not become a method when put in a class.
    """

    def __init__(self, original: Callable[..., Any], replacement: Callable[..., Any]) -> None:
        update_wrapper(self, original, updated=())
        self._original = original
        self._replacement = replacement

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._replacement(self._original, *arguments, **named)

    def __repr__(self) -> str:
        return repr(self._original)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` believes this, so `help` and `inspect` describe the original."""
        return self._original.__class__

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)

    def __reduce_ex__(self, protocol: object) -> str:
        """Like a function, it is pickled by name and never copied."""
        return str(self.__qualname__)


def wrap(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
    setattr(owner, name, StandIn(getattr(owner, name), replacement))
