"""Gives the learner's code a laptop's `sys.maxsize`, since lessons use it as a number larger than any other.

Libraries keep the true one: they pass it to C, or tell the platform's width by it.
"""

import ast
import sys
from collections.abc import Callable
from typing import Any

from .callers import export_to_learners

LAPTOP, NATIVE = 2**63 - 1, sys.maxsize
CALLER = "_call_with_maxsize"


def adapt() -> None:
    if NATIVE != LAPTOP:
        export_to_learners(sys, {"maxsize": LAPTOP})
    vars(sys)[CALLER] = call_with_maxsize


def rewrite_calls(tree: ast.AST) -> None:
    """Send through `call_with_maxsize` each call that has it as an argument."""
    for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call)]:
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
        if any(getattr(each, "attr", getattr(each, "id", None)) == "maxsize" for each in arguments):
            caller = ast.parse(f"__import__('sys').{CALLER}", mode="eval").body
            for node in ast.walk(caller):
                ast.copy_location(node, call.func)
            call.func, call.args = caller, [call.func, *call.args]


def call_with_maxsize(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Where C takes it as a size, as in `islice(items, sys.maxsize)`, it means "no limit"."""
    try:
        return function(*args, **kwargs)
    except (OverflowError, ValueError) as error:
        # Python code may have done part of its work by now, and C checks its arguments first.
        is_from_c = error.__traceback__ and not error.__traceback__.tb_next
        if not is_from_c or not ("ssize_t" in str(error) or "sys.maxsize" in str(error)):
            raise
    return function(*map(narrowed, args), **{name: narrowed(value) for name, value in kwargs.items()})


def narrowed(value: Any) -> Any:
    return NATIVE if value is LAPTOP else value
