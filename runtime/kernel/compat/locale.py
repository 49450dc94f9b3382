"""Refuses locales that are not there. The C library accepts any name, and then stays as it was."""

from collections.abc import Callable, Iterable
from locale import Error

from ..errors.rules import explained

REAL = {"", "C", "POSIX", "C.UTF-8", "C.UTF8"}


def setlocale(
    environment: object,
    original: Callable[..., str],
    category: int,
    locale: str | Iterable[str] | None = None,
) -> str:
    before = original(category)
    result = original(category, locale)
    # For LC_ALL, the result may list the name of each category.
    if locale is not None and not REAL.issuperset(result.upper().split(";")):
        original(category, before)
        raise explained(Error("unsupported locale setting"), "locale")
    return result
