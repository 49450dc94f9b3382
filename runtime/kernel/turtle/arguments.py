"""Checks arguments at the call, since a bad one would otherwise fail later, when a frame is sent."""

from math import isfinite
from typing import Any

from .vector import Vec2D


def number(value: Any, meaning: str) -> float:
    """An int stays one, so that `xcor()` prints as it does on a laptop."""
    if type(value) is int:
        return value
    if not hasattr(value, "__float__"):
        advice = " Turn text into a number with int() or float()." if isinstance(value, str) else ""
        raise TypeError(f"the {meaning} must be a number, not {value!r:.40}.{advice}")
    if not isfinite(value):
        raise ValueError(f"the {meaning} must be a finite number, not {value}")
    return float(value)


def point(x: Any, y: Any = None) -> Vec2D:
    """From two numbers, or from a pair."""
    if y is None:
        try:
            x, y = x
        except (TypeError, ValueError):
            raise TypeError(f"a position is two numbers, x and y, not {x!r:.40}") from None
    return Vec2D(number(x, "x coordinate"), number(y, "y coordinate"))
