"""Makes every clock in `time` write to the journal, and read from it in a replay."""

import time
from collections.abc import Callable
from operator import index
from typing import Any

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
