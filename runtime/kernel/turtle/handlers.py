"""The functions that a program has bound to keys, clicks and timers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Any

from .errors import TurtleGraphicsError
from .keys import ANY_KEY
from .messages import INDEX_BITS, Action, Message
from .scene import Scene

Handler = Callable[..., object]
#: In place of a turtle's number.
SCREEN = 0


class Handlers:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        #: Only grows, because a message names a key by its place here.
        self.key_names: list[str] = []
        self.order = count()
        self.clear()

    def clear(self) -> None:
        self.keys: dict[tuple[int, str], Handler] = {}
        #: By action, button and turtle.
        self.clicks: dict[tuple[int, int, int], list[Handler]] = {}
        #: A heap, by when each is due on the clock `now`.
        self.timers: list[tuple[float, int, Handler]] = []
        #: Seconds that the window has been open. It is in the journal, so a replay fires the same timers.
        self.now = 0.0
        self.listening = False
        #: The turtle under the pointer when its button went down.
        self.held = SCREEN

    @property
    def wants_input(self) -> bool:
        return bool(self.clicks or (self.keys and self.listening))

    def bind_key(self, action: Action, key: str, handler: Handler | None) -> None:
        if handler is None:
            self.keys.pop((action, key), None)
            return
        if key not in self.key_names:
            if len(self.key_names) == 1 << INDEX_BITS:
                raise TurtleGraphicsError(f"At most {1 << INDEX_BITS} keys can have handlers.")
            self.key_names.append(key)
        self.keys[action, key] = checked(handler)

    def bind_click(self, action: Action, button: int, owner: int, handler: Handler | None, add: Any) -> None:
        place = (action, int(button), owner)
        earlier = self.clicks.pop(place, [])
        if handler is not None:
            self.clicks[place] = [*(earlier if add else []), checked(handler)]

    def set_timer(self, handler: Handler, seconds: float) -> None:
        heappush(self.timers, (self.now + seconds, next(self.order), checked(handler)))

    def due_timers(self) -> Iterator[Handler]:
        """Without those that they set in turn, so that keys are heard in between."""
        newest = next(self.order)
        while self.timers and self.timers[0][0] <= self.now and self.timers[0][1] < newest:
            yield heappop(self.timers)[2]

    def calls_for(self, message: Message) -> list[Handler]:
        action, which = message.action, message.which
        if action in (Action.KEY_DOWN, Action.KEY_UP):
            handler = self.keys.get((action, self.key_names[which])) or self.keys.get((action, ANY_KEY))
            return [handler] if handler and self.listening else []
        left, top, width, height = self.scene.view()
        across, up = self.scene.scale
        place = (left + width / 2 + message.x) / across, (0 - (top + height / 2 + message.y)) / up
        if action == Action.POINTER_DOWN:
            self.held = self.turtle_at(place)
        owners = dict.fromkeys([self.held, SCREEN])
        return [
            partial(each, *place) for owner in owners for each in self.clicks.get((action, which, owner), [])
        ]

    def turtle_at(self, place: tuple[float, float]) -> int:
        for owner in sorted({owner for _, _, owner in self.clicks} & self.scene.turtles.keys(), reverse=True):
            if (look := self.scene.turtles[owner]()) and look.covers(place, self.scene.scale):
                return owner
        return SCREEN

    def controls(self) -> dict[str, Any]:
        """What the page is to listen for."""
        bound = {key for _, key in self.keys} if self.listening else set()
        return {
            "keys": [key if key in bound else None for key in self.key_names],
            "buttons": sorted({button for _, button, _ in self.clicks}),
            "drags": any(action == Action.DRAG for action, _, _ in self.clicks),
        }


def checked(handler: Handler) -> Handler:
    if not callable(handler):
        raise TypeError(f"a handler must be a function, not {handler!r:.40}. Give its name with no brackets.")
    return handler
