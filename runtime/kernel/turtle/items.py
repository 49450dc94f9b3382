"""The things in a scene. Each holds the program's coordinates, and gives the page its *marks*.

runtime/page/turtle/frame.ts describes marks. Theirs are pixels from the origin, with y downwards.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import hypot
from typing import Any

from .colors import Paint
from .shapes import Shape
from .vector import Point

Marks = list[dict[str, Any]]
#: A linear map, row by row.
Matrix = tuple[float, float, float, float]
#: Browsers draw no path that goes much further.
FARTHEST = 1e7
PIXELS_PER_POINT = 4 / 3


def pixels(points: list[Point], scale: Point) -> list[float]:
    across, up = scale
    values = [value for x, y in points for value in (x * across, -y * up)]
    return [round(each * 100) / 100 if abs(each) < FARTHEST else beyond(each) for each in values]


def beyond(value: float) -> float:
    return FARTHEST if value > 0 else -FARTHEST


@dataclass(slots=True)
class Line:
    points: list[Point]
    paint: Paint
    width: float

    def marks(self, scale: Point) -> Marks:
        return [{"line": pixels(self.points, scale), "stroke": self.paint.css, "width": self.width}]


@dataclass(slots=True)
class Fill:
    """Has no points until `end_fill`. It is made at `begin_fill`, so that it lies under its outline."""

    points: list[Point]
    paint: Paint

    def marks(self, scale: Point) -> Marks:
        return [{"polygon": pixels(self.points, scale), "fill": self.paint.css}] if self.points else []


@dataclass(slots=True)
class Dot:
    position: Point
    paint: Paint
    size: float

    def marks(self, scale: Point) -> Marks:
        return Line([self.position] * 2, self.paint, self.size).marks(scale)


@dataclass(slots=True)
class Text:
    position: Point
    paint: Paint
    text: str
    align: str
    family: str
    #: In pixels.
    size: float
    styles: list[str]

    @property
    def extent(self) -> Point:
        """An estimate in pixels, since only the page has the font."""
        lines = self.text.split("\n")
        return 0.6 * self.size * max(map(len, lines)), 1.2 * self.size * len(lines)

    def marks(self, scale: Point) -> Marks:
        font = {"family": self.family, "size": self.size, "styles": self.styles}
        place = {"at": pixels([self.position], scale), "align": self.align}
        return [{"text": self.text, "fill": self.paint.css, **place, **font}]


@dataclass(slots=True)
class Stamp:
    """A turtle's shape at one moment. The turtles themselves are drawn as these too."""

    position: Point
    paint: Paint
    outline: Paint
    outline_width: float
    direction: Point
    name: str
    shape: Shape
    matrix: Matrix

    def outlines(self, scale: Point) -> list[list[Point]]:
        """Each polygon, in pixels from the turtle, with y upwards. World coordinates do not stretch it."""
        ahead_x, ahead_y = self.direction[0] * scale[0], self.direction[1] * scale[1]
        facing = complex(ahead_y, -ahead_x) / hypot(ahead_x, ahead_y)
        a, b, c, d = self.matrix
        turned = (
            [complex(a * x + b * y, c * x + d * y) * facing for x, y in polygon.points]
            for polygon in self.shape._polygons
        )
        return [[(each.real, each.imag) for each in points] for points in turned]

    def marks(self, scale: Point) -> Marks:
        x, y = self.position[0] * scale[0], self.position[1] * scale[1]
        if image := self.shape._image:
            corner = pixels([(x - image.width / 2, y + image.height / 2)], (1, 1))
            return [{"image": image, "box": [*corner, image.width, image.height]}]
        return [
            {
                "polygon": pixels([(x + dx, y + dy) for dx, dy in points], (1, 1)),
                "fill": (polygon.fill or self.paint).css,
                "stroke": (polygon.outline or self.outline).css,
                "width": self.outline_width,
            }
            for polygon, points in zip(self.shape._polygons, self.outlines(scale), strict=True)
        ]

    def reach(self) -> float:
        """How many pixels it extends from its position, at most."""
        if image := self.shape._image:
            return max(image.width, image.height) / 2
        return max((hypot(*each) for points in self.outlines((1, 1)) for each in points), default=0)

    def covers(self, target: Point, scale: Point) -> bool:
        """Whether a click there is on the shape's bounding box, which is widened for a finger."""
        x, y = ((target[axis] - self.position[axis]) * scale[axis] for axis in (0, 1))
        if image := self.shape._image:
            return abs(x) <= image.width / 2 and abs(y) <= image.height / 2
        points = [each for points in self.outlines(scale) for each in points]
        return bool(points) and all(
            min(-8, *values) <= value <= max(8, *values)
            for value, values in zip((x, y), zip(*points, strict=True), strict=True)
        )


Item = Line | Fill | Dot | Text | Stamp
