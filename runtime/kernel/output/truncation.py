"""Sends a cell's output, keeping only the start and the end of one that is too long for a page."""

from collections import deque
from collections.abc import Callable
from re import sub
from time import monotonic
from typing import Any

from ..host import Json
from .terminal import Terminal, plain

HEAD_LINES = 5_000
HEAD_CHARACTERS = 250_000
HEAD_EVENTS = 20_000
HEAD_CHARTS = 100
HEAD_NUMBERS = 1_000_000
TAIL_LINES = 200
TAIL_CHARACTERS = 20_000
TAIL_EVENTS = 400
TAIL_CHARTS = 3
TAIL_NUMBERS = 250_000
TAIL_SECONDS = 0.1
CLIP_CHARACTERS = 20_000


class Screen:
    def __init__(self, emit: Callable[[Any], None]) -> None:
        self.emit = emit
        self.terminal = Terminal()
        self.head = Amount()
        self.overflow: Amount | None = None
        self.tail: deque[Json] = deque()
        self.in_tail = Amount()
        self.tail_due = 0.0
        self.tail_sent = True

    def show(self, event: Json) -> None:
        if event["type"] != "text":
            self.terminal.end_line()
            self.send(event)
        elif change := self.terminal.write(event["stream"], event["text"]):
            self.send(change)

    def send(self, event: Json) -> None:
        """Anything but text counts as a chart: rich values take as much room."""
        if self.overflow is None:
            left_over = self.fill_head(event)
            if left_over is None:
                return
            self.overflow, event = Amount(), left_over
        self.overflow.add(event)
        if event["type"] == "text":
            end = last_lines(event["text"], TAIL_LINES, TAIL_CHARACTERS)
            if len(end) < len(event["text"]):
                self.tail, self.in_tail, event = deque(), Amount(), event | {"text": end}
        self.tail.append(event)
        self.in_tail.add(event)
        self.trim_tail()
        self.tail_sent = False

    def fill_head(self, event: Json) -> Json | None:
        """Send as much of the event as fits, and return the rest."""
        head = self.head
        if head.events >= HEAD_EVENTS:
            return event
        if event["type"] != "text":
            if head.charts >= HEAD_CHARTS or (head.charts and head.numbers + weight(event) > HEAD_NUMBERS):
                return event
            head.add(event)
            self.emit(event)
            return None
        text = event["text"]
        fitting = first_lines(text, HEAD_LINES - head.lines, HEAD_CHARACTERS - head.characters)
        if fitting or not text:
            start = event | {"text": printable(fitting)}
            head.add(start)
            self.emit(start)
        return event | {"text": text[len(fitting) :]} if len(fitting) < len(text) else None

    def trim_tail(self) -> None:
        kept = self.in_tail
        while len(self.tail) > 1 and (
            kept.lines > TAIL_LINES
            or kept.characters > TAIL_CHARACTERS
            or kept.events > TAIL_EVENTS
            or kept.charts > TAIL_CHARTS
            or kept.numbers > TAIL_NUMBERS
        ):
            oldest = self.tail.popleft()
            kept.add(oldest, -1)
            room = (TAIL_LINES - kept.lines, TAIL_CHARACTERS - kept.characters)
            if oldest["type"] == "text" and 0 < len(end := last_lines(oldest["text"], *room)) < len(
                oldest["text"]
            ):
                self.tail.appendleft(oldest | {"text": end})
                kept.add(self.tail[0])

    def refresh(self, *, settled: bool = False) -> None:
        """Send the tail. While output still pours in, do so seldom and leave out its costly charts."""
        if self.overflow is None or self.tail_sent or not (settled or monotonic() >= self.tail_due):
            return
        events = [
            event | {"text": printable(event["text"])} if event["type"] == "text" else event
            for event in self.tail
            if settled or event["type"] == "text"
        ]
        omitted = {
            "lines": self.overflow.lines - self.in_tail.lines,
            "characters": self.overflow.characters - self.in_tail.characters,
            "charts": self.overflow.charts - (self.in_tail.charts if settled else 0),
        }
        self.emit({"type": "tail", "omitted": omitted, "events": events})
        self.tail_due = monotonic() + TAIL_SECONDS
        self.tail_sent = len(events) == len(self.tail)


class Amount:
    def __init__(self) -> None:
        self.events = self.lines = self.characters = self.charts = self.numbers = 0

    def add(self, event: Json, times: int = 1) -> None:
        self.events += times
        if event["type"] == "text":
            self.lines += times * event["text"].count("\n")
            self.characters += times * len(event["text"])
        else:
            self.charts += times
            self.numbers += times * weight(event)


def weight(value: object) -> int:
    """Roughly how many numbers a chart holds, or how many would take the room of a picture."""
    if isinstance(value, dict):
        return sum(map(weight, value.values()))
    if isinstance(value, list):
        return sum(map(weight, value)) if value and isinstance(value[0], dict) else len(value)
    return len(value) // 16 if isinstance(value, str) else 0


def first_lines(text: str, lines: int, characters: int) -> str:
    start = text[:characters]
    if start.count("\n") < lines:
        return start
    return start[: len(start) - len(start.split("\n", lines)[-1])]


def last_lines(text: str, lines: int, characters: int) -> str:
    if characters <= 0 or lines < 0:
        return ""
    end = text[-characters:]
    return "\n".join(end.rsplit("\n", lines + 1)[1:]) if end.count("\n") > lines else end


def printable(text: str) -> str:
    """Half a surrogate pair cannot be saved as UTF-8."""
    return text if text.isascii() else sub("[\ud800-\udfff]", "\ufffd", text)


def clip(text: str) -> str:
    """The start and the end of a long value, message or traceback, as plain text."""
    if len(text) > CLIP_CHARACTERS:
        text = f"{text[: CLIP_CHARACTERS // 2]} … {text[-CLIP_CHARACTERS // 2 :]}"
    return printable(plain(text))
