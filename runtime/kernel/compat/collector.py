"""Keeps the garbage collector away from what earlier steps made.

A checkpoint taken just before a full collection would repeat it in every run. Frozen objects are passed
over, and are thawed when code asks about the collector itself.
"""

import gc
from collections.abc import Callable
from gc import collect, freeze, unfreeze
from typing import Any

from ..patching import wrap


def collect_and_freeze() -> None:
    collect()
    freeze()


def thawed(original: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    unfreeze()
    return original(*arguments, **named)


def patch_gc() -> None:
    for name in ("collect", "get_objects", "get_referrers"):
        wrap(gc, name, thawed)
