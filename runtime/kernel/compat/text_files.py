"""Reads a text file the same with and without the byte-order mark that Excel and Notepad put first."""

import builtins
import io
import sys
from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any

from ..patching import StandIn


def patch_open(on_open: Callable[[Any], None]) -> None:
    # Typed lines do not come through descriptor 0.
    stdin = sys.stdin

    def open_past_mark(original: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
        if arguments and type(arguments[0]) is int and arguments[0] == 0:
            return stdin.buffer if "b" in named.get("mode", "".join(arguments[1:2])) else stdin
        file: Any = original(*arguments, **named)
        is_text = isinstance(file, io.TextIOWrapper) and file.encoding.lower() in ("utf-8", "utf8", "utf_8")
        if is_text and not file.writable() and file.seekable() and file.buffer.peek(3).startswith(BOM_UTF8):
            file.reconfigure(encoding="utf-8-sig")
        on_open(file)
        return file

    builtins.open = io.open = StandIn(io.open, open_past_mark)
