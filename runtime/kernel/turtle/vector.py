"""Points and directions."""

from __future__ import annotations

from math import cos, hypot, radians, sin
from typing import Any

Point = tuple[float, float]


class Vec2D(tuple[float, float]):
    """A pair of numbers that can be added, subtracted, scaled and rotated. `a * b` is the dot product."""

    __module__ = "turtle"
    __slots__ = ()

    def __new__(cls, x: float, y: float) -> Vec2D:
        return tuple.__new__(cls, (x, y))

    def __getnewargs__(self) -> Point:
        return self[0], self[1]

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def __add__(self, other: Point) -> Vec2D:  # type: ignore[override]
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Point) -> Vec2D:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __neg__(self) -> Vec2D:
        return self * -1  # type: ignore[no-any-return]

    def __mul__(self, factor: Any) -> Any:
        x, y = self
        return x * factor[0] + y * factor[1] if isinstance(factor, Vec2D) else Vec2D(x * factor, y * factor)

    __rmul__ = __mul__

    def __abs__(self) -> float:
        return hypot(*self)

    def rotate(self, angle: float) -> Vec2D:
        """The vector turned anticlockwise by so many degrees."""
        turned = complex(*self) * complex(cos(radians(angle)), sin(radians(angle)))
        return Vec2D(turned.real, turned.imag)
