"""`pyodide.ffi.run_sync` for cells. The original needs Pyodide's event loop, which is not running."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..execution.environment import Environment


def run_sync(environment: Environment, original: object, awaitable: Awaitable[Any]) -> Any:
    loop: Any = asyncio._get_running_loop()
    if loop is None:
        return environment.loops.get_event_loop().run_until_complete(awaitable)
    future = asyncio.ensure_future(awaitable)
    # The loop sleeps until it has a callback to run.
    future.add_done_callback(lambda _: None)
    task, owed, detached, stopping = asyncio.current_task(), len(loop._ready), loop.detached, False
    loop.detached = False
    if task:
        asyncio._leave_task(loop, task)
    try:
        while not future.done():
            # A loop that has been told to stop does not sleep, which would leave JavaScript no turn.
            stopping, loop._stopping = stopping or loop._stopping, False
            loop._run_once()
    finally:
        if task:
            asyncio._enter_task(loop, task)
        loop.detached, loop._stopping = detached, stopping or loop._stopping
        # The turn that this call is part of has counted its callbacks, and will take that many.
        for _ in range(owed):
            loop.call_soon(lambda: None)
    return future.result()
