"""How long an animation pauses."""

from collections.abc import Callable
from math import pow

from ..replay.clocks import STEADY

FRAME_SECONDS = 1 / 60
#: A browser's timer cannot wait for less.
SHORTEST_SLEEP = 0.004
#: At speed 1, a drawing takes its time for this long. At speed n it is an nth of this.
PATIENT_SECONDS = 24
#: After that, the pace doubles this many times in as long again.
DOUBLINGS = 20
#: So many pauses with nothing added mean that turtles are moving about, and no longer drawing.
IDLE_PAUSES = 12


def travel_delays(pixels: float, speed: int) -> float:
    """How many of the screen's delays a move takes, which is about what it takes on a laptop."""
    return pixels / (2 * speed * 1.1**speed) if speed else 0


def turn_delays(degrees: float, speed: int) -> float:
    return abs(degrees) / (2 * speed) if speed else 0


class Pacer:
    """Keeps to the program's speed at first, then hurries, so that a long drawing ends soon."""

    def __init__(self, sleep: Callable[[float], None], *, reduced_motion: bool) -> None:
        self.sleep = sleep
        self.reduced_motion = reduced_motion
        self.due = self.rested = STEADY.real()
        #: The seconds spent on the drawing since it was last cleared.
        self.spent = 0.0
        self.amount = 0
        self.idle = IDLE_PAUSES

    def shortened(self, seconds: float, speed: int, amount: int) -> float:
        """`amount` is how much the scene holds."""
        if amount < self.amount:
            self.spent = 0
        self.idle = 0 if amount > self.amount else self.idle + 1
        self.amount = amount
        if self.idle >= IDLE_PAUSES:
            return seconds
        if self.reduced_motion:
            return 0
        patience = PATIENT_SECONDS / (speed or 48)
        seconds *= pow(0.5, DOUBLINGS * max(0, self.spent / patience - 1))
        self.spent += seconds
        return seconds

    def pause(self, seconds: float, *, must_rest: bool = False) -> None:
        """The program's own work counts towards it. With `must_rest`, the worker reads its messages."""
        now = STEADY.real()
        self.due = max(self.due, now - FRAME_SECONDS) + seconds
        if self.due - now >= SHORTEST_SLEEP or (must_rest and now - self.rested > FRAME_SECONDS):
            self.sleep(max(self.due - now, 0.001))
            self.rested = STEADY.real()
