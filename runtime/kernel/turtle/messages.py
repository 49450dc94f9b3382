"""How keys and clicks get here from the page, one at a time. runtime/page/turtle/messages.ts sends them.

A message is one integer, so that the journal can hold it as it holds a clock's reading.
"""

from __future__ import annotations

from contextlib import suppress
from enum import IntEnum
from importlib import import_module
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..host import Host


class Action(IntEnum):
    CLOSE = 1
    KEY_DOWN = 2
    KEY_UP = 3
    POINTER_DOWN = 4
    POINTER_UP = 5
    DRAG = 6


#: The bits of each field, lowest first.
ACTION_BITS, INDEX_BITS, PLACE_BITS = 3, 8, 13
MESSAGE_BITS = ACTION_BITS + INDEX_BITS + 2 * PLACE_BITS
#: WebKit can miss the revoking of a URL that is being read just then, so several are read in turn.
FLAGS = range(MESSAGE_BITS, MESSAGE_BITS + 3)


class Message(NamedTuple):
    action: int
    #: Of a key among those that the page was told of, or the number of a mouse button.
    which: int
    #: Pixels from the middle of the view, with y downwards.
    x: int
    y: int


def unpack(message: int) -> Message:
    fields = []
    for bits in (ACTION_BITS, INDEX_BITS, PLACE_BITS, PLACE_BITS):
        message, field = divmod(message, 1 << bits)
        fields.append(field)
    action, which, x, y = fields
    middle = 1 << PLACE_BITS - 1
    return Message(action, which, x - middle, y - middle)


class WorkerInbox:
    """With JSPI, the worker receives the page's messages whenever Python sleeps."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def invitation(self) -> list[str]:
        return []

    def take(self, keys: int) -> int:
        return int((self.host.wait({"type": "message"}) or {}).get("message", 0))


class UrlInbox:
    """Without JSPI a running worker receives nothing, but it can see that a blob URL has been revoked.

    Stop works that way too. The page revokes one URL for each bit that is set, and then the *flags*.
    """

    def __init__(self) -> None:
        self.js: Any = import_module("js")
        self.failure = import_module("pyodide.ffi").JsException
        self.request = self.js.XMLHttpRequest.new()
        self.blob = self.js.Blob.new(self.js.Array.of(" "))
        self.urls = [self.new_url() for _ in range(FLAGS.stop)]
        self.flags = cycle(FLAGS)
        #: From a folder, some browsers read no blob URL at all.
        self.works = not self.was_revoked(FLAGS.start)

    def new_url(self) -> str:
        return str(self.js.URL.createObjectURL(self.blob))

    def invitation(self) -> list[str]:
        return self.urls

    def take(self, keys: int) -> int:
        """Each bit takes a request, so only those that can be set are read."""
        if not (self.works and self.was_revoked(next(self.flags))):
            return 0
        self.urls[FLAGS.start :] = [self.new_url() for _ in FLAGS]
        action = self.read(range(ACTION_BITS))
        end = MESSAGE_BITS if action >= Action.POINTER_DOWN else ACTION_BITS + keys.bit_length()
        return action + self.read(range(ACTION_BITS, end))

    def read(self, bits: range) -> int:
        return sum(self.was_revoked(bit) << bit for bit in bits)

    def was_revoked(self, index: int) -> bool:
        """If it was, a new one takes its place."""
        request = self.request
        with suppress(self.failure):
            request.open("GET", self.urls[index], False)
            request.send()
        is_revoked: bool = request.status != 200
        if is_revoked:
            self.urls[index] = self.new_url()
        return is_revoked
