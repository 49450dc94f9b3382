"""Ends a script as Python does when it exits: `atexit` handlers run, and files are written out."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from gc import collect
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakSet

from ..internals.cpython import run_exit_handlers
from .outcome import Outcome


class OpenFiles:
    """The files that have been opened for writing."""

    def __init__(self) -> None:
        self.files: WeakSet[Any] = WeakSet()

    def note(self, file: Any) -> None:
        if file.writable():
            self.files.add(file)

    def any_open(self) -> bool:
        for file in list(self.files):
            with suppress(ValueError):  # Its buffer was detached.
                if not file.closed:
                    return True
        return False

    def flush(self) -> None:
        files: list[Any] = [*self.files, vars(sys).get("stdout"), vars(sys).get("stderr")]
        for file in files:
            with suppress(Exception):
                file.flush()


def shut_down(outcome: Outcome, sources: Iterable[str], open_files: OpenFiles) -> None:
    run_exit_handlers()
    variables = outcome.variables
    # Freeing a large script's data takes long, so it is done only where it can have an effect.
    finalised = [name for name, value in variables.items() if has_finaliser(value)]
    if finalised or open_files.any_open() or any("__del__" in source for source in sources):
        outcome.value = None
        # A finaliser may use other globals, so those go later, and code stays.
        for name in (*finalised, *list(variables)):
            if not (name.startswith("__") or is_code(variables.get(name))):
                variables.pop(name, None)
        collect()
    open_files.flush()


def has_finaliser(value: object) -> bool:
    return any(type(vars(kind).get("__del__")) is FunctionType for kind in type(value).__mro__)


def is_code(value: object) -> bool:
    return issubclass(type(value), type | ModuleType | FunctionType)
