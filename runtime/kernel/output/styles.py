"""The colours and effects that a terminal's SGR codes, `ESC [ ... m`, give to text."""

from __future__ import annotations

from typing import NamedTuple

# The sixteen named colours. output.css makes any colour lighter or darker as far as the page needs.
NAMED = """000000 cd3131 0dbc79 e5c510 2472c8 bc3fbc 11a8cd e5e5e5
    767676 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff""".split()  # noqa: SIM905
#: Each effect's code, and the code that ends it.
EFFECTS = {
    "bold": (1, 22),
    "dim": (2, 22),
    "italic": (3, 23),
    "underline": (4, 24),
    "inverse": (7, 27),
    "hidden": (8, 28),
    "strike": (9, 29),
}
TARGETS = {3: "color", 9: "color", 4: "background", 10: "background", 5: "underline"}


class Style(NamedTuple):
    color: str = ""
    background: str = ""
    #: Names of EFFECTS, with spaces between.
    effects: str = ""

    def after(self, parameters: str) -> Style:
        style = self
        # `38:2::r:g:b` is the standard's way to write `38;2;r;g;b`.
        codes = iter(parameters.replace("::", ":").split(";"))
        for written in codes:
            first, *own = written.split(":")
            code = number(first)
            target, digit = TARGETS.get(code // 10), code % 10
            if code == 0:
                style = PLAIN
            elif target is None:
                now = style.effects.split()
                kept = (
                    name for name, (on, off) in EFFECTS.items() if code == on or (name in now and code != off)
                )
                style = style._replace(effects=" ".join(kept))
            else:
                rest = map(number, own or codes)
                if digit != 8:
                    colour = "" if digit == 9 else indexed(digit + 8 * (code >= 90))
                elif next(rest, 0) == 5:
                    colour = indexed(next(rest, 0) % 256)
                else:
                    colour = "#" + bytes(next(rest, 0) % 256 for _ in "rgb").hex()
                style = style if target == "underline" else style._replace(**{target: colour})
        return style

    def to_json(self) -> dict[str, str]:
        return {name: value for name, value in zip(self._fields, self, strict=True) if value}


PLAIN = Style()


def indexed(index: int) -> str:
    """One of xterm's 256 colours: the named ones, a cube of six levels a side, then greys."""
    if index < 16:
        return f"#{NAMED[index]}"
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = ((index - 16) // step % 6 for step in (36, 6, 1))
    return "#" + bytes(level and 55 + 40 * level for level in levels).hex()


def number(digits: str) -> int:
    return int(digits[:9]) if digits.isdecimal() else 0
