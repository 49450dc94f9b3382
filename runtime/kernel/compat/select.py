"""Emscripten's `select` never waits."""

import time
from collections.abc import Callable
from typing import Any

from ..errors.rules import explained


def select(
    environment: object,
    original: Callable[..., Any],
    read: Any,
    write: Any,
    error: Any,
    timeout: Any = None,
    /,
) -> Any:
    ready = original(read, write, error, 0)
    if not any(ready):
        if timeout is None:
            raise explained(RuntimeError("this would wait for ever"), "deadlock")
        time.sleep(timeout)
    return ready
