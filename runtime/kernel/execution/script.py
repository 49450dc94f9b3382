"""The program that a lone cell, or the cells of a group, make up."""

from __future__ import annotations

import inspect
import sys
from abc import ABCMeta
from collections.abc import Callable
from enum import EnumType
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..chart import make_plot
from ..host import Json
from ..patching import StandIn
from .compiling import Compiler

if TYPE_CHECKING:
    from .dependencies import Gaps
    from .environment import Environment
    from .outcome import Outcome

real_getfile = inspect.getfile


class Script:
    """A fresh `__main__`, and all else that one cell hands on to the next."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.compiler = Compiler()
        #: Why the lesson's files could not be laid out.
        self.setup_error: OSError | None = None
        #: Of the latest cell, for its check.
        self.outcome: Outcome | None = None
        #: Kept, because freeing the traceback of a deep recursion would overflow the browser's stack.
        self.errors: list[BaseException] = []
        self.gaps: Gaps | None = None
        self.charts: list[Json] = []
        self.charts_kept = 0
        self.class_files: dict[type, str] = {}
        main = ModuleType("__main__")
        self.variables: dict[str, Any] = vars(main)
        self.variables |= {"__builtins__": environment.builtins, "plot": make_plot(self.draw, self.charts)}
        sys.modules |= {"__main__": main, "builtins": environment.builtins}
        inspect.getfile = StandIn(real_getfile, self.file_of)

    def draw(self, event: Any) -> None:
        del self.charts[self.charts_kept :]
        self.environment.console.flush(event)

    def enter_file(self, filename: str) -> None:
        if before := self.variables.get("__file__"):
            self.class_files |= {
                value: before
                for value in self.variables.values()
                if type(value) in (type, ABCMeta, EnumType) and value not in self.class_files
            }
        self.variables["__file__"] = filename

    def file_of(self, original: Callable[[object], str], value: Any) -> str:
        """`inspect` takes a class to be from its module's file, and `__main__` has one for each cell."""
        is_ours = isinstance(value, type) and value.__module__ == "__main__" and value in self.class_files
        return self.class_files[value] if is_ours else original(value)
