"""Ends the learner's code by force, whatever it catches."""

from collections.abc import Callable
from sys import _getframe, settrace
from types import FrameType
from typing import Any, NoReturn


class Unwind(BaseException):
    """Leaves the learner's code."""


class Unwinder:
    """`is_learners` is asked about file names. Other code runs on, so that it can clear up."""

    def __init__(self, is_learners: Callable[[str], bool]) -> None:
        self.is_learners = is_learners
        self.active = False

    def start(self) -> NoReturn:
        """Raise Unwind here, and again at each line of the learner's that would run after it."""
        self.active = True
        frame: FrameType | None = _getframe()
        while frame:
            frame.f_trace = self.tracer_for(frame)
            frame = frame.f_back
        settrace(self.tracer_for)
        raise Unwind

    def tracer_for(self, frame: FrameType, *event: object) -> Any:
        is_wanted = self.active and self.is_learners(frame.f_code.co_filename)
        return RaisingTracer(self, frame) if is_wanted else None

    def finish(self) -> None:
        if self.active:
            self.active = False
            settrace(None)


class RaisingTracer:
    """A trace function that raises. Python then drops it and stops tracing, which is its cue to come back."""

    def __init__(self, unwinder: Unwinder, frame: FrameType) -> None:
        self.unwinder = unwinder
        self.frame = frame

    # Static, so that no traceback keeps the tracer alive.
    @staticmethod
    def __call__(frame: FrameType, event: str, argument: object) -> None:
        if event == "line":
            raise Unwind

    def __del__(self) -> None:
        if self.unwinder.active and self.frame.f_trace is None:
            self.frame.f_trace = self.unwinder.tracer_for(self.frame)
            settrace(self.unwinder.tracer_for)
