"""Runs that nobody sees, played before the checkpoint that every script starts from.

A browser compiles each part of Python on first use, and Python imports the kernel's modules and fills its
caches. Without a rehearsal, the rewind would make every run pay for those last two.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ..compat.collector import restart_count
from ..completion import hints  # noqa: F401
from .cell import CellRun, run_check
from .script import Script

if TYPE_CHECKING:
    from ..protocol import CellSource
    from .environment import Environment

PLAIN = """\
def mean(values):
    return sum(values) / len(values)

points = [[x, x * 0.5] for x in range(3)]
for x, y in points:
    if x > 0:
        print("Point", x, f"{y:.1f}")
"""
# Busy enough for the browser to optimise what arithmetic and containers need.
BUSY = """\
def work(n):
    counts, total = {}, 0.0
    for i in range(300, n):
        key = i * 7 % 11 + i // 1000 - 1
        counts[key] = counts.get(key, 0) + 1
        total += (i / 3 - 0.5) ** 2 if i > key else len(str(i))
    return total

sorted(range(300, 600, 2), key=work)
"""
CHART = "plot({'series': [{'points': [[0, 1], [1, 2]]}]})"
CHECK = "expect('mean([1, 2])', 1.5)"
# Each is short, since a real run waits for the one under way. The likeliest comes first.
REHEARSALS: list[tuple[str, Literal["run", "check", "trace"]]] = [
    (PLAIN, "run"),
    (CHART, "run"),
    ("totl", "run"),
    (PLAIN, "check"),
    (PLAIN, "trace"),
    (BUSY, "run"),
]


def rehearse(environment: Environment, number: int) -> bool:
    """False if there is no rehearsal of that number. The worker passes on none of its events."""
    if number >= len(REHEARSALS):
        return False
    source, mode = REHEARSALS[number]
    cell: CellSource = {"key": "", "label": "rehearsal", "source": source, "shown": True, "mayFail": False}
    script = Script(environment)
    next(
        CellRun(
            script, {"type": "cell", "cell": cell, "mode": mode, "endsScript": False, "wheels": []}
        ).play()
    )
    if mode == "check":
        run_check(script, {"type": "check", "source": CHECK, "wheels": []})
    restart_count()
    return True
