"""Tries each exercise as a learner would: the untouched starter must fail, and the solution pass."""

from livelesson.build.requests import Run, cell_source, described, first, request
from livelesson.json_type import Json
from livelesson.locales.phrases import in_words
from livelesson.locales.text import default_text
from livelesson.markdown.lesson import Cell, Lesson
from livelesson.runtime.sandbox import SandboxError


def try_exercises(lesson: Lesson, group: list[Cell], run: Run) -> None:
    for number, cell in enumerate(group):
        if "check" in cell.spec:
            try:
                _try(lesson, group[: number + 1], run)
            except SandboxError as error:
                lesson.fault(cell.lines["check"], f"This check did not finish: {error.cause}.")


def _try(lesson: Lesson, cells: list[Cell], run: Run) -> None:
    cell = cells[-1]
    manual = [other for other in cells if other.spec.get("manual")]
    check_ran = False
    if not manual:
        check_ran = _judge(lesson, cells, run, solved=False)
    # A manual starter may never end, but its solution must.
    if "solution" in cell.spec and all("solution" in other.spec for other in manual):
        check_ran |= _judge(lesson, cells, run, solved=True)
    if not check_ran:
        source = f"_ = compile({cell.spec['check']!r}, 'check', 'exec')"
        if error := first(
            run(request(lesson, [cell_source(cell, shown=True) | {"source": source}])), "error"
        ):
            cause = f'The check of "{cell.spec["id"]}" breaks. {error["name"]}: {error["message"]}'
            lesson.fault(cell.lines["check"], cause)


def _judge(lesson: Lesson, cells: list[Cell], run: Run, solved: bool) -> bool:
    """Whether the code got as far as its check. Earlier exercises are solved when this one is."""
    cell, name = cells[-1], cells[-1].spec["id"]
    sources = [cell_source(other, shown=other is cell, solved=solved) for other in cells]
    events = run(request(lesson, sources, mode="check", check=cell.spec["check"], standing=len(cells) - 1))
    verdict: Json = first(events, "check") or {"passed": False, "feedback": []}
    error = first(events, "error")
    feedback = " ".join(in_words(phrase, default_text()) for phrase in verdict["feedback"])
    if verdict.get("broken"):
        cause = f'The check of "{name}" breaks. {feedback}'
        if not any(problem.cause == cause for problem in lesson.problems):
            lesson.fault(cell.lines["check"], cause)
    elif verdict["passed"] and not solved:
        lesson.fault(cell.spec["line"], f'The starter of "{name}" passes its check before anyone touches it.')
    elif solved and not verdict["passed"] and not _needs_typing(cells, events):
        reason = described(error) if error else feedback
        lesson.fault(cell.lines["solution"], f'The solution of "{name}" fails its check. {reason}')
    return error is None


def _needs_typing(cells: list[Cell], events: list[Json]) -> bool:
    asks = first(events, "input") or any("input(" in cell.spec.get("solution", "") for cell in cells[:-1])
    return bool(asks) and any(cell.spec.get("manual") for cell in cells)
