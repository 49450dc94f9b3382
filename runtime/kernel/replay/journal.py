"""What came into a step from outside: its seed, clock readings and typed answers."""

from __future__ import annotations

from itertools import chain, repeat
from os import urandom
from time import perf_counter
from typing import TYPE_CHECKING, ClassVar
from zlib import crc32

from ..internals.cpython import shake_256

if TYPE_CHECKING:
    from .. import protocol

MOST_READINGS = 200_000


class Readings:
    """Those of one clock. A browser's clock is coarse, so a busy loop repeats each value many times."""

    def __init__(self, values: list[float], repeats: list[int]) -> None:
        self.values = values
        self.repeats = repeats
        self.overflowed = False
        self.ahead = chain.from_iterable(map(repeat, values[:], repeats[:]))

    def record(self, value: float) -> None:
        if self.values and self.values[-1] == value:
            self.repeats[-1] += 1
        elif len(self.values) < MOST_READINGS:
            self.values.append(value)
            self.repeats.append(1)
        else:
            self.overflowed = True


class Journal:
    """Lets code run again as it ran before.

    The page keeps the seed and the answers, for when an earlier cell of a group has to run again. Clock
    readings serve only a replay, which interrupts/blocking.py describes.
    """

    #: That of the step under way.
    current: ClassVar[Journal | None] = None

    def __init__(self, step: protocol.CodeStep, earlier: protocol.Journal) -> None:
        replay = step.get("replay")
        fresh = stretch(step["seed"], 16) if "seed" in step else urandom(16)
        self.seed = replay["seed"] if replay else earlier.get("seed") or fresh.hex()
        self.started = replay["started"] if replay else perf_counter()
        self.readings = {name: Readings(*each) for name, each in replay["readings"].items()} if replay else {}
        self.answers = list(earlier.get("answers", []))
        self.asked = 0
        self.input_ended = False
        self.draws = 0
        self.seed_used = False
        #: What a library takes in while it is imported is not the cell's doing, and may not happen again.
        self.in_library = False
        self.library_draws = 0

    def entropy(self, size: int) -> bytes:
        """Bytes that follow from the seed, so that any number of them can be repeated."""
        if self.in_library:
            self.library_draws += 1
            return stretch(f"{self.seed} library {self.library_draws}", size)
        self.draws += 1
        return stretch(f"{self.seed} {self.draws}", size)

    def recall(self, prompt: str) -> str | None:
        """The answer given here before, unless the prompt has changed."""
        if self.asked < len(self.answers) and self.answers[self.asked][0] == checksum(prompt):
            self.asked += 1
            return self.answers[self.asked - 1][1]
        return None

    def remember(self, prompt: str, answer: str | None) -> None:
        self.input_ended = answer is None
        self.answers[self.asked :] = [] if answer is None else [(checksum(prompt), answer)]
        self.asked = len(self.answers)

    @property
    def is_complete(self) -> bool:
        return not any(each.overflowed for each in self.readings.values())

    def replay(self, results: list[tuple[str, protocol.WaitResult]], fingerprint: int) -> protocol.Replay:
        return {
            "seed": self.seed,
            "started": self.started,
            "readings": {name: (each.values[:], each.repeats[:]) for name, each in self.readings.items()},
            "results": results,
            "fingerprint": fingerprint,
        }

    def summary(self) -> protocol.Journal:
        """Empty for a cell that took in nothing."""
        summary: protocol.Journal = {}
        if self.seed_used or self.draws:
            summary["seed"] = self.seed
        if self.asked:
            summary["answers"] = self.answers[: self.asked]
        if self.readings:
            summary["clock"] = self.started
        return summary


def stretch(text: str, size: int) -> bytes:
    # hashlib would be one more download before the first result.
    return bytes(shake_256(text.encode(errors="replace")).digest(size))


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))
