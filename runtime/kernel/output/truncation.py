"""Keeps only the start and the end of an output that is too long for a page."""

from collections import deque
from re import sub

from ..host import Json
from .terminal import plain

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
CLIP_CHARACTERS = 20_000


class Amount:
    def __init__(self) -> None:
        self.events = self.lines = self.characters = self.charts = self.numbers = 0

    def add(self, event: Json, times: int = 1) -> None:
        """Anything but text counts as a chart: rich values take as much room."""
        self.events += times
        if event["type"] == "text":
            self.lines += times * event["text"].count("\n")
            self.characters += times * len(event["text"])
        else:
            self.charts += times
            self.numbers += times * weight(event)


class Stretch(Amount):
    """Events that follow one another, and how much they hold."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: deque[Json] = deque()

    def append(self, event: Json) -> None:
        self.kept.append(event)
        self.add(event)

    def remove_lines(self, count: int) -> None:
        """As a text event's `replace` does."""
        while count and self.kept and self.kept[-1]["type"] == "text":
            self.add(last := self.kept.pop(), -1)
            start, *removed = last["text"].rsplit("\n", count)
            count -= len(removed)
            if not count:
                self.append(last | {"text": f"{start}\n"})


class Truncation:
    """The start of the output, its *head*, then so much left out, then its *tail*."""

    def __init__(self) -> None:
        self.head = Stretch()
        self.omitted = Amount()
        self.tail: Stretch | None = None
        self.tail_changed = False

    def add(self, event: Json) -> Json | None:
        """Returns as much of the event as went into the head."""
        removed = event.pop("replace", 0)
        (self.tail or self.head).remove_lines(removed)
        if self.tail:
            self.fill_tail(event)
            return None
        start, rest = self.split(event)
        if start:
            self.head.append(start)
        if rest:
            self.fill_tail(rest)
        return (start or event | {"text": ""}) | {"replace": removed} if removed else start

    def split(self, event: Json) -> tuple[Json | None, Json | None]:
        """What fits in the head, and what does not."""
        head = self.head
        if event["type"] != "text":
            is_full = head.charts >= HEAD_CHARTS or (
                head.charts and head.numbers + weight(event) > HEAD_NUMBERS
            )
            return (None, event) if is_full or head.events >= HEAD_EVENTS else (event, None)
        text = event["text"]
        remaining = HEAD_CHARACTERS - head.characters if head.events < HEAD_EVENTS else 0
        fitting = first_lines(text, HEAD_LINES - head.lines, remaining)
        return (
            event | {"text": printable(fitting)} if fitting else None,
            event | {"text": text[len(fitting) :]} if len(fitting) < len(text) else None,
        )

    def fill_tail(self, event: Json) -> None:
        tail = self.tail = self.tail or Stretch()
        tail.append(event)
        self.tail_changed = True
        while (
            tail.lines > TAIL_LINES
            or tail.characters > TAIL_CHARACTERS
            or tail.events > TAIL_EVENTS
            or tail.charts > TAIL_CHARTS
            or (tail.numbers > TAIL_NUMBERS and tail.events > 1)
        ):
            oldest = tail.kept.popleft()
            tail.add(oldest, -1)
            self.omitted.add(oldest)
            remaining = (TAIL_LINES - tail.lines, TAIL_CHARACTERS - tail.characters)
            if oldest["type"] == "text" and 0 < len(end := last_lines(oldest["text"], *remaining)) < len(
                oldest["text"]
            ):
                tail.kept.appendleft(oldest | {"text": end})
                tail.add(tail.kept[0])
                self.omitted.add(tail.kept[0], -1)

    def update(self, slot: Json) -> bool:
        """Give each slot of this id the new content. False if there is none."""
        found = False
        for stretch in filter(None, (self.head, self.tail)):
            for old in [event for event in stretch.kept if event.get("id") == slot["id"]]:
                stretch.add(old, -1)
                old["event"] = slot["event"]
                stretch.add(old)
                self.tail_changed |= stretch is self.tail
                found = True
        return found

    def tail_event(self, *, with_charts: bool) -> Json:
        assert self.tail
        events = [
            event | {"text": printable(event["text"])} if event["type"] == "text" else event
            for event in self.tail.kept
            if with_charts or event["type"] == "text"
        ]
        left_out = self.tail.events - len(events)
        self.tail_changed = left_out > 0
        omitted = self.omitted
        counts = {
            "lines": omitted.lines,
            "characters": omitted.characters,
            "charts": omitted.charts + left_out,
        }
        return {"type": "tail", "omitted": counts, "events": events}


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
