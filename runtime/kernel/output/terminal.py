"""Turns what a program writes for a terminal into plain text, so that no renderer has to."""

from io import StringIO
from re import fullmatch, sub

from ..host import Json

# The escape sequences of ECMA-48: control sequences such as colours, commands such as links, and short ones.
OPEN_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b\n]*|[ -/]*)"
CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]?|\][^\x07\x1b\n]*|[ -/]*[0-~]?)|[\x00\x07]"
#: More of one line than this is never on the page, so it need not be remembered.
LINE_CHARACTERS = 250_000


class Terminal:
    """Colours and other codes are dropped, `\\r` starts the line afresh, and `\\b` steps back to overwrite.

    The open line is the last one, which no newline has ended. Only it can change, and only until another
    stream or another kind of output follows it.
    """

    def __init__(self) -> None:
        self.stream = ""
        #: The open line's text, then any `\r` and `\b` that nothing has followed yet.
        self.line = ""
        #: The start of an escape sequence whose end is yet to be written.
        self.escape = ""

    def write(self, stream: str, written: str) -> Json | None:
        """The `text` event that brings the page up to date, if anything shows."""
        written = self.without_codes(written)
        line = self.line if stream == self.stream else ""
        if line.endswith(("\r", "\b")) or "\r" in written or "\b" in written:
            *ended, last = map(overwritten, (line + written).replace("\r\n", "\n").split("\n"))
            text, before = "\n".join(map(visible, (*ended, last))), visible(line)
            replace = not text.startswith(before)
            text = text if replace else text[len(before) :]
        else:
            text, replace = written, False
            last = written.rpartition("\n")[2] if "\n" in written else line + written
        if text or stream == self.stream:
            self.stream, self.line = stream, last[-LINE_CHARACTERS:]
        event: Json = {"type": "text", "stream": stream, "text": text}
        return event | {"replace": True} if replace else event if text else None

    def end_line(self) -> None:
        """Output of another kind has come, and later text goes after it."""
        self.line = ""

    def without_codes(self, written: str) -> str:
        written, self.escape = self.escape + written, ""
        start = written.rfind("\x1b")
        if start >= 0 and fullmatch(OPEN_ESCAPE, escape := written[start:]):
            # Its kind and its latest character say how it can go on.
            self.escape = escape[:2] + escape[2:][-1:]
        return without_codes(written)


def without_codes(text: str) -> str:
    # Most text has none, and this is many times faster than the pattern.
    return sub(CODE, "", text) if "\x1b" in text or "\x07" in text or "\x00" in text else text


def overwritten(line: str) -> str:
    """What is left of a line, then the moves back that still wait for text."""
    state = line.rstrip("\r").rpartition("\r")[2]
    if "\b" in state:
        cells, column = StringIO(), 0
        for piece in state.split("\b"):
            cells.seek(max(0, column - 1))
            cells.write(piece)
            column = cells.tell()
        state = cells.getvalue()
        state += "\b" * (len(state) - column)
    return state + "\r" * line.endswith("\r")


def visible(line: str) -> str:
    return line.rstrip("\r\b")


def plain(text: str) -> str:
    """For a value or an error, of which no part may hide another: `\\r` ends a line, and `\\b` is dropped."""
    return without_codes(text).replace("\r\n", "\n").replace("\r", "\n").replace("\b", "")
