"""Runs a lesson's cells for their built outputs, and holds each to what its options declare."""

from itertools import takewhile

from livelesson.build.requests import Run, cell_source, described, first, request
from livelesson.errors import is_declared
from livelesson.json_type import Json
from livelesson.markdown.lesson import Cell, Lesson
from livelesson.runtime.sandbox import SandboxError

# A larger file would slow every visit to the page. A live run still offers it.
LARGEST_BUILT_FILE = 100_000
_NOT_OUTPUT = {"begin", "end", "input", "loading", "check"}


def build_outputs(lesson: Lesson, group: list[Cell], run: Run) -> bool:
    """Sets `built` on each cell up to the first manual one. False if it found a problem."""
    cells = list(takewhile(lambda cell: not cell.spec.get("manual"), group))
    if not cells:
        return True
    try:
        sources = [cell_source(cell, shown=True) for cell in cells]
        events = _by_cell(run(request(lesson, sources, continues=len(cells) < len(group))))
    except SandboxError as error:
        lost = next((cell for cell in cells if cell.spec["key"] == error.key), cells[0])
        advice = 'If that is meant, add the option "manual". For a slow cell, raise the setting `time_limit`.'
        lesson.fault(lost.spec["line"], f"This cell did not finish: {error.cause}. {advice}")
        return False
    for number, cell in enumerate(cells):
        own = events.get(cell.spec["key"], [])
        if not cell.spec.get("hidden"):
            cell.spec["built"] = [event for event in own if _is_kept(event)]
        if fault := _fault(cell.spec, own, cells[:number]):
            lesson.fault(*fault)
            return False
    return True


def _is_kept(event: Json) -> bool:
    if event["type"] == "file":
        return len(event["data"]) * 3 // 4 <= LARGEST_BUILT_FILE
    return event["type"] not in _NOT_OUTPUT


def _by_cell(events: list[Json]) -> dict[str, list[Json]]:
    cells: dict[str, list[Json]] = {}
    current: list[Json] = []
    for event in events:
        if event["type"] == "begin":
            current = cells[event["key"]] = []
        # Each tail replaces the one before it.
        if event["type"] == "tail":
            current[:] = [earlier for earlier in current if earlier["type"] != "tail"]
        current.append(event)
    return cells


def _fault(spec: Json, events: list[Json], earlier: list[Cell]) -> tuple[int, str] | None:
    error, declared = first(events, "error"), spec.get("raises")
    if error and declared and is_declared(error["name"], declared):
        return None
    if first(events, "input"):
        return spec["line"], 'Nobody can answer this cell\'s input() at build. Add the option "manual".'
    if not error:
        cause = f'This cell has raises="{declared}", but it ran without an error.'
        return (spec["line"], cause) if declared else None
    if declared:
        advice = f'The cell has raises="{declared}", which is another error.'
    elif "check" in spec:
        return None
    else:
        advice = f'If the cell is meant to fail, add raises="{error["name"]}".'
        if any("check" in other.spec for other in earlier):
            advice += " It runs after its group's exercises as they are before anyone solves them."
    place = error.get("place") or {}
    line = spec["line"] + (place["line"] if place.get("key") == spec["key"] else 0)
    return line, f"{described(error)}\n{advice}"
