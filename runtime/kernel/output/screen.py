"""Decides when a cell's output goes to the page, so that an animation comes a whole frame at a time."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from ..host import Json
from .terminal import Terminal
from .truncation import Amount, Truncation

TAIL_SECONDS = 0.1
#: A frame that seems unfinished is held back for so many ticks of 25 ms.
PATIENCE_TICKS = 60


class Screen:
    """A *frame* is the output between two clears. Of those that end within one tick, only one is sent.

    Besides events of the protocol, it is shown `clear` with `wait`, which takes effect at the next output.
    """

    #: Only a SteppedScreen counts this.
    position = 0

    def __init__(self, emit: Callable[[Any], None]) -> None:
        self.emit = emit
        self.terminal = Terminal()
        self.output = Truncation()
        self.unsent: list[Json] = []
        #: By the slot's id.
        self.updates: dict[str, Json] = {}
        self.clear_waits = False
        #: While a frame is held back: the size of the one before it.
        self.expected: Amount | None = None
        self.ticks_since_sent = 1
        self.tail_due = 0.0

    def show(self, event: Json) -> None:
        if event["type"] == "update" and self.output.update(event):
            self.updates[event["id"]] = event
        elif event["type"] == "clear" and event.get("wait"):
            self.clear_waits = True
        elif event["type"] == "text":
            self.stop_waiting()
            self.terminal.write(event["stream"], event["text"])
            self.take_text(patient=True)
        else:
            self.stop_waiting()
            self.take_text()
            self.terminal.forget()
            # A slot that is not here, such as an earlier cell's, appears anew.
            self.add(event | {"type": "slot"} if event["type"] == "update" else event)
        self.send()

    def show_lasting(self, event: Json) -> None:
        """For a change to something like a window of its own, which no clear or limit touches."""
        self.emit(event)

    def stop_waiting(self) -> None:
        """More output has come."""
        if self.clear_waits:
            self.clear_waits = False
            self.take_text()
            self.terminal.forget()
            self.add({"type": "clear"})

    def take_text(self, *, patient: bool = False) -> None:
        for event in self.terminal.take(patient=patient):
            self.add(event)

    def add(self, event: Json) -> None:
        if event["type"] != "clear":
            self.unsent += filter(None, [self.output.add(event)])
            return
        if self.ticks_since_sent:
            self.send_all()
        if self.output.head.events or not self.expected:
            self.expected = self.output.head
        self.output, self.unsent, self.updates, self.tail_due = Truncation(), [{"type": "clear"}], {}, 0

    def send(self) -> None:
        """Send what need not wait for the rest of its frame."""
        if not self.expected and (self.ticks_since_sent or not self.updates or self.unsent):
            self.send_all()

    def tick(self) -> None:
        self.ticks_since_sent += 1
        self.take_text()
        if not self.is_unfinished or self.clear_waits or self.ticks_since_sent > PATIENCE_TICKS:
            self.send_all()

    @property
    def is_unfinished(self) -> bool:
        """Whether a frame is held back that has less in it than the one before."""
        head, before = self.output.head, self.expected
        return bool(before and (head.lines < before.lines or head.charts < before.charts))

    def interrupt(self) -> None:
        """Stop has cut the code short, and the last whole frame is better to look at than part of one."""
        if self.is_unfinished:
            self.output, self.unsent, self.updates, self.expected = Truncation(), [], {}, None

    def present(self) -> None:
        self.take_text()
        self.send_all()

    def settle(self) -> None:
        self.take_text()
        self.send_all(settled=True)

    def close(self) -> None:
        self.settle()

    def send_all(self, *, settled: bool = False) -> None:
        """While output still pours in, the tail is sent seldom, and without its costly charts."""
        events = [*self.unsent, *self.updates.values()]
        is_redrawn = bool(self.expected or self.updates)
        self.unsent, self.updates, self.expected = [], {}, None
        if self.output.tail_changed and (settled or monotonic() >= self.tail_due):
            events.append(self.output.tail_event(with_charts=settled))
            self.tail_due = monotonic() + TAIL_SECONDS
        if events:
            self.ticks_since_sent = 0
        if len(events) > 1 and (is_redrawn or any("replace" in event for event in events)):
            events = [{"type": "frame", "events": events}]
        for event in events:
            self.emit(event)


class SteppedScreen(Screen):
    """For Step through, which shows every state of the output: nothing is held back or dropped.

    `position` is how much has been sent, as runtime/page/stepper/recording.ts measures it.
    """

    def send(self) -> None:
        self.present()

    def send_all(self, *, settled: bool = False) -> None:
        for event in (*self.unsent, *self.updates.values()):
            self.position += len(event["text"]) + ("replace" in event) if event["type"] == "text" else 1
        super().send_all(settled=settled)


class UnwatchedScreen(Screen):
    """For the build, which saves only how the output stands at the end."""

    def __init__(self, emit: Callable[[Any], None]) -> None:
        super().__init__(emit)
        self.clears = 0
        #: Each after the number of clears before it, and of events since the last one.
        self.lasting: list[tuple[int, int, Json]] = []

    def show_lasting(self, event: Json) -> None:
        self.lasting.append((self.clears, self.output.head.events, event))

    def add(self, event: Json) -> None:
        self.clears += event["type"] == "clear"
        super().add(event)

    def send_all(self, *, settled: bool = False) -> None:
        self.unsent = []

    def close(self) -> None:
        self.take_text()
        output, lasting = self.output, self.lasting
        self.output, self.lasting = Truncation(), []
        events = list(map(without_slot, output.head.kept))
        for clears, place, event in reversed(lasting):
            events.insert(place if clears == self.clears else 0, event)
        if output.tail:
            tail = output.tail_event(with_charts=True)
            events.append(tail | {"events": list(map(without_slot, tail["events"]))})
        for event in events:
            self.emit(event)


def without_slot(event: Json) -> Json:
    shown: Json = event["event"] if event["type"] == "slot" else event
    return shown
