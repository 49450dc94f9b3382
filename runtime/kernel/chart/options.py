"""Readers for the options that several kinds of series share."""

from typing import Any

from .values import between, ends, flag, label, one_of, quoted

COLORS = ("blue", "orange", "green", "pink", "gold", "sky", "purple", "red", "gray", "black")

scale_type = one_of(("linear", "log"), {"logarithmic": "log"})

STROKE = {
    "dash": one_of(("solid", "dashed", "dotted", "dashdot"), {"-": "solid", "--": "dashed", ":": "dotted"}),
    "width": between(0, 40),
}
SIZE = {"size": between(0.1, 100)}
MARKER = {
    "shape": one_of(("circle", "square", "triangle", "diamond", "cross", "star"), {"o": "circle"}),
    **SIZE,
}
REVEAL = {"reveal": flag}
COLOR_SCALE = {"zLabel": label, "zScale": scale_type, "zRange": ends}


def color(value: Any, where: str) -> str:
    if isinstance(value, str) and value.startswith("#"):
        digits = value[1:].lower()
        if len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
            raise ValueError(f"{where} cannot be {quoted(value)}. Write six hex digits, such as '#1f77b4'.")
        return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))
    return "gray" if isinstance(value, str) and value == "grey" else str(one_of(COLORS)(value, where))
