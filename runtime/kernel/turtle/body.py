"""One turtle's state, and what each of its actions does to the scene. Angles here are in degrees."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from math import cos, hypot, sin
from typing import NamedTuple

from .colors import INK, Paint
from .items import Fill, Item, Line, Matrix, Stamp
from .pacing import FRAME_SECONDS, travel_delays, turn_delays
from .scene import MOST_POINTS, too_large
from .screen import TurtleScreen
from .vector import Point, Vec2D

#: A line is sent whole each time that it grows, so a long one is made of several.
LINE_POINTS = 250
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0)


class Pen(NamedTuple):
    """The fields have the names that `pen()` gives them."""

    shown: bool = True
    pendown: bool = True
    pencolor: Paint = INK
    fillcolor: Paint = INK
    pensize: float = 1
    speed: int = 3
    resizemode: str = "noresize"
    stretchfactor: Point = (1.0, 1.0)
    shearfactor: float = 0.0
    outline: float = 1
    #: In radians, clockwise.
    tilt: float = 0.0

    @property
    def matrix(self) -> Matrix:
        """Stretch, then shear, then tilt."""
        (wide, long), shear, s, c = self.stretchfactor, self.shearfactor, sin(self.tilt), cos(self.tilt)
        return wide * c, long * (shear * c + s), -wide * s, long * (c - shear * s)


class Filling(NamedTuple):
    number: int
    path: list[Point]


class Moment(NamedTuple):
    """All that `undo` needs to go back to it."""

    position: Vec2D
    direction: Vec2D
    pen: Pen
    next_number: int
    line: int
    line_length: int
    filling: Filling | None
    path_length: int


class Body:
    def __init__(self, screen: TurtleScreen, owner: object, shape: str, undo_size: int | None) -> None:
        self.screen = screen
        self.scene = screen._scene
        self.owner = owner
        self.shape = shape
        self.number = 0
        self.pen = Pen()
        self.position = Vec2D(0.0, 0.0)
        self.direction = Vec2D(1.0, 0.0)
        self.history: deque[Moment] = deque(maxlen=undo_size or 0)
        #: What `begin_poly` has recorded, and whether it still does.
        self.polygon: list[Vec2D] | None = None
        self.is_recording = False
        self.forget_drawing()

    def forget_drawing(self) -> None:
        #: The numbers of its items, oldest first.
        self.items: dict[int, None] = {}
        #: The number of the line that the next move continues, or 0.
        self.line = 0
        self.filling: Filling | None = None
        self.history.clear()

    def begin(self, *, undoable: bool = True) -> None:
        """Comes before each action. A turtle that was cleared off the screen comes back."""
        scene = self.scene
        self.screen._open()
        if self.number not in scene.turtles:
            self.number = scene.new_number()
            scene.turtles[self.number] = self.look
            self.screen._turtles.append(self.owner)
            self.forget_drawing()
        scene.moved.add(self.number)
        if undoable:
            line, filling = self.line, self.filling
            lengths = len(self.points_of(line)) if line else 0, len(filling.path) if filling else 0
            self.history.append(
                Moment(
                    self.position,
                    self.direction,
                    self.pen,
                    scene.next_number,
                    line,
                    lengths[0],
                    filling,
                    lengths[1],
                )
            )

    def points_of(self, number: int) -> list[Point]:
        item = self.scene.items[number]
        assert isinstance(item, Line | Fill)
        return item.points

    def look(self) -> Stamp | None:
        return self.stamp() if self.pen.shown else None

    def stamp(self) -> Stamp:
        pen = self.pen
        matrix, width = IDENTITY, 1.0
        if pen.resizemode == "user":
            matrix, width = pen.matrix, pen.outline
        elif pen.resizemode == "auto":
            zoom = max(1, pen.pensize / 5)
            matrix, width = (zoom, 0, 0, zoom), pen.pensize
        shape = self.screen._shapes[self.shape]
        return Stamp(
            self.position, pen.fillcolor, pen.pencolor, width, self.direction, self.shape, shape, matrix
        )

    def add(self, item: Item) -> int:
        """What the turtle draws next lies over it."""
        number = self.scene.add(item)
        self.items[number] = None
        self.line = 0
        return number

    def remove(self, number: int) -> None:
        self.items.pop(number, None)
        self.scene.remove(number)

    def set_pen(self, **changes: object) -> None:
        self.begin()
        before, self.pen = self.pen, self.pen._replace(**changes)  # type: ignore[arg-type]
        pen = self.pen
        if (before.pendown, before.pencolor, before.pensize) != (pen.pendown, pen.pencolor, pen.pensize):
            self.line = 0
        if pen.shown:
            self.scene.note_paint(pen.fillcolor)
        self.screen._refresh()

    def move(self, end: Vec2D, *, draws: bool = True) -> None:
        scene, pen, start = self.scene, self.pen, self.position
        points = self.extend_line(end) if draws and pen.pendown else None
        if not points:
            self.line = 0
        if draws and self.filling:
            if len(self.filling.path) >= MOST_POINTS:
                raise too_large(f"{MOST_POINTS:,} points")
            self.filling.path.append(end)
        if self.is_recording and self.polygon is not None:
            self.polygon.append(end)
        if points or pen.shown or self.filling:
            scene.include(end, pen.pensize / 2)

        def place(share: float) -> None:
            self.position = end if share == 1 else start + (end - start) * share
            if points:
                points[-1] = self.position
                scene.changed.add(self.line)

        pixels = hypot((end[0] - start[0]) * scene.scale[0], (end[1] - start[1]) * scene.scale[1])
        self.animate(place, travel_delays(min(pixels, 2000), pen.speed) if draws else 0)

    def extend_line(self, end: Point) -> list[Point]:
        if self.line and len(points := self.points_of(self.line)) < LINE_POINTS:
            self.scene.count_points(1)
            points.append(end)
            return points
        line = Line([self.position, end], self.pen.pencolor, self.pen.pensize)
        self.scene.include(self.position, self.pen.pensize / 2)
        self.line = self.add(line)
        return line.points

    def turn(self, degrees: float, *, at_once: bool = False) -> None:
        start = self.direction

        def place(share: float) -> None:
            self.direction = start.rotate(degrees * share)

        if at_once:
            place(1)
        else:
            self.animate(place, turn_delays(min(abs(degrees), 1440), self.pen.speed))

    def animate(self, place: Callable[[float], None], delays: float) -> None:
        """`place` puts the turtle a share of the way. Any move takes one delay, besides `delays`."""
        screen = self.screen
        window = screen._open()
        seconds = None
        if screen._tracer == 1 and window.watched:
            seconds = window.duration((1 + delays) * screen._delay / 1000, self.pen.speed)
            for share in window.glide(seconds):
                window.is_ready = False
                place(share)
                self.scene.moved.add(self.number)
            window.is_ready = False
            seconds %= FRAME_SECONDS
        place(1)
        self.scene.moved.add(self.number)
        screen._refresh(1, self.pen.speed, seconds)

    def begin_fill(self) -> None:
        number = self.filling.number if self.filling else self.add(Fill([], INK))
        self.filling, self.line = Filling(number, [self.position]), 0

    def end_fill(self) -> None:
        if self.filling and len(self.filling.path) > 2:
            self.scene.replace(self.filling.number, Fill(self.filling.path[:], self.pen.fillcolor))
        self.filling = None

    def clear(self) -> None:
        for number in self.items:
            self.scene.remove(number)
        self.forget_drawing()

    def undo(self) -> None:
        moment = self.history.pop()
        while self.items and (last := next(reversed(self.items))) >= moment.next_number:
            self.remove(last)
        self.position, self.direction, self.pen = moment[:3]
        self.line, self.filling = moment.line, moment.filling
        if self.line:
            points = self.points_of(self.line)[: moment.line_length]
            self.scene.replace(self.line, Line(points, self.pen.pencolor, self.pen.pensize))
        if self.filling:
            del self.filling.path[moment.path_length :]
            self.scene.replace(self.filling.number, Fill([], INK))
