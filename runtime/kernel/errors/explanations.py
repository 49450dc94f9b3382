"""Chooses a plain explanation for an error, by asking each kind of cause in turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .files import explain_file
from .syntax import explain_syntax
from .system import explain_exit, explain_import, explain_limit
from .values import explain_value

if TYPE_CHECKING:
    from ..protocol import Phrase


def explain(error: BaseException, message: str, explain_missing: Callable[[str], Phrase]) -> Phrase | None:
    if own := own_explanation(error):
        return own
    if isinstance(error, SyntaxError):
        return explain_syntax(error, message)
    if isinstance(error, SystemExit):
        return explain_exit(error)
    if isinstance(error, ImportError):
        return explain_import(error, message, explain_missing)
    return explain_limit(error) or explain_file(error, message) or explain_value(error, message)


def own_explanation(error: BaseException) -> Phrase | None:
    """The kernel's own errors carry one as `_explanation`. A library may wrap such an OSError in another."""
    link: BaseException | None = error
    seen = set()
    while link is not None and id(link) not in seen:
        own: Phrase | None = vars(link).get("_explanation")
        if own or not isinstance(error, OSError):
            return own
        seen.add(id(link))
        link = link.__cause__ or link.__context__
    return None
