"""The state machine of Stop and replay."""

import signal
from collections.abc import Callable
from enum import Enum, auto
from types import FrameType
from typing import Any, NoReturn, TypeVar

from ..host import TICK
from ..output.streams import Console
from .unwinding import Unwinder

Result = TypeVar("Result")


class Phase(Enum):
    RUNNING = auto()
    #: Running in silence, on the way back to the wait at which the last attempt was abandoned.
    REPLAYING = auto()
    #: The same after Stop, so that the interrupt comes at the line where the learner saw it waiting.
    REPLAYING_TO_STOP = auto()
    #: Stop was pressed, and the code has not been told yet.
    STOP_PENDING = auto()
    #: KeyboardInterrupt was raised. Code that catches it has a moment to finish.
    INTERRUPTED = auto()
    #: In the last three, the learner's code is being unwound by force.
    FORCED_STOP = auto()
    ABANDONED = auto()
    DIVERGED = auto()


TRANSITIONS = {
    Phase.RUNNING: {"stop": Phase.STOP_PENDING, "abandon": Phase.ABANDONED, "diverge": Phase.DIVERGED},
    Phase.REPLAYING: {"stop": Phase.REPLAYING_TO_STOP, "catch up": Phase.RUNNING, "diverge": Phase.DIVERGED},
    Phase.REPLAYING_TO_STOP: {
        "catch up": Phase.STOP_PENDING,
        "force": Phase.FORCED_STOP,
        "diverge": Phase.FORCED_STOP,
    },
    Phase.STOP_PENDING: {"interrupt": Phase.INTERRUPTED},
    Phase.INTERRUPTED: {"force": Phase.FORCED_STOP},
}
REPLAYS = {Phase.REPLAYING, Phase.REPLAYING_TO_STOP}
STOPS = {Phase.REPLAYING_TO_STOP, Phase.STOP_PENDING, Phase.INTERRUPTED, Phase.FORCED_STOP}
UNWINDS = {Phase.FORCED_STOP, Phase.ABANDONED, Phase.DIVERGED}
# How many ticks of 25 ms a phase may last before the code is ended by force.
GRACE_TICKS = {Phase.INTERRUPTED: 16, Phase.REPLAYING_TO_STOP: 4}


class RunControl:
    """Knows the phase of the step under way, and ends its code when that phase calls for it."""

    def __init__(self, console: Console, is_learners: Callable[[str], bool]) -> None:
        self.console = console
        self.unwinder = Unwinder(is_learners)
        self.phase = Phase.RUNNING
        self.ticks = 0
        self.interruptible = False

    def begin(self, *, replaying: bool) -> None:
        self.phase, self.ticks = Phase.REPLAYING if replaying else Phase.RUNNING, 0
        # An earlier cell may have set handlers of its own.
        signal.signal(signal.SIGINT, self.on_stop)
        signal.signal(TICK, self.on_tick)

    def move(self, event: str) -> None:
        """An event that means nothing in the present phase, such as a second Stop, changes nothing."""
        if phase := TRANSITIONS.get(self.phase, {}).get(event):
            self.phase, self.ticks = phase, 0

    @property
    def replaying(self) -> bool:
        return self.phase in REPLAYS

    @property
    def stopping(self) -> bool:
        return self.phase in STOPS

    @property
    def unwinding(self) -> bool:
        return self.phase in UNWINDS

    def call(self, function: Callable[..., Result], *arguments: Any, interruptible: bool = True) -> Result:
        """Stop and ticks act only inside an interruptible call, so the kernel's own work is never cut."""
        before, self.interruptible = self.interruptible, interruptible
        try:
            self.poll()
            return function(*arguments)
        finally:
            self.interruptible = before

    def on_stop(self, number: int, frame: FrameType | None) -> None:
        self.move("stop")
        self.poll()

    def on_tick(self, number: int, frame: FrameType | None) -> None:
        if self.interruptible:
            self.console.tick()
            self.ticks += 1
            self.poll()

    def poll(self) -> None:
        if not self.interruptible or self.console.busy:
            return
        if self.phase is Phase.STOP_PENDING:
            self.interrupt()
        if self.ticks > GRACE_TICKS.get(self.phase, self.ticks):
            self.unwind("force")

    def refuse_to_wait(self) -> None:
        """Raise if the code is being ended. One that comes back to wait after Stop is ended by force."""
        if self.phase is Phase.STOP_PENDING:
            self.interrupt()
        if self.phase is Phase.INTERRUPTED or self.unwinding:
            self.unwind("force")

    def interrupt(self) -> NoReturn:
        self.move("interrupt")
        raise KeyboardInterrupt

    def unwind(self, event: str) -> NoReturn:
        self.console.attach(None)
        self.move(event)
        self.unwinder.start()
