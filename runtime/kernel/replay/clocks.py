"""Makes every clock in `time` and `datetime` write to the journal, and read from it in a replay."""

import time
from collections.abc import Callable
from operator import index
from types import ModuleType
from typing import Any

from ..internals.cpython import set_on_builtin_type
from ..patching import wrap
from .journal import Journal, Readings


class Clock:
    def __init__(self, name: str, real: Callable[[], float]) -> None:
        self.name = name
        self.real = real
        self.offset = 0.0

    def read(self) -> float:
        journal = Journal.current
        if journal is None or journal.in_library:
            return self.real() + self.offset
        readings = journal.readings.get(self.name) or journal.readings.setdefault(self.name, Readings([], []))
        value = next(readings.ahead, None)
        if value is None:
            value = self.real() + self.offset
            readings.record(value)
        else:
            self.replayed(value)
        return value

    def replayed(self, value: float) -> None:
        pass

    def seconds(self, original: object) -> float:
        return self.read()

    def nanoseconds(self, original: object) -> int:
        return round(self.read() * 1e9)


class Stopwatch(Clock):
    """Measures elapsed time. It stands still between cells, as if they were the lines of one script."""

    def __init__(self, name: str) -> None:
        super().__init__(name, time.perf_counter)
        # Code that waits until a clock passes a deadline of 0 takes it to be well past that.
        self.elapsed = 1000.0

    def start(self, at: float) -> None:
        self.offset = self.elapsed - at

    def stop(self) -> None:
        self.elapsed = self.real() + self.offset

    def replayed(self, value: float) -> None:
        """A replay may be quicker than the first attempt, and the clock must never go back."""
        self.offset = max(self.offset, value - self.real())


WALL = Clock("wall", time.time)
STEADY = Stopwatch("steady")
# WebAssembly has no such clock. This one is set back by the length of each wait.
PROCESSOR = Stopwatch("processor")
PROCESSOR.elapsed = 0.0
READERS = {
    "time": WALL,
    "monotonic": STEADY,
    "perf_counter": STEADY,
    "process_time": PROCESSOR,
    "thread_time": PROCESSOR,
}
real_localtime = time.localtime


def start_clocks(journal: Journal) -> None:
    STEADY.start(journal.started)
    PROCESSOR.start(PROCESSOR.real())


def stop_clocks() -> None:
    STEADY.stop()
    PROCESSOR.stop()


def from_seconds(original: Callable[[float], Any], seconds: float | None = None, /) -> Any:
    return original(WALL.read() if seconds is None else seconds)


def asctime(original: Callable[..., str], *moment: Any) -> str:
    return original(*moment or [real_localtime(WALL.read())])


def strftime(original: Callable[..., str], layout: str, *moment: Any) -> str:
    return original(layout, *moment or [real_localtime(WALL.read())])


def patch_time(sleeper: Callable[[float], None]) -> None:
    def sleep(original: object, seconds: float, /) -> None:
        if not isinstance(seconds, float):
            seconds = index(seconds)
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        sleeper(seconds)

    for name, clock in READERS.items():
        if hasattr(time, name):
            wrap(time, name, clock.seconds)
            wrap(time, f"{name}_ns", clock.nanoseconds)
    for name in ("localtime", "gmtime", "ctime"):
        wrap(time, name, from_seconds)
    for replacement in (asctime, strftime, sleep):
        wrap(time, replacement.__name__, replacement)


def patch_datetime(module: ModuleType) -> None:
    """`datetime` reads the clock in C, and a subclass would show in reprs, so change the types themselves."""

    def now(kind: Any, tz: Any = None) -> Any:
        """The present date and time, local unless a time zone is given."""
        return kind.fromtimestamp(WALL.read(), tz)

    def today(kind: Any) -> Any:
        """The present local date."""
        return kind.fromtimestamp(WALL.read())

    def utcnow(kind: Any) -> Any:
        """The present date and time in UTC, without a time zone."""
        return now(kind, module.UTC).replace(tzinfo=None)

    for kind, method in ((module.datetime, now), (module.datetime, utcnow), (module.date, today)):
        method.__qualname__ = f"{kind.__name__}.{method.__name__}"
        set_on_builtin_type(kind, method.__name__, classmethod(method))
