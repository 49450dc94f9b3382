"""Imports modules ahead of a cell, so that the worker can keep a checkpoint that has them."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from ..compat.collector import restart_count

if TYPE_CHECKING:
    from ..protocol import PreloadStep, Reply
    from .environment import Environment


def preload(environment: Environment, step: PreloadStep) -> Reply:
    """Replies `skipped` if an import fails, prints or runs a helper module. The cell must then do it."""
    environment.begin(step).in_library = True
    transcript = environment.open_transcript(shown=False)
    helpers = environment.importer.helpers_loaded
    lazy: list[str] = []
    failed = False
    try:
        for name in step["modules"]:
            lazy += environment.call(load, name)
        restart_count()
    except BaseException:
        failed = True
    environment.end()
    if environment.waiter.abandoned:
        return environment.waiter.abandoned
    if environment.control.stopping:
        return {"type": "ended", "status": "stopped"}
    if failed or transcript.remembered or environment.importer.helpers_loaded > helpers:
        return {"type": "skipped"}
    return {"type": "ended", "status": "done", "lazy": lazy}


def load(name: str) -> list[str]:
    """`name` is a module, or `module:attribute`. Returns a module's attributes that load when first used."""
    name, _, attribute = name.partition(":")
    __import__(name, fromlist=[attribute] if attribute else [])
    module = sys.modules[name]
    return [] if attribute else [f"{name}:{each}" for each in dir(module) if each not in vars(module)]
