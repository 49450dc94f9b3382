"""Tk's dialog boxes, asked as `input()` asks."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from ..output.values import note

if TYPE_CHECKING:
    from ..execution.environment import Environment


def ask_text(title: str, prompt: str) -> str | None:
    """None where nobody can answer, as after Cancel."""
    try:
        return input(f"{str(prompt or title).rstrip()} ")
    except EOFError:
        return None


def ask_number(
    environment: Environment, title: str, prompt: str, default: Any, least: Any, most: Any
) -> float | None:
    low, high = -inf if least is None else least, inf if most is None else most
    question = prompt if default is None else f"{str(prompt).rstrip()} [{default}]"
    while answer := (ask_text(title, question) or "").strip():
        try:
            if low <= float(answer) <= high:
                return float(answer)
            advice = note("turtle.out_of_range", low=written(low), high=written(high))
        except ValueError:
            advice = note("turtle.not_a_number")
        environment.console.flush({**advice})
    return None if default is None else float(default)


def written(limit: float) -> str:
    return str(limit).replace("inf", "∞")
