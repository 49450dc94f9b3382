"""Chooses a plain explanation for the errors that beginners meet. The words are in locales/."""

from __future__ import annotations

import re
import sys
from asyncio import CancelledError
from collections.abc import Callable
from traceback import walk_tb
from typing import TYPE_CHECKING
from unicodedata import category
from unicodedata import name as character_name

if TYPE_CHECKING:
    from ..protocol import Phrase

# The first match wins. A pattern's named groups fill the placeholders of its text.
RULES: list[tuple[type[BaseException], str, str]] = [
    (TabError, "", "tabs"),
    (IndentationError, "expected an indented block", "needs_indent"),
    (IndentationError, "unexpected indent", "stray_indent"),
    (IndentationError, "", "uneven_indent"),
    (SyntaxError, "Missing parentheses in call to 'print'", "print_brackets"),
    (SyntaxError, "expected ':'", "colon"),
    (SyntaxError, "unterminated .*string", "open_string"),
    (SyntaxError, "'(?P<bracket>.)' was never closed", "open_bracket"),
    (SyntaxError, "(unmatched|closing parenthesis) '(?P<bracket>.)'", "stray_bracket"),
    (SyntaxError, "Maybe you meant '=='", "equals"),
    (SyntaxError, "forgot a comma", "comma"),
    (SyntaxError, "invalid decimal literal", "number_and_name"),
    (SyntaxError, "'return' outside", "stray_return"),
    (SyntaxError, "'(?P<word>break|continue)' .*loop", "stray_break"),
    (SyntaxError, "unicodeescape", "backslash"),
    (SyntaxError, "", "syntax"),
    (UnboundLocalError, "'(?P<name>\\w+)'", "unbound_local"),
    (NameError, "name '(?P<name>true|false|none)' is not", "capital"),
    (NameError, "name '(?P<name>\\w+)' is not", "name"),
    (ZeroDivisionError, "", "zero"),
    (IndexError, "(pop from|choose from an) empty", "empty"),
    (IndexError, "out of (range|bounds)", "index"),
    (KeyError, "^(?!.No time zone)", "key"),
    (TypeError, "^'NoneType' object|operand.*'NoneType'|instances of .*'NoneType'", "none"),
    (AttributeError, "^'NoneType' object", "none"),
    (TypeError, "^'str' object cannot be interpreted|real number, not str", "text_and_number"),
    (TypeError, "concatenate str|multiply sequence by non-int of type 'str'", "text_and_number"),
    (
        TypeError,
        "(operand|instances of).*('str' and '(int|float)'|'(int|float)' and 'str')",
        "text_and_number",
    ),
    (TypeError, "^'(?P<kind>\\w+)' object is not callable", "not_callable"),
    (TypeError, "^'(builtin_function_or_method|function|method)' object is not (subs|iter)", "not_called"),
    (TypeError, "^'(?P<kind>\\w+)' object is not subscriptable", "not_subscriptable"),
    (TypeError, "^'(int|float)' object is not iterable", "not_iterable"),
    (TypeError, "^'(?P<kind>str|tuple)' object does not support item assignment", "immutable"),
    (
        TypeError,
        "indices must be integers.* not '?float|'float' object cannot be interpreted as an int",
        "whole_number",
    ),
    (TypeError, "operand type\\(s\\) for \\^", "power"),
    (TypeError, "\\(\\) (missing \\d+ required|takes .* (was|were) given)", "arguments"),
    (ValueError, "invalid literal for int\\(\\)", "not_integer"),
    (ValueError, "could not convert string to float", "not_number"),
    (ValueError, "values to unpack", "unpack"),
    (ValueError, "math domain error|^expected a (nonnegative|positive) input", "domain"),
    (AttributeError, "^'(?P<kind>\\w+)' object has no attribute '(?P<name>\\w+)'", "attribute"),
    (OverflowError, "index-sized", "memory"),
    (OverflowError, "C ssize_t", "size"),
    # compat/numpy explains positions and counts itself.
    (OverflowError, "^(?!.*positions or counts)", "overflow"),
    (ValueError, "Buffer dtype mismatch.*got 'long long'", "narrow_buffer"),
    (AssertionError, "^$", "assertion"),
    (FileNotFoundError, "", "file"),
    (EOFError, "when reading a line", "no_input"),
    (RecursionError, "", "recursion"),
    (MemoryError, "", "memory"),
    (SystemExit, "", "exit"),
    (CancelledError, "", "cancelled"),
    (RuntimeError, "can't start new thread", "threads"),
    (RuntimeError, "cannot be called from a running event loop", "await_instead"),
    (RuntimeError, "changed size during iteration", "changed_in_loop"),
]
SYSTEM_MODULES = {
    "windows": "tkinter _tkinter turtle turtledemo idlelib pygame pyglet PyQt5 PyQt6 PySide6 wx kivy",
    "terminal": "curses _curses readline msvcrt winsound winreg",
    "processes": "subprocess multiprocessing _multiprocessing _posixshmem",
    "network": "socket ssl http urllib smtplib ftplib imaplib poplib socketserver",
}
CURLY_QUOTES = "‘’‚‛“”„‟«»′″´"
DASHES = "‐‑‒–—―−"


def explain(error: BaseException, message: str, explain_missing: Callable[[str], Phrase]) -> Phrase | None:
    if isinstance(error, SyntaxError) and (cause := explain_typing(error, message)):
        return cause
    if isinstance(error, ModuleNotFoundError) and error.name:
        module = error.name.partition(".")[0]
        if cause := explain_system(module):
            return cause
        if module in sys.modules:
            return None
        return (
            phrase("absent", module=module) if module in sys.stdlib_module_names else explain_missing(module)
        )
    if isinstance(error, OSError | NotImplementedError | RuntimeError) and sys.platform == "emscripten":
        for frame, _ in walk_tb(error.__traceback__):
            if cause := explain_system(str(frame.f_globals.get("__name__")).partition(".")[0]):
                return cause
    for kind, pattern, key in RULES:
        if isinstance(error, kind) and (match := re.search(pattern, message[:300])):
            return phrase(key, **match.groupdict())
    return None


def explain_typing(error: SyntaxError, message: str) -> Phrase | None:
    """Characters that come with code pasted from a document, and lines meant for a terminal or a notebook."""
    line = str(error.text or "").strip()
    if found := re.search(r"invalid (?:non-printable )?character.*U\+([0-9A-F]+)", message):
        character = chr(int(found[1], 16))
        if character in CURLY_QUOTES:
            return phrase("curly_quote", character=character)
        if character in DASHES:
            return phrase("dash", character=character)
        name = character_name(character, f"U+{found[1]}").lower()
        if category(character)[0] in "ZC":
            return phrase("odd_space", name=name, column=error.offset or 1)
        return phrase("odd_character", character=character, name=name)
    if "unterminated" in message and (quotes := [each for each in line if each in CURLY_QUOTES[:8]]):
        return phrase("curly_quote", character=quotes[-1]) if line.rstrip("):")[-1] == quotes[-1] else None
    if line.startswith(">>>"):
        return phrase("pasted_prompt")
    if re.match(r"[!%]+\w|(pip3?|conda) install", line):
        return phrase("command")
    if re.match(r"else\s+if\b", line):
        return phrase("else_if")
    return None


def explain_system(module: str) -> Phrase | None:
    for key, names in SYSTEM_MODULES.items():
        if module in names.split():
            return phrase(key, module=module.removeprefix("_"))
    return None


def phrase(key: str, **values: str | float) -> Phrase:
    return {"key": f"explain.{key}", "values": values} if values else {"key": f"explain.{key}"}
