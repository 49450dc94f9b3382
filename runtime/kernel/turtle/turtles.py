"""The Turtle class: its life, what it draws besides lines, and its handlers."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

from ..output.truncation import printable
from .appearance import Appearance
from .arguments import number
from .body import Body, Pen
from .errors import TurtleGraphicsError
from .handlers import Handler
from .items import PIXELS_PER_POINT, Dot, Stamp, Text
from .messages import Action
from .screen import Screen, TurtleScreen
from .vector import Vec2D

#: How much of the text's width lies to the left of the turtle.
ALIGNMENTS = {"left": 0, "center": 0.5, "right": 1}
LONGEST_TEXT = 2_000


class RawTurtle(Appearance):
    """A turtle on a given screen."""

    __module__ = "turtle"

    def __init__(
        self, canvas: Any = None, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True
    ) -> None:
        if not isinstance(canvas, TurtleScreen):
            raise TurtleGraphicsError(f"bad canvas argument {canvas!r}. Give it Screen(), or use Turtle().")
        self.screen = canvas
        canvas._open().is_closed = False
        body = self._body = Body(canvas, self, "classic", undobuffersize)
        body.shape = self._known_shape(shape)
        self._reset(Pen(shown=visible))

    def _reset(self, pen: Pen | None = None) -> None:
        body = self._body
        body.begin(undoable=False)
        body.clear()
        body.pen, body.position = pen or Pen(resizemode=body.pen.resizemode), Vec2D(0.0, 0.0)
        body.direction = Vec2D(0.0, 1.0) if self._is_logo else Vec2D(1.0, 0.0)
        body.screen._refresh()

    @contextmanager
    def _acting(self, *, undoable: bool = True, delays: int = 0) -> Iterator[Body]:
        body = self._body
        body.begin(undoable=undoable)
        yield body
        body.screen._refresh(delays, body.pen.speed)

    def reset(self) -> None:
        """Remove the turtle's drawings, and make it as new."""
        self._reset()

    def clear(self) -> None:
        """Remove the turtle's drawings. It stays where it is."""
        with self._acting(undoable=False) as body:
            body.clear()

    def clone(self) -> Self:
        """A new turtle with the same position, heading and pen."""
        twin = copy(self)
        twin._body = copy(self._body)
        twin._body.owner, twin._body.number = twin, 0
        twin._body.history, twin._body.polygon = deque(maxlen=self._body.history.maxlen), None
        with twin._acting(undoable=False):
            return twin

    def begin_fill(self) -> None:
        """Start a shape that `end_fill` will fill."""
        with self._acting() as body:
            body.begin_fill()

    def end_fill(self) -> None:
        """Fill the shape drawn since `begin_fill`."""
        if self._body.filling:
            with self._acting() as body:
                body.end_fill()

    def filling(self) -> bool:
        """Whether a fill has begun and not ended."""
        return self._body.filling is not None

    @contextmanager
    def fill(self) -> Iterator[None]:
        """Fill the shape drawn inside this `with` block."""
        RawTurtle.begin_fill(self)
        try:
            yield
        finally:
            RawTurtle.end_fill(self)

    def dot(self, size: Any = None, *color: Any) -> None:
        """Draw a round dot of this diameter, in the pen's colour or the one given."""
        pen = self._body.pen
        if isinstance(size, str | tuple) and not color:
            size, color = None, (size,)
        diameter = number(size, "size") if size else max(pen.pensize + 4, 2 * pen.pensize)
        paint = self._paint(*color) if color else pen.pencolor
        with self._acting(delays=1) as body:
            body.add(Dot(body.position, paint, diameter))
            body.scene.include(body.position, diameter / 2)
            body.scene.note_paint(paint, is_area=diameter > 30)

    def write(
        self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8, "normal")
    ) -> None:
        """Write text above the turtle. `font` is a family, a size and a style such as "bold"."""
        if (align := align.lower()) not in ALIGNMENTS:
            raise TurtleGraphicsError(f"align is 'left', 'center' or 'right', not {align!r}")
        words = printable(str(arg)[:LONGEST_TEXT])
        with self._acting() as body:
            text = Text(body.position, body.pen.pencolor, words, align, *read_font(font))
            body.add(text)
            (x, y), (across, up), (width, height) = body.position, body.scene.scale, text.extent
            right = x + width * (1 - ALIGNMENTS[align]) / across
            body.scene.include((right - width / across, y))
            body.scene.include((right, y + height / up))
            if move:
                body.move(Vec2D(right, y))

    def stamp(self) -> int:
        """Leave a copy of the turtle's shape, and give a number for `clearstamp`."""
        with self._acting() as body:
            stamp = body.stamp()
            body.scene.include(body.position, stamp.reach())
            return body.add(stamp)

    def _stamps(self) -> list[int]:
        body = self._body
        return [each for each in body.items if isinstance(body.scene.items[each], Stamp)]

    def clearstamp(self, stampid: int) -> None:
        """Remove the stamp with this number."""
        with self._acting(undoable=False) as body:
            if stampid in body.items and isinstance(body.scene.items[stampid], Stamp):
                body.remove(stampid)

    def clearstamps(self, n: int | None = None) -> None:
        """Remove all the turtle's stamps, or the first n, or with a negative n the last."""
        with self._acting(undoable=False) as body:
            for each in self._stamps()[slice(n, None) if n and n < 0 else slice(n)]:
                body.remove(each)

    def undo(self) -> None:
        """Take back the turtle's last action."""
        with self._acting(undoable=False, delays=1) as body:
            if body.history:
                body.undo()

    def setundobuffer(self, size: int | None) -> None:
        """Set how many actions can be undone, and forget those so far."""
        self._body.history = deque(maxlen=max(size or 0, 0))

    def undobufferentries(self) -> int:
        """How many actions can be undone."""
        return len(self._body.history)

    def begin_poly(self) -> None:
        """Start to record the points that the turtle goes to."""
        self._body.polygon, self._body.is_recording = [self._body.position], True

    def end_poly(self) -> None:
        """Stop recording points."""
        self._body.is_recording = False

    def get_poly(self) -> tuple[Vec2D, ...] | None:
        """The points last recorded."""
        return None if self._body.polygon is None else tuple(self._body.polygon)

    @contextmanager
    def poly(self) -> Iterator[None]:
        """Record the points that the turtle goes to inside this `with` block."""
        RawTurtle.begin_poly(self)
        try:
            yield
        finally:
            RawTurtle.end_poly(self)

    def _bind(self, action: Action, fun: Handler | None, btn: int, add: bool | None) -> None:
        body = self._body
        body.begin(undoable=False)
        body.screen._handlers.bind_click(action, btn, body.number, fun, add)
        body.screen._refresh()

    def onclick(self, fun: Handler | None, btn: int = 1, add: bool | None = None) -> None:
        """Call `fun(x, y)` when this turtle is clicked."""
        self._bind(Action.POINTER_DOWN, fun, btn, add)

    def onrelease(self, fun: Handler | None, btn: int = 1, add: bool | None = None) -> None:
        """Call `fun(x, y)` when a click on this turtle ends."""
        self._bind(Action.POINTER_UP, fun, btn, add)

    def ondrag(self, fun: Handler | None, btn: int = 1, add: bool | None = None) -> None:
        """Call `fun(x, y)` as this turtle is dragged."""
        self._bind(Action.DRAG, fun, btn, add)

    def getscreen(self) -> TurtleScreen:
        """The screen that the turtle draws on."""
        return self._body.screen

    def getturtle(self) -> Self:
        """The turtle itself."""
        return self

    getpen = getturtle


class Turtle(RawTurtle):
    """A turtle, which draws as it moves. It starts at (0, 0), facing east."""

    __module__ = "turtle"

    def __init__(self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True) -> None:
        RawTurtle.__init__(self, Screen(), shape, undobuffersize, visible)


def read_font(font: Any) -> tuple[str, float, list[str]]:
    """The family, the size in pixels and the styles, from a sequence or from text such as "Arial 12 bold"."""
    parts = re.findall(r"(?<={)[^}]*|[^\s{}]+", font) if isinstance(font, str) else font
    family, size, *styles = [*parts, 10] if len(parts) == 1 else parts
    points = number(float(size), "font size") or 10
    # To Tk, a negative size is in pixels.
    pixels = round(points * PIXELS_PER_POINT, 2) if points > 0 else -points
    return printable(str(family)), pixels, " ".join(map(str, styles)).lower().split()
