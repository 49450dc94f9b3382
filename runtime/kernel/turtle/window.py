"""One cell's view of the scene: it sends frames, keeps the pace, and runs the program's handlers."""

from __future__ import annotations

import ast
import linecache
from collections.abc import Iterator
from functools import cache
from sys import _getframe
from types import FrameType
from typing import TYPE_CHECKING, Any

from ..interrupts.stop import Phase
from ..output.values import note
from ..replay.clocks import STEADY, Clock
from .description import describe
from .errors import Terminator
from .handlers import Handler, Handlers
from .messages import Action, UrlInbox, WorkerInbox, unpack
from .pacing import FRAME_SECONDS, Pacer
from .scene import Scene

if TYPE_CHECKING:
    from ..execution.environment import Environment
    from ..protocol import TurtleEvent


class Window:
    """It is *watched* if a learner has pressed Run on this cell. Otherwise nothing pauses or waits."""

    def __init__(self, environment: Environment, scene: Scene, handlers: Handlers, *, shown: bool) -> None:
        self.environment = environment
        self.scene = scene
        self.handlers = handlers
        self.scope = scope = environment.scope
        self.shown = shown and scope.is_running and scope.is_shown and bool(environment.console.transcript)
        self.watched = self.shown and scope.viewer is not None
        reduced_motion = bool(scope.viewer and scope.viewer["reducedMotion"])
        self.pacer = Pacer(environment.waiter.sleep, reduced_motion=reduced_motion)
        #: Whether the scene has changes that may be shown as they stand.
        self.is_ready = False
        self.sent_at = 0.0
        self.is_closed = False
        self.handlers_running = 0
        #: Made when the program first waits for a key, click or timer.
        self.inbox: WorkerInbox | UrlInbox | None = None
        self.controls: dict[str, Any] | None = None
        self.polled_at = self.ticked_at = 0.0
        self.messages = Clock("turtle messages", self.take_message)
        self.elapsed = Clock("turtle timers", self.take_time)
        if shown and scope.is_running:
            scope.push(self.finish)
        if self.shown:
            assert environment.console.transcript
            self.output = environment.console.transcript.screen
            scene.images_sent.clear()
            scene.resend()
            environment.console.pause()
            environment.console.on_flush = self.flush
            self.emit({}, first=True)

    # Frames

    def emit(self, frame: dict[str, Any], *, first: bool = False) -> None:
        event: TurtleEvent = {"type": "turtle", "size": self.scene.room, "frame": frame}
        self.output.show_lasting({**event, "first": True} if first else {**event})

    def send(self, **more: object) -> None:
        self.is_ready = False
        if self.scope.recorder:
            more["step"] = len(self.scope.recorder.steps)
        # Stop must not come between taking the changes and sending them.
        self.environment.control.call(
            lambda: self.emit(self.scene.take_changes() | more), interruptible=False
        )
        self.sent_at = STEADY.real()

    def flush(self) -> None:
        """Called at each tick, sleep and wait."""
        if self.is_ready:
            self.send()

    def show(self, *, at_once: bool = False) -> None:
        """The scene may be seen as it stands."""
        if self.watched:
            self.is_ready = True
            if at_once or STEADY.real() - self.sent_at >= FRAME_SECONDS:
                self.send()
        elif self.shown and self.scope.recorder:
            self.send()

    def finish(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        """The cell's code has ended. A closed window is no error."""
        if self.shown and self.environment.control.phase is not Phase.ABANDONED:
            self.send(description=describe(self.scene), controls=None)
        self.shown = self.watched = self.is_ready = False
        return isinstance(error, Terminator)

    # Animation

    def duration(self, seconds: float, speed: int) -> float:
        """A game keeps its pace however long it goes on."""
        if not self.watched or self.environment.control.replaying:
            return 0
        if self.inbox:
            return seconds
        return self.pacer.shortened(seconds, speed, self.scene.points + len(self.scene.items))

    def glide(self, seconds: float) -> Iterator[float]:
        """Yields how far a move has got at each frame before its last."""
        frames = int(seconds / FRAME_SECONDS)
        for frame in range(1, frames + 1):
            yield frame / (frames + 1)
            self.show()
            self.pacer.pause(FRAME_SECONDS)

    def refresh(self, seconds: float, *, is_update: bool = False) -> None:
        """Show the scene and pause. A program that is busy with a loop hears keys, clicks and timers here."""
        self.show(at_once=is_update and seconds > 0.001)
        handlers = self.handlers
        is_game = handlers.wants_input or bool(handlers.timers)
        if self.watched:
            self.pacer.pause(seconds, must_rest=is_game)
            if is_game and ((is_update and not self.handlers_running) or self.is_in_loop()):
                self.dispatch()
        elif handlers.wants_input and self.scope.is_running and self.is_in_loop():
            # Nobody can play, so the game is over as it starts.
            raise Terminator
        if self.is_closed:
            raise Terminator

    def is_in_loop(self) -> bool:
        """Whether the learner's code, as far out as the handler that is running, is in a `while` loop."""
        frame: FrameType | None = _getframe()
        while frame and frame.f_code is not Window.call.__code__:
            filename = frame.f_code.co_filename
            if self.environment.reporter.is_learners(filename) and frame.f_lineno in loop_lines(filename):
                return True
            frame = frame.f_back
        return False

    # Handlers

    def wait(self) -> None:
        """Run handlers until the window is closed or none is left."""
        handlers = self.handlers
        try:
            self.show()
            while self.watched and not self.is_closed and (handlers.wants_input or handlers.timers):
                self.dispatch()
                self.show()
                soonest = handlers.timers[0][0] - handlers.now if handlers.timers else FRAME_SECONDS
                self.environment.waiter.sleep(min(max(soonest, 0.001), FRAME_SECONDS))
        except Terminator:
            pass
        self.is_closed = False

    def dispatch(self) -> None:
        handlers = self.handlers
        if not self.inbox:
            host = self.environment.host
            self.inbox = WorkerInbox(host) if host.can_block() else UrlInbox()
            self.ticked_at = STEADY.real()
            if isinstance(self.inbox, UrlInbox) and not self.inbox.works:
                self.environment.console.flush({**note("turtle.deaf")})
        if code := int(self.messages.read()):
            message = unpack(code)
            self.is_closed |= message.action == Action.CLOSE
            for handler in [] if self.is_closed else handlers.calls_for(message):
                self.call(handler)
        if handlers.timers:
            handlers.now += self.elapsed.read()
            for handler in handlers.due_timers():
                self.call(handler)
        else:
            self.ticked_at = STEADY.real()

    def call(self, handler: Handler) -> None:
        self.handlers_running += 1
        try:
            if not self.is_closed:
                handler()
        finally:
            self.handlers_running -= 1

    def take_message(self) -> int:
        """0 if there is none. The page sends one only when it has been invited to."""
        assert self.inbox
        if STEADY.real() - self.polled_at < FRAME_SECONDS / 2:
            return 0
        self.polled_at = STEADY.real()
        message = self.inbox.take(len(self.handlers.key_names))
        frame: dict[str, Any] = {}
        if message or self.controls is None:
            frame["invitation"] = self.inbox.invitation()
        if (controls := self.handlers.controls()) != self.controls:
            frame["controls"] = self.controls = controls
        if frame:
            self.emit(frame | {"description": describe(self.scene)} if "controls" in frame else frame)
        return message

    def take_time(self) -> float:
        """Seconds since it last gave any. It gives 0 between frames, to keep the journal short."""
        now = STEADY.real()
        elapsed = now - self.ticked_at
        if self.handlers.now + elapsed < self.handlers.timers[0][0] and elapsed < FRAME_SECONDS:
            return 0
        self.ticked_at = now
        return elapsed


@cache
def loop_lines(filename: str) -> set[int]:
    tree = ast.parse("".join(linecache.getlines(filename)))
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.While))
    return {line for loop in loops for line in range(loop.lineno, (loop.end_lineno or 0) + 1)}
