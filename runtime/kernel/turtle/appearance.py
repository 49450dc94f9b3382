"""A turtle's methods for its pen and its shape."""

from __future__ import annotations

import math
from typing import Any

from .arguments import number
from .body import Pen
from .colors import Paint, paint_from
from .errors import TurtleGraphicsError, suggestion
from .navigation import Navigator
from .vector import Point

SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}


def speed_from(speed: Any) -> int:
    if isinstance(speed, str):
        if speed not in SPEEDS:
            raise TurtleGraphicsError(f"A speed is a number from 0 to 10, or one of {', '.join(SPEEDS)}.")
        return SPEEDS[speed]
    return round(speed) if 0.5 < number(speed, "speed") < 10.5 else 0


class Appearance(Navigator):
    def _paint(self, *color: Any) -> Paint:
        self._body.screen._settle()
        return paint_from(color, self._body.screen._colormode)

    def _reported(self, paint: Paint) -> Any:
        return paint.reported(self._body.screen._colormode)

    def _change(self, name: str, value: object) -> None:
        """Setting what is already so leaves nothing to undo."""
        if getattr(self._body.pen, name) != value:
            self._body.set_pen(**{name: value})

    def pendown(self) -> None:
        """Draw when moving."""
        self._change("pendown", True)

    def penup(self) -> None:
        """Move without drawing."""
        self._change("pendown", False)

    def isdown(self) -> bool:
        """Whether the turtle draws when it moves."""
        return self._body.pen.pendown

    def pensize(self, width: float | None = None) -> float | None:
        """Set the width of lines, or give it."""
        if width is None:
            return self._body.pen.pensize
        self._body.set_pen(pensize=number(width, "width"))
        return None

    def speed(self, speed: float | str | None = None) -> int | None:
        """Set the speed, from 1 (slow) to 10 (fast) or 0 (fastest), or give it."""
        if speed is None:
            return self._body.pen.speed
        self._body.set_pen(speed=speed_from(speed))
        return None

    def pencolor(self, *args: Any) -> Any:
        """Set the colour of lines, by name or as red, green and blue, or give it."""
        if not args:
            return self._reported(self._body.pen.pencolor)
        self._change("pencolor", self._paint(*args))
        return None

    def fillcolor(self, *args: Any) -> Any:
        """Set the colour of fills, by name or as red, green and blue, or give it."""
        if not args:
            return self._reported(self._body.pen.fillcolor)
        self._change("fillcolor", self._paint(*args))
        return None

    def color(self, *args: Any) -> Any:
        """Set one colour for lines and fills, or one for each, or give both."""
        if not args:
            return self._reported(self._body.pen.pencolor), self._reported(self._body.pen.fillcolor)
        line, fill = map(self._paint, args) if len(args) == 2 else [self._paint(*args)] * 2
        self._body.set_pen(pencolor=line, fillcolor=fill)
        return None

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> dict[str, Any] | None:
        """Set many of the pen's settings at once, or give them all."""
        now = self._body.pen
        if not (changes := (pen or {}) | pendict):
            return now._asdict() | {"pencolor": now.pencolor.given, "fillcolor": now.fillcolor.given}
        for name, value in changes.items():
            if name not in Pen._fields:
                raise TurtleGraphicsError(f"A pen has no {name!r}.{suggestion(name, list(Pen._fields))}")
            if name.endswith("color"):
                kept = getattr(now, name)
                changes[name] = kept if value == kept.given else self._paint(value)
            elif name == "stretchfactor":
                pair = value if isinstance(value, tuple | list) else (value, value)
                changes[name] = (number(pair[0], name), number(pair[1], name))
            elif name == "speed":
                changes[name] = speed_from(value)
            elif name in ("pensize", "shearfactor", "outline", "tilt"):
                changes[name] = number(value, name)
        self._body.set_pen(**changes)
        return None

    def showturtle(self) -> None:
        """Make the turtle visible."""
        self._body.set_pen(shown=True)

    def hideturtle(self) -> None:
        """Make the turtle invisible. It still draws."""
        self._body.set_pen(shown=False)

    def isvisible(self) -> bool:
        """Whether the turtle is shown."""
        return self._body.pen.shown

    def _known_shape(self, name: str) -> str:
        if name not in (shapes := self._body.screen._shapes):
            raise TurtleGraphicsError(f"There is no shape named {name}.{suggestion(str(name), list(shapes))}")
        return name

    def shape(self, name: str | None = None) -> str | None:
        """Choose "arrow", "turtle", "circle", "square", "triangle", "classic" or a registered shape."""
        body = self._body
        if name is None:
            return body.shape
        body.begin(undoable=False)
        body.shape = self._known_shape(name)
        body.screen._refresh()
        return None

    def resizemode(self, rmode: str | None = None) -> str | None:
        """Say what sizes the shape: "auto" (the pen's width), "user" (`shapesize`) or "noresize"."""
        if rmode is None:
            return self._body.pen.resizemode
        if rmode.lower() in ("auto", "user", "noresize"):
            self._body.set_pen(resizemode=rmode.lower())
        return None

    def shapesize(self, stretch_wid: Any = None, stretch_len: Any = None, outline: Any = None) -> Any:
        """Stretch the shape across and along its heading, and set its outline's width, or give all three."""
        pen = self._body.pen
        if stretch_wid is stretch_len is outline is None:
            return (*pen.stretchfactor, pen.outline)
        if stretch_wid == 0 or stretch_len == 0:
            raise TurtleGraphicsError("stretch_wid/stretch_len must not be zero")
        wide = number(stretch_wid or pen.stretchfactor[0], "stretch")
        long = number(stretch_len or stretch_wid or pen.stretchfactor[1], "stretch")
        width = pen.outline if outline is None else number(outline, "outline")
        self._body.set_pen(resizemode="user", stretchfactor=(wide, long), outline=width)
        return None

    def shearfactor(self, shear: float | None = None) -> float | None:
        """Slant the shape by the tangent of an angle, or give it."""
        if shear is None:
            return self._body.pen.shearfactor
        self._body.set_pen(resizemode="user", shearfactor=number(shear, "shear"))
        return None

    def _tilt(self, angle: float | None) -> float | None:
        sign = 1 if self._is_logo else -1
        if angle is None:
            return sign * math.degrees(self._body.pen.tilt) / self._degrees(1) % self._full_circle
        self._body.set_pen(resizemode="user", tilt=math.radians(sign * self._degrees(angle)) % math.tau)
        return None

    def tiltangle(self, angle: float | None = None) -> float | None:
        """Set the angle between the shape and the heading, or give it."""
        return self._tilt(angle)

    def tilt(self, angle: float) -> None:
        """Turn the shape, but not the heading."""
        self._tilt(number(angle, "angle") + (self._tilt(None) or 0))

    def shapetransform(self, t11: Any = None, t12: Any = None, t21: Any = None, t22: Any = None) -> Any:
        """Set the matrix that transforms the shape, or give it."""
        given, matrix = (t11, t12, t21, t22), self._body.pen.matrix
        if given == (None,) * 4:
            return matrix
        a, b, c, d = (
            old if new is None else number(new, "entry") for new, old in zip(given, matrix, strict=True)
        )
        if a * d == b * c:
            raise TurtleGraphicsError("Bad shape transform matrix: must not be singular")
        wide = math.hypot(a, c)
        long = (a * d - b * c) / wide
        shear, tilt = (a * b + c * d) / wide / long, math.atan2(-c, a) % math.tau
        self._body.set_pen(resizemode="user", stretchfactor=(wide, long), shearfactor=shear, tilt=tilt)
        return None

    def get_shapepoly(self) -> tuple[Point, ...] | None:
        """The points of the shape as it is now stretched, if it is a polygon."""
        stamp = self._body.stamp()
        stamp.direction = (0, 1)
        return tuple(stamp.outlines((1, 1))[0]) if stamp.shape._type == "polygon" else None

    pd = down = pendown
    pu = up = penup
    width = pensize
    st = showturtle
    ht = hideturtle
    turtlesize = shapesize
    settiltangle = tiltangle
