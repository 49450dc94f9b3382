"""The module's two exceptions."""


class TurtleGraphicsError(Exception):
    """A turtle or the screen was asked for something that it cannot do."""

    __module__ = "turtle"


class Terminator(Exception):
    """The window has been closed. If nothing catches this, the cell just ends."""

    __module__ = "turtle"


def suggestion(wrong: str, names: list[str]) -> str:
    """A sentence to end a message with, or nothing."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in names}
    close = get_close_matches(wrong.lower(), spellings, 1)
    return f" Did you mean {spellings[close[0]]!r}?" if close else ""
