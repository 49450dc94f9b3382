"""What the tables of explanations share. The words are in locales/, under `explain`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from ..protocol import Phrase

Error = TypeVar("Error", bound=BaseException)
#: A kind of error, a pattern for its message, and a key. Named groups fill the placeholders of the text.
Rule = tuple[type[BaseException], str, str]


def first_match(rules: list[Rule], error: BaseException, text: str) -> Phrase | None:
    for kind, pattern, key in rules:
        if isinstance(error, kind) and (match := re.search(pattern, text[:300])):
            return phrase(key, **match.groupdict())
    return None


def explained(error: Error, key: str, **values: str | float) -> Error:
    """For an error that the kernel raises, and so knows the cause of."""
    vars(error)["_explanation"] = phrase(key, **values)
    return error


def phrase(key: str, **values: str | float) -> Phrase:
    return {"key": f"explain.{key}", "values": values} if values else {"key": f"explain.{key}"}
