"""Redraws rich's progress bars and live displays when they change, since no thread can do it by the clock."""

from collections.abc import Callable
from functools import wraps
from time import monotonic
from typing import Any


def adapt(module: Any, environment: object) -> None:
    if module.__name__ == "rich.live":
        follow(module.Live, "__init__", lambda live: setattr(live, "auto_refresh", False))
        follow(module.Live, "update", lambda live: live.is_started and live.refresh())
    else:
        for name in ("update", "advance"):
            follow(module.Progress, name, refresh_bars)


def refresh_bars(progress: Any) -> None:
    now, live = monotonic(), progress.live
    if live.is_started and now >= vars(live).get("refresh_due", 0):
        live.refresh_due = now + 1 / live.refresh_per_second
        progress.refresh()


def follow(kind: type, name: str, then: Callable[[Any], object]) -> None:
    original = getattr(kind, name)

    @wraps(original)
    def method(self: object, *arguments: object, **named: object) -> None:
        original(self, *arguments, **named)
        then(self)

    setattr(kind, name, method)
