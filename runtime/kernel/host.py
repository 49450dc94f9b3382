"""What the kernel needs from the place where it runs: a worker, the build's sandbox or a test."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from .protocol import Event, Wait, WaitResult

Json = dict[str, Any]


class Host(Protocol):
    """While code runs, the host also raises SIGINT for Stop, and TICK every 25 ms."""

    def emit(self, event: Event) -> None:
        """Send one event, at once."""

    def can_block(self) -> bool:
        """Whether Python can be suspended here and now. That needs JSPI, which WebKit lacks."""

    def wait(self, wait: Wait) -> WaitResult | None:
        """None if the result is not ready and the host cannot block."""

    def place_file(self, name: str, path: str) -> None:
        """Put one of the run's files, the lesson's or the learner's, at this path."""

    def place_parts(self, asset: str, parts: list[tuple[str, int, int]]) -> None:
        """Make files from a downloaded asset. Each part is a path, a start and a length."""

    def library_lacks(self, module: str) -> bool:
        """Whether this module comes with the whole library, and that is not installed yet."""

    def install_library(self) -> None:
        """Make the whole standard library importable. Any download brings it along."""


# SIGUSR1, as Emscripten numbers it.
TICK = 10
