"""Keeps the garbage collector from repeating, in every run, a walk over what earlier steps made.

It walks all live objects once enough new ones have been made. A checkpoint taken just short of that count
would cost each later run the walk. `gc.freeze` is no cure: it makes building a large list quadratic.
"""

from gc import collect, set_threshold

# Ten times Python's own, and more than most cells ever make.
NEW_OBJECTS = 20_000


def collect_less_often() -> None:
    set_threshold(NEW_OBJECTS)


def restart_count() -> None:
    """For the end of a step that a checkpoint may follow."""
    collect(0)
