"""Turns what a program writes for a terminal into events of styled text, so that no renderer has to."""

from collections import deque
from re import fullmatch, split, sub

from ..host import Json
from .grid import BARS, BLANK, ROWS, Grid, Look, Run, runs_of
from .styles import PLAIN, number

# The escape sequences of ECMA-48: control sequences such as colours, commands such as links, and short ones.
OPEN_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*|\][^\x07\x1b\n]*|[ -/]*)"
CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]?|\][^\x07\x1b\n]*|[ -/]*[0-~]?)|[\x00\x07]"
LONGEST_ESCAPE = 200
#: The last characters of the control sequences that a Grid obeys.
CURSOR_CODES = "ABCDEFGHJKdfsu"
#: So much of the latest text can be written over.
REMEMBERED_CHARACTERS = 250_000


class Terminal:
    """Obeys colours, moves of the cursor and erasing, and drops other codes. All streams share it.

    Most programs only add text, which is passed on as it is. A Grid is made when the cursor moves.
    """

    def __init__(self) -> None:
        self.style = PLAIN
        #: The start of an escape sequence whose end is yet to be written.
        self.escape = ""
        self.at_home = False
        self.events: list[Json] = []
        self.forget()

    def forget(self) -> None:
        """The screen has been cleared, or other output has come: earlier text can no longer change."""
        self.grid: Grid | None = None
        #: While there is no grid: what the next one will start with.
        self.recent: deque[Run] = deque()
        self.recent_size = 0

    def write(self, stream: str, written: str) -> None:
        written = self.whole_codes(written)
        if "\r" in written:
            written = written.replace("\r\n", "\n")
        # Most text has no codes, and this is many times faster than the pattern.
        if not (has_codes(written) or "\r" in written or "\b" in written):
            self.add((stream, self.style), written)
            return
        for index, piece in enumerate(split(f"({CODE}|[\r\b])", written)):
            if index % 2:
                self.obey(piece)
            elif piece:
                self.add((stream, self.style), piece)

    def take(self, *, patient: bool = False) -> list[Json]:
        """The events that bring the page up to date. If `patient`, a redrawing is given time to finish."""
        grid = self.grid
        if grid and not (patient and grid.redrawing and len(grid.lines) < 2 * ROWS):
            removed, runs = grid.changes()
            events = [text_event(*run) for run in runs or [(BLANK, "")] * bool(removed)]
            if removed:
                events[0]["replace"] = removed
            self.events += events
        events, self.events = self.events, []
        return events

    def whole_codes(self, written: str) -> str:
        written, self.escape = self.escape + written, ""
        start = written.rfind("\x1b")
        if start < 0 or not fullmatch(OPEN_ESCAPE, escape := written[start:]):
            return written
        # Its kind and its latest character say how it can go on.
        self.escape = escape if len(escape) < LONGEST_ESCAPE else escape[:2] + escape[-1]
        # A bell ends any sequence that this one cut short.
        return written[:start] + "\a"

    def add(self, look: Look, text: str) -> None:
        if not text:
            return
        self.at_home = False
        grid = self.grid
        if grid and look[0] != BARS and grid.is_at_end and text.count("\n") > 1:
            self.events = self.take()
            self.forget()
            for run in runs_of(grid.lines):
                self.remember(*run)
        if self.grid or look[0] == BARS:
            self.open_grid().write(look, text)
        else:
            self.remember(look, text)
            self.events.append(text_event(look, text))

    def remember(self, look: Look, text: str) -> None:
        recent, text = self.recent, text[-REMEMBERED_CHARACTERS:]
        recent.append((look, text))
        self.recent_size += len(text)
        while self.recent_size - len(recent[0][1]) >= REMEMBERED_CHARACTERS:
            self.recent_size -= len(recent.popleft()[1])

    def open_grid(self) -> Grid:
        if self.grid is None:
            runs: deque[Run] = deque()
            rows = ROWS
            while self.recent and rows > 0:
                look, text = self.recent.pop()
                runs.appendleft((look, "\n".join(text.rsplit("\n", rows)[-rows:])))
                rows -= text.count("\n")
            self.grid = Grid(runs)
        return self.grid

    def obey(self, code: str) -> None:
        last, parameters = code[-1], code[2:-1]
        is_control = code.startswith("\x1b[") and len(code) > 2 and not parameters.strip("0123456789;:")
        if is_control and last == "m":
            self.style = self.style.after(parameters)
        elif is_control and last in CURSOR_CODES:
            first, second, *_ = map(number, f"{parameters};".split(";"))
            if last == "J" and (first == 2 or (first == 0 and self.at_home)):
                self.clear()
            elif last != "J" or first < 2:
                self.open_grid().obey(last, first, second)
                self.at_home = last in "Hf" and max(first, second) <= 1
        elif code == "\x1bc":
            self.style = PLAIN
            self.clear()
        elif code in ("\r", "\b", "\x1b7", "\x1b8"):
            self.open_grid().obey(last)

    def clear(self) -> None:
        self.events = [*self.take(), {"type": "clear"}]
        self.forget()


def text_event(look: Look, text: str) -> Json:
    stream, style = look
    event: Json = {"type": "text", "stream": "stdout" if stream == BARS else stream, "text": text}
    return event if style == PLAIN else event | {"style": style.to_json()}


def has_codes(text: str) -> bool:
    return "\x1b" in text or "\x07" in text or "\x00" in text


def plain(text: str) -> str:
    """For a value or an error, of which no part may hide another: `\\r` ends a line, and `\\b` is dropped."""
    text = sub(CODE, "", text) if has_codes(text) else text
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\b", "")
