"""The standard streams. They outlive a cell, since loggers keep hold of them, and serve whichever runs."""

import io
from collections.abc import Callable
from sys import getrecursionlimit, setrecursionlimit
from typing import Any

from ..host import Json
from .transcript import Transcript

# A long C call has no ticks, so the lines before it must not wait for one. A flood must.
PROMPT_LINES = 200
BUFFER_CHARACTERS = 100_000


class Console:
    """Gathers writes into few events. With no transcript, output goes nowhere."""

    def __init__(self) -> None:
        self.transcript: Transcript | None = None
        self.parts: list[str] = []
        self.size = 0
        self.stream = "stdout"
        self.allowance = PROMPT_LINES
        self.busy = False

    def attach(self, transcript: Transcript | None) -> Transcript | None:
        """Send output to another transcript, and return the one before."""
        self.flush()
        before, self.transcript = self.transcript, transcript
        return before

    def flush(self, chart: Json | None = None) -> None:
        if self.busy:
            return
        # Stop must not land here, nor the learner's recursion run out here: output would be lost.
        limit = getrecursionlimit()
        self.busy = True
        try:
            setrecursionlimit(limit + 50)
            text = "".join(self.parts)
            self.parts.clear()
            self.size = 0
            if self.transcript is not None:
                if text:
                    self.transcript.add_text(self.stream, text)
                if chart:
                    self.transcript.add_chart(chart)
                self.transcript.screen.refresh()
        finally:
            self.busy = False
            setrecursionlimit(limit)

    def hurry(self) -> None:
        if self.allowance and self.parts:
            self.allowance -= 1
            self.flush()

    def tick(self) -> None:
        self.allowance = min(PROMPT_LINES, self.allowance + (2 if self.parts else 20))
        self.flush()

    def settle(self) -> None:
        """Show everything, since the cell is about to wait or end."""
        self.flush()
        self.allowance = PROMPT_LINES
        if self.transcript is not None:
            self.transcript.screen.refresh(settled=True)

    def fingerprint(self) -> int:
        self.flush()
        return self.transcript.fingerprint() if self.transcript else 0

    def position(self) -> int:
        """How many characters of `text` events show the output so far. No event spans a position."""
        if self.parts:
            self.flush()
        return self.transcript.characters if self.transcript else 0


class Stream(io.TextIOBase):
    encoding = "utf-8"
    errors = "replace"

    def reconfigure(self, **settings: object) -> None:
        """Scripts set an encoding or line buffering, and have both already."""

    def close(self) -> None:
        """`exit()` closes stdin, and a later cell of the group may need it."""


class Writer(Stream):
    def __init__(self, console: Console, stream: str) -> None:
        self._console = console
        self._stream = stream
        self.name = f"<{stream}>"

    @property
    def buffer(self) -> "ByteWriter":
        return ByteWriter(self)

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        console = self._console
        if console.stream is not self._stream:
            console.flush()
            console.stream = self._stream
        length = len(text)
        console.parts.append(text)
        console.size += length
        if console.size > BUFFER_CHARACTERS or len(console.parts) > BUFFER_CHARACTERS:
            console.flush()
        elif console.allowance and ("\n" in text or "\r" in text):
            console.hurry()
        return length

    def flush(self) -> None:
        self._console.hurry()


class ByteWriter(io.BufferedIOBase):
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._writer.write(str(data, "utf-8", "replace"))
        return len(data)


class Reader(Stream):
    """A page has no key for end of file, so an empty line ends `read()` and `for line in sys.stdin`."""

    name = "<stdin>"

    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask
        self._unread = ""

    def readable(self) -> bool:
        return True

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = self._unread or self._ask()
        end = len(line) if size < 0 else size
        self._unread = line[end:]
        return line[:end]

    def read(self, size: int | None = -1, /) -> str:
        return "".join(self) if size is None or size < 0 else self.readline(size)

    def __next__(self) -> str:  # type: ignore[override]
        line = self.readline()
        if line in ("", "\n"):
            raise StopIteration
        return line
