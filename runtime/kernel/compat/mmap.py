"""Keeps a mapped file and its map in step.

Emscripten's map is a copy of the file. It is written back only when flushed or closed, and then through the
descriptor that it was made from, which by that time may be closed or belong to another file.
"""

import atexit
import os
import sys
from binascii import crc32
from contextlib import suppress
from functools import cache
from types import ModuleType
from typing import Any
from weakref import WeakSet


def adapt(module: ModuleType, environment: object) -> None:
    if sys.platform != "emscripten":
        return
    native: Any = module.mmap
    shared: WeakSet[Any] = WeakSet()

    class mmap(native):  # type: ignore[misc]
        __doc__, __module__, __qualname__ = native.__doc__, "mmap", "mmap"

        def __new__(
            cls,
            fileno: int,
            length: int,
            flags: int = module.MAP_SHARED,
            prot: int = module.PROT_READ | module.PROT_WRITE,
            access: int = module.ACCESS_DEFAULT,
            offset: int = 0,
            **options: Any,
        ) -> Any:
            synchronise_all()
            arguments = (length, flags, prot, access, offset)
            writes = flags & module.MAP_SHARED and prot & module.PROT_WRITE
            if fileno == -1 or not writes or access in (module.ACCESS_READ, module.ACCESS_COPY):
                return super().__new__(cls, fileno, *arguments, **options)
            descriptor = os.dup(fileno)
            try:
                self = super().__new__(cls, descriptor, *arguments, **options)
            except BaseException:
                os.close(descriptor)
                raise
            self._descriptor, self._offset, self._checksum = descriptor, offset, crc32(self)
            shared.add(self)
            watch_files()
            return self

        def flush(self, *args: Any) -> None:
            for each in [self, *shared]:
                synchronise(each)

        def close(self) -> None:
            synchronise(self)
            super().close()
            if "_descriptor" in vars(self):
                shared.discard(self)
                os.close(vars(self).pop("_descriptor"))

        def __exit__(self, *exception: object) -> None:
            self.close()

        def __del__(self) -> None:
            with suppress(BufferError):
                self.close()

    def synchronise_all() -> None:
        for each in list(shared):
            synchronise(each)

    def before_event(event: str, arguments: object) -> None:
        if event == "open" and shared:
            synchronise_all()

    @cache
    def watch_files() -> None:
        """An audit hook slows all of Python a little, and pandas imports this module without using it."""
        sys.addaudithook(before_event)
        atexit.register(synchronise_all)

    vars(module)["mmap"] = mmap


def synchronise(mapped: Any) -> None:
    """Write a map that has changed to its file. Otherwise take in any change to the file."""
    if "_descriptor" not in vars(mapped):
        return
    if crc32(mapped) != mapped._checksum:
        os.pwrite(mapped._descriptor, mapped, mapped._offset)
    else:
        content = os.pread(mapped._descriptor, len(mapped), mapped._offset)
        mapped[: len(content)] = content
    mapped._checksum = crc32(mapped)
