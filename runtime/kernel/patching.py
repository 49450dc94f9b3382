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


def wrap(owner: Any, name: str, replacement: Callable[..., Any]) -> None:
    setattr(owner, name, StandIn(getattr(owner, name), replacement))
