"""Finds the first difference between the learner's drawing and a model's, for `expect_drawing`."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise, product
from math import dist
from textwrap import dedent
from typing import TYPE_CHECKING, NamedTuple

from .colors import INK, Paint, named
from .errors import Terminator
from .items import Dot, Fill, Line, Stamp, Text
from .scene import Scene
from .screen import Screen, TurtleScreen
from .vector import Point

if TYPE_CHECKING:
    from ..protocol import Phrase

#: In pixels. Pieces are looked up by the squares of this size that they pass through.
SQUARE = 16


class Piece(NamedTuple):
    """A straight stretch of a line or of a fill's edge, or the place of anything else. It is in pixels."""

    #: The call that draws it, or nothing for a line.
    call: str
    start: complex
    end: complex
    paint: Paint
    width: float = 1

    def points(self, spacing: float) -> Iterator[complex]:
        count = int(abs(self.end - self.start) / spacing) + 1
        return (self.start + (self.end - self.start) * step / count for step in range(count + 1))

    def distance(self, point: complex) -> float:
        along = self.end - self.start
        share = min(1, max(0, ((point - self.start) / along).real)) if along else 0
        return abs(self.start + along * share - point)


def pieces(scene: Scene) -> Iterator[Piece]:
    def at(point: Point) -> complex:
        return complex(round(point[0] * scene.scale[0], 4), round(point[1] * scene.scale[1], 4))

    for item in scene.items.values():
        match item:
            case Line() | Fill() if item.paint.given:
                is_line = isinstance(item, Line)
                call, width = ("", item.width) if isinstance(item, Line) else ("end_fill()", 1)
                edges = pairwise(item.points if is_line else item.points + item.points[:1])
                yield from (
                    Piece(call, at(a), at(b), item.paint, width) for a, b in edges if dist(a, b) > 1e-9
                )
            case Dot():
                yield Piece(f"dot({item.size:g})", at(item.position), at(item.position), item.paint)
            case Text():
                yield Piece(f"write({item.text!r})", at(item.position), at(item.position), item.paint)
            case Stamp():
                yield Piece("stamp()", at(item.position), at(item.position), item.paint)


class Figure:
    def __init__(self, scene: Scene, tolerance: float) -> None:
        self.pieces = dict.fromkeys(pieces(scene))
        self.scale = scene.scale
        self.tolerance = tolerance
        self.side = SQUARE + 2 * tolerance

    def square(self, point: complex) -> Point:
        return point.real // self.side, point.imag // self.side

    @cached_property
    def grid(self) -> dict[Point, list[Piece]]:
        grid = defaultdict(list)
        for piece in self.pieces:
            for square in set(map(self.square, piece.points(SQUARE))):
                grid[square].append(piece)
        return grid

    def near(self, call: str, point: complex) -> Iterator[Piece]:
        column, row = self.square(point)
        for across, up in product((0, -1, 1), repeat=2):
            for piece in self.grid.get((column + across, row + up), ()):
                if piece.call == call and piece.distance(point) <= self.tolerance:
                    yield piece

    def points_apart_from(self, other: Figure) -> Iterator[tuple[Piece, complex]]:
        """Points along each piece that the other does not have exactly."""
        for piece in self.pieces:
            if piece not in other.pieces:
                yield from ((piece, point) for point in piece.points(max(self.tolerance, 1)))

    def written(self, point: complex) -> str:
        x, y = point.real / self.scale[0], point.imag / self.scale[1]
        return f"({round(x, 2):zg}, {round(y, 2):zg})"

    def phrase(self, fault: str, piece: Piece, point: complex) -> Phrase:
        if piece.call:
            return {"key": f"turtle.{fault}", "values": {"call": piece.call, "place": self.written(point)}}
        ends: dict[str, str | float] = {"start": self.written(piece.start), "end": self.written(piece.end)}
        return {"key": "turtle.extra_line" if fault == "extra" else "turtle.missing_line", "values": ends}


def wrong_style(model: Piece, drawn: Piece) -> dict[str, str | float] | None:
    if model.paint != INK and named(model.paint.given).css != named(drawn.paint.given).css:
        return {"expected": model.paint.given, "actual": drawn.paint.given}
    if model.width not in (1, drawn.width):
        return {"expected": f"pensize({model.width:g})", "actual": f"pensize({drawn.width:g})"}
    return None


def model_scene(source: str) -> Scene:
    learners = Screen()
    TurtleScreen._current = screen = TurtleScreen(learners._environment, shown=False)
    module = sys.modules["turtle"]
    try:
        with suppress(Terminator):
            exec(
                compile(dedent(source), "<model>", "exec"),
                {**vars(module), "turtle": module, "__name__": "__main__"},
            )
    finally:
        TurtleScreen._current = learners
    return screen._scene


def first_difference(source: str, tolerance: float) -> Phrase | None:
    Screen()._settle()
    model, drawn = Figure(model_scene(source), tolerance), Figure(Screen()._scene, tolerance)
    # This way round first: a stray line of any length is then found before it is put in a grid.
    for piece, point in drawn.points_apart_from(model):
        if not any(model.near(piece.call, point)):
            return drawn.phrase("extra", piece, point)
    for piece, point in model.points_apart_from(drawn):
        faults = [wrong_style(piece, each) for each in drawn.near(piece.call, point)]
        if not faults:
            return model.phrase("missing", piece, point)
        if all(faults) and faults[0]:
            return {"key": "turtle.wrong_style", "values": faults[0] | {"place": model.written(point)}}
    return None
