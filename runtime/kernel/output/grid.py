"""The latest lines of printed text, for a program that moves the cursor and writes over them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from .styles import PLAIN, Style

#: A stream and a style.
Look = tuple[str, Style]
Run = tuple[Look, str]
#: Text, and the look of each character.
Line = tuple[str, tuple[Look, ...]]

#: The size of the screen, as far as the cursor can be sent.
ROWS, COLUMNS = 200, 1_000
#: The stream of progress bars, which stay below whatever else is printed.
BARS = "bars"
BLANK: Look = ("stdout", PLAIN)
EMPTY: Line = ("", ())


class Grid:
    def __init__(self, runs: Iterable[Run]) -> None:
        """`runs` is what the page shows already."""
        self.lines = [EMPTY]
        self.row = self.column = 0
        #: After `\r`, text starts the line afresh, so that a short status leaves nothing of a longer one.
        self.afresh = False
        self.saved: tuple[int, int] | None = None
        #: Whether the cursor has been sent to another line since `changes`. More is then likely to follow.
        self.redrawing = False
        for look, text in runs:
            self.write(look, text)
        self.shown = self.lines[:]

    @property
    def top(self) -> int:
        return max(0, len(self.lines) - ROWS)

    @property
    def is_at_end(self) -> bool:
        """Whether text would simply be added to what the page shows."""
        at_end = (self.row, self.column) == (len(self.lines) - 1, len(self.lines[-1][0]))
        return at_end and not (self.saved or self.redrawing or self.is_on_bar)

    @property
    def is_on_bar(self) -> bool:
        looks = self.lines[self.row][1]
        return bool(looks) and looks[0][0] == BARS

    def write(self, look: Look, text: str) -> None:
        for index, piece in enumerate(text.split("\n")):
            if index:
                self.make_room(look)
                self.move(self.row + 1, 0)
            if piece:
                self.make_room(look)
                self.put(look, piece)

    def make_room(self, look: Look) -> None:
        """A bar and other text never share a line."""
        if look[0] != BARS and self.is_on_bar:
            self.lines.insert(self.row, EMPTY)
            self.column = 0
        elif look[0] == BARS and self.lines[self.row][0] and not self.is_on_bar:
            self.move(self.row + 1, 0)
            self.afresh = True

    def put(self, look: Look, piece: str) -> None:
        text, looks = EMPTY if self.afresh else self.lines[self.row]
        if self.afresh and look[0] == BARS:
            piece = piece.rstrip(" ")
        start, end = self.column, self.column + len(piece)
        gap = start - len(text)
        self.lines[self.row] = (
            text[:start] + " " * gap + piece + text[end:],
            looks[:start] + (BLANK,) * gap + (look,) * len(piece) + looks[end:],
        )
        self.column, self.afresh = end, False

    def move(self, row: int, column: int) -> None:
        self.row, self.column, self.afresh = max(row, self.top), max(column, 0), False
        self.lines += [EMPTY] * (self.row + 1 - len(self.lines))

    def obey(self, code: str, first: int = 0, second: int = 0) -> None:
        """`code` is `\\r`, `\\b`, or the last character of an escape sequence, which may have two numbers."""
        row, column = self.row, self.column
        down, across = min(first or 1, ROWS), min(first or 1, COLUMNS)
        places = {
            "\r": (row, 0),
            "\b": (row, column - 1),
            "A": (row - down, column),
            "B": (row + down, column),
            "C": (row, max(column, min(column + across, COLUMNS))),
            "D": (row, column - across),
            "E": (row + down, 0),
            "F": (row - down, 0),
            "G": (row, across - 1),
            "d": (self.top + down - 1, column),
            **dict.fromkeys("Hf", (self.top + down - 1, min(second, COLUMNS) - 1)),
            **dict.fromkeys("u8", self.saved or (row, column)),
        }
        if code in places:
            self.move(*places[code])
            self.afresh = code == "\r"
            self.redrawing |= self.row != row
        elif code in "s7":
            self.saved = row, column
        else:
            self.erase(first, whole_screen=code == "J")

    def erase(self, part: int, *, whole_screen: bool) -> None:
        """`part` is 0 for what follows the cursor, 1 for what is up to it, and 2 for both."""
        text, looks = self.lines[self.row]
        if part == 1:
            end = min(self.column + 1, len(text))
            self.lines[self.row] = " " * end + text[end:], (BLANK,) * end + looks[end:]
        else:
            self.lines[self.row] = EMPTY if part else (text[: self.column], looks[: self.column])
        if whole_screen and part:
            self.lines[self.top : self.row] = [EMPTY] * (self.row - self.top)
        elif whole_screen:
            del self.lines[self.row + 1 :]

    def changes(self) -> tuple[int, list[Run]]:
        """How many of its last lines the page is to remove, and what it is to add then."""
        shown, lines = self.shown, self.lines[:]
        while len(lines) > self.row + 1 and not lines[-1][0]:
            lines.pop()
        row, last = 0, min(len(shown), len(lines)) - 1
        while row < last and shown[row] == lines[row]:
            row += 1
        (text, looks), kept = lines[row], len(shown[row][0])
        if row == len(shown) - 1 and (text[:kept], looks[:kept]) == shown[row]:
            removed, added = 0, runs_of([(text[kept:], looks[kept:]), *lines[row + 1 :]])
        else:
            removed, added = len(shown) - row, runs_of(lines[row:])
        top = min(self.top, self.row)
        del self.lines[:top]
        self.shown, self.row, self.redrawing = lines[top:], self.row - top, False
        self.saved = self.saved and (self.saved[0] - top, self.saved[1])
        return removed, added


def runs_of(lines: list[Line]) -> list[Run]:
    """A newline has the look of the text before it."""
    characters = "\n".join(text for text, _ in lines)
    every: list[Look] = []
    for _, looks in lines:
        every += looks
        every.append(every[-1] if every else BLANK)
    runs, start = [], 0
    for look, group in groupby(every[:-1]):
        end = start + len(list(group))
        runs.append((look, characters[start:end]))
        start = end
    return runs
