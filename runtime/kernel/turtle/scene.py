"""All that has been drawn, and which of it the page has yet to be told."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import Any

from .colors import Paint, suits_dark_page
from .errors import TurtleGraphicsError
from .items import Fill, Item, Line, Marks, Stamp
from .shapes import Image
from .vector import Point

MOST_POINTS = 200_000
MOST_ITEMS = 50_000
#: A window that the program has not sized is about this large on a laptop.
USUAL_WINDOW = (960, 800)
#: The page gives such a window this much room, and zooms out if the drawing needs more.
USUAL_ROOM = (600, 400)
MARGIN = 16


class Scene:
    def __init__(self) -> None:
        #: By number, which is also their order from back to front.
        self.items: dict[int, Item] = {}
        #: Each gives a turtle's present look, or None while it is hidden.
        self.turtles: dict[int, Callable[[], Stamp | None]] = {}
        self.changed: set[int] = set()
        self.moved: set[int] = set()
        self.next_number = 1
        self.points = 0
        #: Set by `setup`.
        self.size: Point | None = None
        #: Set by `screensize`.
        self.canvas: Point = (400, 300)
        #: Left, bottom, right and top, if the program has set its own coordinates.
        self.world: tuple[float, float, float, float] | None = None
        #: Pixels to each of the program's units.
        self.scale: Point = (1, 1)
        self.title = ""
        self.images_sent: dict[Image, int] = {}
        self.clear()

    def clear(self) -> None:
        self.changed.update(self.items)
        self.moved.update(self.turtles)
        self.items, self.turtles, self.points = {}, {}, 0
        self.background: Paint | None = None
        self.backdrop: Image | None = None
        #: Whether the drawing's colours are only right on white.
        self.needs_white = False
        #: Of all that has been drawn, in pixels: left, bottom, right and top.
        self.bounds = [inf, inf, -inf, -inf]

    def new_number(self) -> int:
        if len(self.items) + len(self.turtles) >= MOST_ITEMS:
            raise too_large(f"{MOST_ITEMS:,} separate lines, shapes and turtles")
        self.next_number += 1
        return self.next_number - 1

    def add(self, item: Item) -> int:
        number = self.new_number()
        self.replace(number, item)
        return number

    def replace(self, number: int, item: Item) -> None:
        self.count_points(points_in(item) - points_in(self.items.get(number)))
        self.items[number] = item
        self.changed.add(number)
        self.note_paint(item.paint, is_area=isinstance(item, Fill))

    def remove(self, number: int) -> None:
        if item := self.items.pop(number, None):
            self.points -= points_in(item)
            self.changed.add(number)

    def count_points(self, more: int) -> None:
        if more > 0 and self.points + more > MOST_POINTS:
            raise too_large(f"{MOST_POINTS:,} points")
        self.points += more

    def note_paint(self, paint: Paint, *, is_area: bool = False) -> None:
        """What is drawn over a coloured area must keep its true colour too."""
        if not self.needs_white:
            self.needs_white = paint.is_chosen if is_area else not suits_dark_page(paint)

    def include(self, position: Point, reach: float = 0) -> None:
        """Keep this place in view, with so many pixels around it."""
        x, y = position[0] * self.scale[0], position[1] * self.scale[1]
        left, bottom, right, top = self.bounds
        if x - reach < left or y - reach < bottom or x + reach > right or y + reach > top:
            self.bounds = [
                min(left, x - reach),
                min(bottom, y - reach),
                max(right, x + reach),
                max(top, y + reach),
            ]

    @property
    def room(self) -> Point:
        """The size of the picture on a page that is wide enough."""
        return self.size or ((600, 500) if self.world else USUAL_ROOM)

    def rescale(self) -> None:
        """After a change of size or of coordinates."""
        left, bottom, right, top = self.world or (0, 0, 1, 1)
        width, height = (max(side - MARGIN, 1) for side in self.room) if self.world else (1, 1)
        self.scale = (width / (right - left), height / (top - bottom))
        self.resend()

    def resend(self) -> None:
        self.changed.update(self.items)
        self.moved.update(self.turtles)

    def view(self) -> list[float]:
        """The part that is shown, as SVG's `viewBox`."""
        width, height = self.room
        if self.world:
            left, bottom, right, top = self.world
            x, y = (left + right) / 2 * self.scale[0], (bottom + top) / 2 * self.scale[1]
        elif self.size:
            x = y = 0
        else:
            (x, across), (y, up) = self.span(0), self.span(1)
            zoom = max(across / width, up / height)
            width, height = width * zoom, height * zoom
        return [round(value, 2) for value in (x - width / 2, -y - height / 2, width, height)]

    def span(self, axis: int) -> Point:
        """The middle and length of what must be shown along one axis. The view moves only when it has to."""
        limit, room = max(USUAL_WINDOW[axis], self.canvas[axis]) / 2, USUAL_ROOM[axis]
        low = max(-limit, min(0, self.bounds[axis]) - MARGIN)
        high = min(limit, max(0, self.bounds[axis + 2]) + MARGIN)
        length = max(room, high - low)
        return min(max(0, high - length / 2), low + length / 2), length

    def take_changes(self) -> dict[str, Any]:
        """A frame that brings the page up to date."""
        frame: dict[str, Any] = {"view": self.view(), "images": {}, "title": self.title}
        if self.background or self.needs_white or self.backdrop:
            frame["background"] = self.background.css if self.background else "#ffffff"
        if image := self.backdrop:
            box = [-image.width / 2, -image.height / 2, image.width, image.height]
            frame["backdrop"] = self.with_images([{"image": image, "box": box}], frame)
        looks = {number: look() for number in self.moved if (look := self.turtles.get(number))}
        for layer, numbers, found in (("items", self.changed, self.items), ("turtles", self.moved, looks)):
            frame[layer] = [
                [number, self.with_images(item.marks(self.scale), frame) if item else None]
                for number in sorted(numbers)
                for item in [found.get(number)]
            ]
            numbers.clear()
        return frame

    def with_images(self, marks: Marks, frame: dict[str, Any]) -> Marks:
        """A picture is sent once, and is known by a number after that."""
        for mark in marks:
            if image := mark.get("image"):
                if image not in self.images_sent:
                    self.images_sent[image] = len(self.images_sent)
                    frame["images"][self.images_sent[image]] = image.address
                mark["image"] = self.images_sent[image]
        return marks


def points_in(item: Item | None) -> int:
    if isinstance(item, Fill):
        return len(item.points)
    return len(item.points) - 1 if isinstance(item, Line) else 0


def too_large(limit: str) -> TurtleGraphicsError:
    return TurtleGraphicsError(
        f"The drawing has reached its limit of {limit}. Is there a loop that never ends?"
    )
