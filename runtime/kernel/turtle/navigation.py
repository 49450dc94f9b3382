"""A turtle's methods for moving and turning.

No method here or in a subclass calls a public one, since programs subclass Turtle and reuse such names.
"""

from __future__ import annotations

import math
from typing import Any

from .arguments import number, point
from .body import Body
from .vector import Point, Vec2D


class Navigator:
    _body: Body
    #: In the turtle's unit of angle.
    _full_circle: float = 360.0

    def _degrees(self, angle: float) -> float:
        return number(angle, "angle") * (360 / self._full_circle)

    @property
    def _is_logo(self) -> bool:
        return self._body.screen._mode == "logo"

    def _bearing(self, direction: Point) -> float:
        """The heading that points that way."""
        anticlockwise = round(math.degrees(math.atan2(direction[1], direction[0])), 10) % 360
        angle = anticlockwise / (360 / self._full_circle)
        return (self._full_circle / 4 - angle if self._is_logo else angle) % self._full_circle

    def _go(self, end: Vec2D) -> None:
        self._body.begin()
        self._body.move(end)

    def _turn(self, angle: float) -> None:
        degrees = self._degrees(angle)
        self._body.begin()
        self._body.turn(degrees)

    def _face(self, heading: float) -> None:
        change = number(heading, "angle") - self._bearing(self._body.direction)
        half = self._full_circle / 2
        self._turn(((-change if self._is_logo else change) + half) % self._full_circle - half)

    def _ahead(self, distance: float) -> Vec2D:
        (x, y), (across, up) = self._body.position, self._body.direction
        return Vec2D(x + across * distance, y + up * distance)

    def _offset(self, x: Any, y: Any) -> Vec2D:
        return (x._body.position if isinstance(x, Navigator) else point(x, y)) - self._body.position

    def forward(self, distance: float) -> None:
        """Move ahead by this distance."""
        self._go(self._ahead(number(distance, "distance")))

    def back(self, distance: float) -> None:
        """Move backwards by this distance, without turning."""
        self._go(self._ahead(-number(distance, "distance")))

    def left(self, angle: float) -> None:
        """Turn anticlockwise by this angle."""
        self._turn(angle)

    def right(self, angle: float) -> None:
        """Turn clockwise by this angle."""
        self._turn(-number(angle, "angle"))

    def goto(self, x: Any, y: float | None = None) -> None:
        """Move straight to a position, without turning."""
        self._go(point(x, y))

    def setx(self, x: float) -> None:
        """Move across to this x coordinate."""
        self._go(point((x, self._body.position[1])))

    def sety(self, y: float) -> None:
        """Move up or down to this y coordinate."""
        self._go(point((self._body.position[0], y)))

    def teleport(self, x: float | None = None, y: float | None = None, *, fill_gap: bool = False) -> None:
        """Jump to a position and draw nothing. Unless `fill_gap`, a fill ends here and starts again there."""
        body = self._body
        end = point(body.position[0] if x is None else x, body.position[1] if y is None else y)
        body.begin()
        refills = body.filling and not fill_gap
        if refills:
            body.end_fill()
        body.move(end, draws=False)
        if refills:
            body.begin_fill()

    def setheading(self, to_angle: float) -> None:
        """Turn to face this way: 0 is east and 90 is north."""
        self._face(to_angle)

    def home(self) -> None:
        """Move to (0, 0), and face the way that a new turtle does."""
        self._go(Vec2D(0, 0))
        self._face(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """Draw a circle whose centre is `radius` to the left, or `extent` of it, with `steps` sides."""
        body, radius = self._body, number(radius, "radius")
        sweep = 360 if extent is None else self._degrees(extent)
        if steps is None:
            # As many sides as the standard module draws, so that the turtle passes the same points.
            steps = 1 + int(min(11 + abs(radius) / 6, 59) * (abs(sweep) / 360))
        bend = sweep / steps if radius >= 0 else -sweep / steps
        side = 2 * radius * math.sin(math.radians(bend / 2))
        sides = range(steps)
        body.begin()
        body.turn(bend / 2, at_once=True)
        for _ in sides:
            body.move(self._ahead(side))
            body.turn(bend, at_once=True)
        body.turn(-bend / 2)

    def position(self) -> Vec2D:
        """Where the turtle is, as (x, y)."""
        return self._body.position

    def xcor(self) -> float:
        """The turtle's x coordinate."""
        return self._body.position[0]

    def ycor(self) -> float:
        """The turtle's y coordinate."""
        return self._body.position[1]

    def heading(self) -> float:
        """The angle that the turtle faces."""
        return self._bearing(self._body.direction)

    def towards(self, x: Any, y: float | None = None) -> float:
        """The heading that points at a position or at another turtle."""
        return self._bearing(self._offset(x, y))

    def distance(self, x: Any, y: float | None = None) -> float:
        """How far it is to a position or to another turtle."""
        return abs(self._offset(x, y))

    def degrees(self, fullcircle: float = 360.0) -> None:
        """Measure angles in degrees, or in units of which `fullcircle` make a whole turn."""
        self._full_circle = number(fullcircle, "full circle")

    def radians(self) -> None:
        """Measure angles in radians."""
        self._full_circle = math.tau

    fd = forward
    bk = backward = back
    lt = left
    rt = right
    setpos = setposition = goto
    seth = setheading
    pos = position
