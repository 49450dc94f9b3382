"""Reads the ways in which a program can give a colour."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from .color_names import named_colors
from .errors import TurtleGraphicsError, suggestion

NAMED = named_colors()
HEXADECIMAL = re.compile("#(?:[0-9a-f]{3}){1,4}")


class Paint(NamedTuple):
    #: A name as the program wrote it, or `#rrggbb`.
    given: str
    #: What the page draws with.
    css: str

    def reported(self, mode: float) -> str | tuple[float, ...]:
        """As `pencolor()` gives it back."""
        if not self.given.startswith("#"):
            return self.given
        return tuple(part * mode / 255 for part in bytes.fromhex(self.css[1:]))

    @property
    def is_chosen(self) -> bool:
        return self.css.startswith("#")


#: The colour of a turtle that was given none. On a dark page it is light.
INK = Paint("black", "currentColor")
CLEAR = Paint("", "none")


def paint_from(arguments: tuple[Any, ...], mode: float) -> Paint:
    """`arguments` are a name, three numbers from 0 to `mode`, or one sequence of the three."""
    color = arguments[0] if len(arguments) == 1 else arguments
    if isinstance(color, str):
        return named(color)
    try:
        red, green, blue = (round(part * 255 / mode) for part in color)
    except (TypeError, ValueError):
        raise TurtleGraphicsError(
            f"bad color arguments: {color!r}. Give a name such as 'red', or three numbers."
        ) from None
    if not 0 <= min(red, green, blue) <= max(red, green, blue) <= 255:
        advice = " For numbers up to 255, call colormode(255) first." if mode == 1 else ""
        raise TurtleGraphicsError(f"bad color sequence: {color!r}. Each number is from 0 to {mode}.{advice}")
    code = f"#{red:02x}{green:02x}{blue:02x}"
    return Paint(code, code)


@lru_cache(maxsize=1000)
def named(name: str) -> Paint:
    key = name.lower()
    if not key:
        return CLEAR
    if HEXADECIMAL.fullmatch(key):
        width = len(key) // 3
        return Paint(name, "#" + "".join((key[at : at + width] * 2)[:2] for at in range(1, len(key), width)))
    if value := NAMED.get(key.replace(" ", "")):
        return Paint(name, f"#{value}")
    raise TurtleGraphicsError(f"bad color string: {name}.{suggestion(name, list(NAMED))}")


@lru_cache(maxsize=1000)
def suits_dark_page(paint: Paint) -> bool:
    """False for a colour too dark to be seen there, and for white, which programs rub out with."""
    if not paint.is_chosen:
        return True
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(paint.css[1:]))
    return bool(0.12 < 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.99)
