"""The kinds of fence. A new kind is a module here and a line in this table."""

from .base import FenceKind
from .check import Check
from .question import Question
from .run import Run
from .solution import Solution

#: By the word that names each in a header.
FENCE_KINDS: dict[str, FenceKind] = {
    "run": Run(),
    "check": Check(),
    "solution": Solution(),
    "question": Question(),
}
