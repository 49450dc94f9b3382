"""asyncio's own event loop without its sockets, and the private state that a subclass needs."""

import asyncio
from typing import Any


class BaseLoop(asyncio.BaseEventLoop):
    """It is its own selector, so asyncio calls `select` wherever it would wait for a socket."""

    _ready: Any
    _scheduled: Any

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[object]:
        """Called on each turn, with how long the loop has nothing to do."""
        raise NotImplementedError

    def has_callbacks(self) -> bool:
        return bool(self._ready)

    def drop_callbacks(self) -> None:
        self._ready.clear()

    def drop_timers(self) -> None:
        self._scheduled.clear()

    def _process_events(self, events: object) -> None:
        """There are no sockets to watch."""

    def _write_to_self(self) -> None:
        """There are no other threads to be woken by."""

    def __del__(self) -> None:
        """It holds nothing that needs closing."""


def replace_pyodides_loop(policy: object) -> None:
    """Pyodide marks its loop as always running, and patches `asyncio.run`. `policy` makes loops instead."""
    asyncio._set_running_loop(None)
    asyncio.run = asyncio.runners.run
    vars(asyncio.events)["_event_loop_policy"] = policy
