"""What a run's cells see: a fresh `__main__`, the kernel's streams, clocks and chance, and no trace after."""

import builtins
import inspect
import linecache
import sys
import warnings
from abc import ABCMeta
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from enum import EnumType
from functools import cache
from io import IOBase
from os import chdir
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from . import rich
from .chance import Chance
from .clocks import patch_datetime, patch_time
from .compat import maxsize, mmap, numpy
from .console import Reader, Writer
from .errors import Reporter
from .folder import Folder
from .freeing import free
from .imports import Adapters, Arrivals, Importer
from .loop import CellLoop, CellLoops, Place
from .outcome import Outcome
from .patches import Patches
from .questions import Questions
from .text_files import patch_open

# Cells get a copy of the builtins, so that the kernel and libraries work whatever they do to it.
BUILTINS = ModuleType("builtins")
adapt_numpy, adapt_mmap = cache(numpy.adapt), cache(mmap.adapt)
maxsize.adapt()


class World:
    def __init__(self, arrivals: Arrivals, folder: Folder, reporter: Reporter) -> None:
        self.waiter = arrivals.waiter
        self.folder = folder
        self.reporter = reporter
        self.patches = Patches()
        self.questions = Questions(self.waiter)
        adapters: Adapters = {
            "datetime": patch_datetime,
            "getpass": lambda module: self.patches.set(module, "getpass", self.questions.getpass),
            "csv": lambda module: self.patches.callback(module.field_size_limit, module.field_size_limit()),
            "matplotlib": rich.reset_matplotlib,
            "pandas": rich.reset_pandas,
            "mmap": adapt_mmap,
            **dict.fromkeys(numpy.MODULES, adapt_numpy),
            "numpy.random": self.adapt_random,
        }
        self.importer = Importer(arrivals, folder, BUILTINS, adapters)
        self.loops = CellLoops(lambda: CellLoop(self.waiter.idle, self.report_from_loop))
        self.main = ModuleType("__main__")
        self.variables: dict[str, Any] = vars(self.main)
        self.variables["__builtins__"] = BUILTINS
        self.context = Context()
        self.class_files: dict[type, str] = {}
        self.outcomes: list[Outcome] = []

    def adapt_random(self, module: ModuleType) -> None:
        adapt_numpy(module)
        self.chance.adopt_numpy(module)

    @contextmanager
    def entered(self, import_folders: list[str]) -> Iterator[None]:
        with self.patches as patches, Place(self.loops).visit():
            patches.callback(chdir, Path.cwd())
            chdir(self.folder.working)
            for path in reversed(import_folders):
                patches.prepend(sys.path, path)
            patch_open(patches)
            self.restore_builtins()
            patches.set(sys.modules, "builtins", BUILTINS)
            patches.set(sys.modules, "__main__", self.main)
            patches.set(sys, "argv", ["cell"])
            patches.set(sys, "dont_write_bytecode", True)
            patches.set(linecache, "cache", {})
            patches.set(warnings, "showwarning", self.reporter.show_warning)
            patches.wrap(inspect, "getfile", self.file_of)
            self.patch_streams(patches)
            patch_time(patches, self.waiter.sleep)
            self.chance = Chance(patches)
            state = self.importer.install(patches)
            try:
                yield
            finally:
                self.waiter.console.attach(None)
                self.loops.drop_leftovers()
                self.waiter.stopper.trap.release()
                self.flush_files()
                self.free_variables()
                self.free_outcomes()
                state.restore()

    def patch_streams(self, patches: Patches) -> None:
        console = self.waiter.console
        streams = {"stdin": Reader(self.questions.ask)} | {
            name: Writer(console, name) for name in ("stdout", "stderr")
        }
        for name, stream in streams.items():
            patches.set(sys, name, stream)
            patches.set(sys, f"__{name}__", stream)

    def enter_file(self, filename: str) -> None:
        if before := self.variables.get("__file__"):
            classes = (value for value in self.variables.values() if type(value) in (type, ABCMeta, EnumType))
            self.class_files = dict.fromkeys(classes, before) | self.class_files
        self.variables["__file__"] = filename

    def file_of(self, original: Callable[[object], str], value: Any) -> str:
        """`inspect` takes a class to be from its module's file, and `__main__` has one for each cell."""
        is_ours = isinstance(value, type) and value.__module__ == "__main__" and value in self.class_files
        return self.class_files[value] if is_ours else original(value)

    def restore_builtins(self) -> None:
        vars(BUILTINS).update(vars(builtins))

    def flush_files(self) -> None:
        """A script's unclosed files, and any streams of its own, are written out when it ends."""
        for value in (*self.variables.values(), *map(vars(sys).get, ("stdout", "stderr"))):
            if IOBase in type(value).__mro__ or type(value).__module__ == "_io":
                with suppress(Exception):
                    cast(IOBase, value).flush()

    def free_variables(self) -> None:
        values = list(self.variables.values())
        self.variables.clear()
        free(values)

    def free_outcomes(self) -> None:
        remains: list[object] = []
        for outcome in self.outcomes:
            remains += outcome.value, outcome.error
            outcome.value = outcome.error = None
        free(remains)

    def report_from_loop(self, loop: CellLoop, context: dict[str, Any]) -> None:
        """For an error in a task that nobody awaited, or in a timer."""
        if isinstance(error := context.get("exception"), Exception):
            sys.stderr.write(f"{context['message']}\n{self.reporter.traceback(error)}")
