"""The running of one cell's code, as seen by a module that serves many cells, such as `turtle`."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..protocol import Viewer


class CellScope(ExitStack[bool]):
    """What is pushed on it is called when the cell's code ends."""

    def __init__(self, viewer: Viewer | None = None, *, is_shown: bool = False) -> None:
        super().__init__()
        self.viewer = viewer
        self.is_shown = is_shown
        self.is_running = False
        #: In Step through, the tracing.Recorder.
        self.recorder: Any = None

    def __enter__(self) -> CellScope:
        self.is_running = True
        self.callback(setattr, self, "is_running", False)
        return self
