"""The record of what one run of a cell wrote."""

from re import sub

from ..host import Json
from ..replay.journal import checksum
from .grid import BARS
from .screen import Screen

PRINTED_CHARACTERS = 5_000_000
OPENING_CHARACTERS = 100_000
RECENT_CHARACTERS = 2_000


class Transcript:
    """Passes output on to the screen while `live`, which an unshown cell is not.

    If `checked`, it keeps what was `printed`, whether or not that has been cleared since.
    """

    def __init__(self, screen: Screen, *, live: bool, checked: bool) -> None:
        self.screen = screen
        self.live = live
        self.checked = checked
        self.remembered = 0
        self.opening: list[str] = []
        self.recent = ""
        self.printed: list[str] = []
        self.charts = 0
        self.last_chart: Json | None = None

    def add_text(self, stream: str, text: str) -> None:
        # A bar is redrawn by the clock, and is never a prompt.
        if stream != BARS:
            self.remember(stream, text)
        if self.live:
            self.screen.show({"type": "text", "stream": stream, "text": text})

    def remember(self, stream: str, text: str) -> None:
        if self.remembered < OPENING_CHARACTERS:
            self.opening.append(text[:OPENING_CHARACTERS])
        if self.checked and stream == "stdout" and self.remembered < PRINTED_CHARACTERS:
            self.printed.append(text[: PRINTED_CHARACTERS - self.remembered])
        self.remembered += len(text)
        self.recent = "" if stream == "answer" else (self.recent + text)[-RECENT_CHARACTERS:]

    def add_event(self, event: Json) -> None:
        self.charts += 1
        self.last_chart = event if event["type"] == "chart" else None
        if self.live:
            self.screen.show(event)

    def prompt(self) -> str:
        """The last line written, which is the prompt of `input()`."""
        return without_addresses(self.recent).rstrip("\n").rpartition("\n")[2][-200:]

    def sample(self) -> str:
        """The start and the end of the text."""
        opening = without_addresses("".join(self.opening))[: OPENING_CHARACTERS // 2]
        return opening + without_addresses(self.recent)[-RECENT_CHARACTERS // 4 :]

    def fingerprint(self) -> int:
        """Equal for two runs that have written and drawn the same so far."""
        return checksum(f"{self.sample()} {self.charts} {self.last_chart}")


def without_addresses(text: str) -> str:
    """Where an object lies in memory may differ in a replay."""
    return sub(r"(?<= at )0x[0-9a-f]+", "", text)
