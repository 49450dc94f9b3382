"""Joins descriptors 0, 1 and 2 to the cell's input and output.

Python cannot be called while it writes to a descriptor. So 1 and 2 are files, which the console empties.
"""

from __future__ import annotations

import os
import sys
from codecs import getincrementaldecoder
from collections.abc import Callable
from os import fstat, ftruncate, pread
from typing import TYPE_CHECKING, Any

from ..patching import wrap

if TYPE_CHECKING:
    from ..output.streams import Console


class Redirection:
    def __init__(self, descriptor: int, stream: str) -> None:
        self.stream = stream
        self.decode = getincrementaldecoder("utf-8")("replace").decode
        path = f"/tmp/{stream}"
        self.file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND)
        os.unlink(path)  # noqa: PTH108
        os.dup2(self.file, descriptor)

    def take(self) -> str:
        try:
            size = fstat(self.file).st_size
        except OSError:  # The cell has closed it.
            return ""
        if not size:
            return ""
        data = pread(self.file, size, 0)
        ftruncate(self.file, 0)
        return self.decode(data)


def patch_descriptors(console: Console) -> None:
    if sys.platform != "emscripten":
        return
    redirections = [Redirection(1, "stdout"), Redirection(2, "stderr")]
    console.take_raw = lambda: [(each.stream, text) for each in redirections if (text := each.take())]

    def write(original: Callable[..., int], descriptor: int, data: Any, /) -> int:
        """Flushing first keeps the output in order."""
        console.flush()
        written = original(descriptor, data)
        console.flush()
        return written

    def read(original: Callable[..., bytes], descriptor: int, size: int, /) -> bytes:
        return original(descriptor, size) if descriptor else stdin.readline(size).encode()

    stdin = sys.stdin
    wrap(os, "write", write)
    wrap(os, "read", read)
