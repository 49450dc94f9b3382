"""Turns an exception into an `error` event that speaks only of the learner's code."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from traceback import StackSummary, TracebackException, walk_stack, walk_tb
from types import TracebackType
from typing import TYPE_CHECKING, Any
from warnings import formatwarning, warn_explicit

from ..execution.folder import Folder
from ..execution.packages import DownloadError
from ..output.truncation import clip
from .explanations import explain, own_explanation

if TYPE_CHECKING:
    from ..protocol import ErrorEvent, Phrase

FRAMES_AT_EACH_END = 5
REGISTRY = "__warningregistry__"


class Reporter:
    """Tells the learner's code, that of cells and helper modules, from all other, and quotes only that."""

    def __init__(self, folder: Folder, explain_missing: Callable[[str], Phrase]) -> None:
        #: The key of the cell for each file name.
        self.keys: dict[str, str] = {}
        self.folder = folder
        self.explain_missing = explain_missing

    def is_learners(self, filename: str) -> bool:
        return filename in self.keys or filename == "<string>" or self.folder.holds(filename)

    def event(self, error: BaseException, filename: str) -> ErrorEvent:
        """`filename` is that of the running cell, where the line is marked if it can be."""
        event: ErrorEvent = {
            "type": "error",
            "name": type(error).__name__,
            "message": clip(message_of(error)),
            "traceback": self.traceback(error),
        }
        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and isinstance(error.lineno, int):
            places.append((str(error.filename), error.lineno))
        places = [(name, line) for name, line in places if name in self.keys and line]
        if places:
            name, line = ([place for place in places if place[0] == filename] or places)[-1]
            event["place"] = {"key": self.keys[name], "line": line}
        if explanation := explain(error, event["message"], self.explain_missing):
            event["explanation"] = explanation
        return event

    def show_warning(self, message: str, category: type[Warning], filename: str, line: int, *_: Any) -> None:
        """A warning from inside a library is shown at the learner's line that led to it."""
        stack = [frame for frame, _ in walk_stack(sys._getframe())]
        caller = next((frame for frame in stack if self.is_learners(frame.f_code.co_filename)), None)
        if caller and not self.is_learners(filename):
            wrapper = next((frame for frame in stack if frame.f_code.co_filename == filename), None)
            filename, line = caller.f_code.co_filename, caller.f_lineno
            if wrapper and str(wrapper.f_globals.get("__package__")).endswith(".compat.numpy"):
                # Python warns once for a line, and one line of a wrapper stands for many of the learner's.
                wrapper.f_globals.pop(REGISTRY, None)
                registry = caller.f_globals.setdefault(REGISTRY, {})
                warn_explicit(message, category, filename, line, registry=registry)
                return
        sys.stderr.write(
            formatwarning(message, category, filename, line).removeprefix(f"{self.folder.working}/")
        )

    def traceback(self, error: BaseException) -> str:
        entries = [each for each in entries_of(error) if self.is_learners(each.tb_frame.f_code.co_filename)]
        omitted = len(entries[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END])
        del entries[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END]
        short = None
        for entry in reversed(entries):
            short = TracebackType(short, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
        try:
            report = TracebackException(type(error), error, short, lookup_lines=False, compact=True)
            if own_explanation(error):
                # A library's chain of wrapped errors would only bury the cause.
                report.__cause__ = report.__context__ = None
            for part in parts_of(report):
                part.stack = StackSummary(frame for frame in part.stack if self.is_learners(frame.filename))
            if omitted:
                report.stack = ShortStack(report.stack, omitted)
            text = "".join(report.format())
        except Exception:  # An exception's class is the learner's to break.
            text = f"{type(error).__name__}: {message_of(error)}\n"
        text = text.replace(f"{self.folder.working}/", "")
        return clip(text.replace(f"{DownloadError.__module__}.", ""))


class ShortStack(StackSummary):
    def __init__(self, ends: StackSummary, omitted: int) -> None:
        super().__init__(ends)
        self.omitted = omitted

    def format(self, **options: object) -> list[str]:
        frames = list(map(self.format_frame_summary, self))
        return [
            *frames[:FRAMES_AT_EACH_END],
            f"  [{self.omitted} more calls]\n",
            *frames[FRAMES_AT_EACH_END:],
        ]


def entries_of(error: BaseException) -> list[TracebackType]:
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def parts_of(report: TracebackException) -> Iterator[TracebackException]:
    pending = [report]
    while pending:
        part = pending.pop()
        yield part
        pending += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])


def message_of(error: BaseException) -> str:
    try:
        return str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        return "<exception str() failed>"
