"""What turtles look like. A shape's points have the turtle at the origin, facing up the y axis."""

from __future__ import annotations

from binascii import b2a_base64
from math import cos, sin, tau
from pathlib import Path
from struct import unpack_from
from typing import Any, NamedTuple

from .arguments import point
from .colors import Paint, paint_from
from .errors import TurtleGraphicsError
from .vector import Point


class Image(NamedTuple):
    address: str
    width: int
    height: int


def read_image(path: str) -> Image:
    content = Path(path).read_bytes()
    if content.startswith(b"GIF8") and len(content) > 10:
        kind, size = "gif", unpack_from("<HH", content, 6)
    elif content.startswith(b"\x89PNG") and len(content) > 24:
        kind, size = "png", unpack_from(">II", content, 16)
    else:
        raise TurtleGraphicsError(f"{path} is not a GIF or PNG picture, whatever its name says.")
    return Image(f"data:image/{kind};base64,{b2a_base64(content, newline=False).decode()}", *size)


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    #: None for the turtle's own colour.
    fill: Paint | None = None
    outline: Paint | None = None


class Shape:
    """A "polygon" from points, an "image" from a file, or a "compound" that `addcomponent` builds up."""

    __module__ = "turtle"

    def __init__(self, type_: str, data: Any = None) -> None:
        if type_ not in ("polygon", "image", "compound"):
            raise TurtleGraphicsError(f"There is no shape type {type_}")
        self._type = type_
        self._image = read_image(data) if type_ == "image" else None
        self._polygons = [Polygon(tuple(map(point, data)))] if type_ == "polygon" else []

    def addcomponent(self, poly: Any, fill: Any, outline: Any = None) -> None:
        """Add a polygon, with its own colours, to a compound shape."""
        if self._type != "compound":
            raise TurtleGraphicsError(f"Cannot add component to {self._type} Shape")
        paints = (paint_from((color,), 1.0) for color in (fill, fill if outline is None else outline))
        self._polygons.append(Polygon(tuple(map(point, poly)), *paints))


def symmetrical(*right_side: Point) -> Shape:
    return Shape("polygon", [*right_side, *((-x, y) for x, y in reversed(right_side) if x)])


def standard_shapes() -> dict[str, Shape]:
    head, tail = [(0, 16), (2.5, 14.5), (3, 12), (2, 9)], [(1.5, -7), (0, -10)]
    front_leg, back_leg = [(4, 8), (8, 10), (10, 7), (6.5, 4.5)], [(6, -2), (9, -6), (6.5, -8), (4, -5.5)]
    ring = [(10 * cos(tau * step / 24), 10 * sin(tau * step / 24)) for step in range(24)]
    return {
        "arrow": symmetrical((0, 10), (10, 0)),
        "blank": Shape("compound"),
        "circle": Shape("polygon", ring),
        "classic": symmetrical((0, 0), (5, -9), (0, -7)),
        "square": symmetrical((10, 10), (10, -10)),
        "triangle": symmetrical((0, 11.55), (10, -5.77)),
        "turtle": symmetrical(*head, *front_leg, (7, 1), *back_leg, *tail),
    }
