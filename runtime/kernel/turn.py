"""One cell's turn in an attempt at a run: from its code to the events that close it."""

from contextlib import nullcontext
from typing import Any

from . import rich
from .execution import execute, interruptibly
from .host import Json
from .journal import Journal, current_journal
from .outcome import Outcome
from .screen import CLIP_CHARACTERS, clip
from .transcript import Transcript
from .trap import Unwind
from .world import World


class Turn:
    def __init__(
        self, world: World, cell: Json, filename: str, journal: Journal, transcript: Transcript
    ) -> None:
        self.world = world
        self.console = world.waiter.console
        self.stopper = world.waiter.stopper
        self.shown: bool = cell["shown"]
        self.journal = journal
        self.transcript = transcript
        self.outcome = Outcome(cell["source"], filename, world.variables)
        world.outcomes.append(self.outcome)
        self.closing: list[Json] = []
        self.error: Json | None = None
        self.recorder: Any = None

    def record_steps(self, filenames: list[str]) -> None:
        from .tracing import Recorder

        self.recorder = Recorder(set(filenames), self.console.position, self.outcome.filename)

    async def play(self) -> None:
        world = self.world
        self.journal.rewind()
        world.context.run(current_journal.set, self.journal)
        world.chance.begin(self.journal)
        self.console.attach(self.transcript)
        self.console.settle()
        try:
            with rich.displaying(self.console.flush):
                await execute(world, self.outcome, self.recorder or nullcontext())
                if self.shown and self.outcome.value is not None:
                    interruptibly(world, self.show_value, self.outcome.value)
        except BaseException as error:
            self.stopper.armed = False
            self.outcome.error = error
        if self.stopper.unwinding:
            return
        if isinstance(self.outcome.error, MemoryError):
            world.free_variables()
        world.chance.end()
        world.flush_files()
        self.console.settle()
        self.console.attach(None)
        world.loops.drop_leftovers()
        self.describe_ending()
        self.offer_files()

    def show_value(self, value: object) -> None:
        if event := rich.value_event(value):
            self.closing.append(event)
            return
        text = repr(value)
        self.closing.append({"type": "value", "text": clip(text)})
        if len(text) > CLIP_CHARACTERS:
            self.closing.append(rich.note("run.clipped", characters=len(text)))

    def describe_ending(self) -> None:
        error = self.outcome.error
        if self.outcome.exited:
            self.closing.append(rich.note("run.exited"))
        elif error is not None:
            with self.world.importer.apart():
                self.error = self.world.reporter.event(error, self.outcome.filename)
            if self.stopper.requested and isinstance(error, KeyboardInterrupt):
                self.error["explanation"] = {"key": "run.stopped"}
            self.closing.append(self.error)

    def describe_forced_stop(self) -> None:
        """For code that caught the interrupt and went on."""
        error = self.outcome.error
        while error is not None and isinstance(error.__context__, Unwind):
            error = error.__context__
        self.outcome.error = KeyboardInterrupt().with_traceback(error.__traceback__ if error else None)
        self.describe_ending()

    def offer_files(self) -> None:
        if (written := self.world.folder.written()) and self.shown:
            with self.world.importer.apart():
                from .downloads import file_events

                self.closing += file_events(written)

    def check(self, source: str) -> Json:
        self.world.restore_builtins()
        from .checks import run_check

        self.outcome.printed = "".join(self.transcript.printed)
        return interruptibly(self.world, run_check, source, self.outcome)
