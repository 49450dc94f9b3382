"""What a check sees as `learner.drawing`. docs/reference/turtle.md describes it."""

from __future__ import annotations

from itertools import pairwise
from math import atan2, degrees, dist
from typing import NamedTuple

from . import items
from .colors import Paint, named
from .errors import TurtleGraphicsError
from .screen import Screen
from .vector import Point


class Color(str):
    """`#rrggbb`, which also equals any name for it."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        try:
            return isinstance(other, str) and str(self) == str(color_of(named(str(other))))
        except TurtleGraphicsError:
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other


class Line(NamedTuple):
    start: Point
    end: Point
    length: float
    heading: float
    color: Color
    width: float


class Fill(NamedTuple):
    points: list[Point]
    color: Color


class Dot(NamedTuple):
    position: Point
    size: float
    color: Color


class Text(NamedTuple):
    text: str
    position: Point
    color: Color


class Stamp(NamedTuple):
    shape: str
    position: Point
    heading: float
    color: Color


class Drawing(NamedTuple):
    lines: list[Line]
    fills: list[Fill]
    dots: list[Dot]
    texts: list[Text]
    stamps: list[Stamp]


def current_drawing() -> Drawing:
    screen = Screen()
    screen._settle()
    drawing = Drawing([], [], [], [], [])
    for item in screen._scene.items.values():
        color = color_of(item.paint)
        match item:
            case items.Line() if color:
                for start, end in pairwise(item.points):
                    add_line(drawing.lines, start, end, color, item.width)
            case items.Fill() if item.points and color:
                drawing.fills.append(Fill(list(map(rounded, item.points)), color))
            case items.Dot():
                drawing.dots.append(Dot(rounded(item.position), item.size, color))
            case items.Text():
                drawing.texts.append(Text(item.text, rounded(item.position), color))
            case items.Stamp():
                heading = heading_of((0, 0), item.direction)
                drawing.stamps.append(Stamp(item.name, rounded(item.position), heading, color))
    drawing.lines[:] = [
        line._replace(start=rounded(line.start), end=rounded(line.end)) for line in drawing.lines
    ]
    return drawing


def add_line(lines: list[Line], start: Point, end: Point, color: Color, width: float) -> None:
    if rounded(start) == rounded(end):
        return
    heading = heading_of(start, end)
    if lines and (lines[-1].end, *lines[-1][3:]) == (start, heading, color, width):
        start = lines.pop().start
    lines.append(Line(start, end, round(dist(start, end), 6), heading, color, width))


def heading_of(start: Point, end: Point) -> float:
    return round(degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360, 6) % 360


def rounded(point: Point) -> Point:
    """Adding 0 turns -0.0 into 0.0."""
    return round(point[0], 6) + 0, round(point[1], 6) + 0


def color_of(paint: Paint) -> Color:
    return Color(named(paint.given).css if paint.given else "")
