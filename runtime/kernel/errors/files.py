"""Explains why a file cannot be found, or cannot be read as text."""

from __future__ import annotations

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from os.path import dirname, isdir, normpath
from typing import TYPE_CHECKING

from .rules import phrase

if TYPE_CHECKING:
    from ..protocol import Phrase

CONTROL_BYTES = rb"[\0-\x08\x0e-\x19]"


def explain_file(error: BaseException, message: str) -> Phrase | None:
    if isinstance(error, UnicodeDecodeError) and error.encoding in ("utf-8", "ascii"):
        return explain_encoding(error)
    if not isinstance(error, FileNotFoundError):
        return None
    # NumPy's loadtxt names the file only in its message.
    name = normpath(str(error.filename or message.removesuffix(" not found."))[:300])
    folder = dirname(name)  # noqa: PTH120
    if folder and not (name.startswith("/") or ":" in name or isdir(folder)):  # noqa: PTH112
        return phrase("folder", name=name, folder=folder)
    # The page and the build know whether another cell wrote a file of this name.
    return phrase("file", name=name)


def explain_encoding(error: UnicodeDecodeError) -> Phrase | None:
    data = error.object[:10_000]
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return phrase("utf_16")
    if re.search(CONTROL_BYTES, data):
        return phrase("not_text")
    is_cut_short = error.reason == "unexpected end of data" and error.end - error.start > 1
    return phrase("windows_1252") if error.encoding == "utf-8" and not is_cut_short else None
