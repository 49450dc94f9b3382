"""What an author got wrong, and where."""

from collections.abc import Iterable
from difflib import get_close_matches


class LessonError(Exception):
    """`file` is from the lessons folder; `line` counts from 1, or is None for the file as a whole."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = file
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"


def is_declared(raised: str, declared: str) -> bool:
    """Whether an error is the one that `raises` names. Either name may start with its module's."""
    return raised.rpartition(".")[2] == declared.rpartition(".")[2]


def suggestion(written: str, known: Iterable[str]) -> str:
    """A sentence to append that offers the nearest known name, or nothing if none is near."""
    nearest = get_close_matches(written.lower(), known, n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
