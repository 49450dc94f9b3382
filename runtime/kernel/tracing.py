"""Records a run line by line, for Step through. runtime/page/stepper/recording.ts describes the result."""

import sys
from collections.abc import Callable, Mapping
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any

from .host import Json
from .internals.instructions import is_returning, is_yielding
from .interrupts.unwinding import Unwinder
from .output.safe_repr import safe_error_repr, safe_repr

MOST_STEPS = 2000
MOST_CALLS_SHOWN = 8
MOST_VARIABLES = 50

# Flags of a code object.
FUNCTION, COROUTINE = 0x1, 0x80
COMPREHENSIONS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}
LOOP_SIGNALS = (StopIteration, StopAsyncIteration)


class Recorder:
    """`filenames` are those of a group's cells and `filename` the last one's. `output` counts text so far."""

    def __init__(self, filenames: set[str], output: Callable[[], int], filename: str) -> None:
        self.filenames = filenames
        self.output = output
        self.filename = filename
        self.active = False
        self.unwinder = Unwinder(filenames.__contains__)
        #: Whether the code was ended because it had taken MOST_STEPS steps.
        self.was_cut = False
        self.globals: dict[str, Any] = {}
        self.steps: list[Json] = []
        self.texts: dict[str, int] = {}

    def __enter__(self) -> "Recorder":
        self.previous = sys.gettrace()
        self.active = True
        sys.settrace(self.trace)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        self.active = False
        self.was_cut = self.unwinder.active
        self.unwinder.finish()
        sys.settrace(self.previous)
        if self.was_cut and self.steps:
            self.steps.append(self.steps[-1] | {"kind": "cut"})
        elif error is None or isinstance(error, SystemExit):
            self.record("done", None)
        else:
            self.record("error" if isinstance(error, Exception) else "stopped", None, safe_error_repr(error))
        self.globals = {}
        return self.was_cut

    def event(self) -> Json:
        return {"type": "trace", "recording": {"steps": self.steps, "texts": list(self.texts)}}

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if not self.active or code.co_filename not in self.filenames or code.co_name == "__annotate__":
            return None
        if len(self.steps) >= MOST_STEPS:
            self.unwinder.start()
        self.globals = frame.f_globals
        is_function = code.co_flags & FUNCTION and code.co_name not in COMPREHENSIONS
        if event == "line":
            self.record("line", frame)
        elif event == "exception":
            if isinstance(argument[1], Exception) and not isinstance(argument[1], LOOP_SIGNALS):
                self.record("raise", frame, safe_error_repr(argument[1]))
        elif is_function and event == "call":
            # A generator that resumes is "called" again, from the line where it paused.
            if frame.f_lineno == code.co_firstlineno:
                self.record("call", frame)
        elif is_function:
            # A frame is also left when an exception passes through it, from some other instruction.
            if is_returning(frame):
                self.record("return", frame, safe_repr(argument))
            elif is_yielding(frame) and not code.co_flags & COROUTINE:
                self.record("yield", frame, safe_repr(argument))
        return self.trace

    def stack(self, frame: FrameType | None) -> list[FrameType]:
        """The learner's frames, innermost first."""
        frames = []
        while frame:
            if frame.f_code.co_filename in self.filenames:
                frames.append(frame)
            frame = frame.f_back
        return frames

    def record(self, kind: str, frame: FrameType | None, value: str | None = None) -> None:
        frames = self.stack(frame)
        calls = [each for each in frames if each.f_code.co_name != "<module>"]
        top_level = self.globals
        if frame and not calls and frame.f_locals is not top_level:
            top_level = top_level | dict(frame.f_locals)  # A comprehension's own variables.
        step: Json = {"kind": kind, "written": self.output(), "globals": self.variables(top_level)}
        step["depth"] = len(calls)
        step["calls"] = [
            {"name": call.f_code.co_name, "line": call.f_lineno, "variables": self.variables(call.f_locals)}
            for call in reversed(calls[:MOST_CALLS_SHOWN])
        ]
        if frame:
            step["line"] = frame.f_lineno
            here = (each.f_lineno for each in frames if each.f_code.co_filename == self.filename)
            step["marked"] = next(here, None)
            step["elsewhere"] = frame.f_code.co_filename != self.filename
        if value is not None:
            step["value"] = value
        self.steps.append(step)

    def variables(self, scope: Mapping[str, Any]) -> list[int]:
        """How many are left out, then each name and its value in turn, as indexes into `texts`."""
        shown = [item for item in scope.items() if self.is_shown(*item)]
        texts = (text for name, value in shown[-MOST_VARIABLES:] for text in (name, safe_repr(value)))
        indexes = [self.texts.setdefault(text, len(self.texts)) for text in texts]
        return [max(0, len(shown) - MOST_VARIABLES), *indexes]

    def is_shown(self, name: object, value: Any) -> bool:
        """Imports and the kernel's own names would crowd out the learner's."""
        if type(name) is not str or name.startswith(("__", ".")):
            return False
        kind = type(value)
        if kind is FunctionType:
            return value.__code__.co_filename in self.filenames
        if issubclass(kind, type):
            return bool(value.__module__ == "__main__")
        return kind is not ModuleType and kind is not BuiltinFunctionType and kind.__name__ != "ufunc"
