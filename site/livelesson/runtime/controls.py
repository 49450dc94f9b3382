"""The build's side of a cell's controls. The page's own parser reads the comments, under deno."""

from collections.abc import Mapping, Sequence
from typing import Any

from livelesson.errors import LessonError
from livelesson.locales.phrases import in_words
from livelesson.locales.text import default_text
from livelesson.runtime.sandbox import run_script

#: A CellSpec (runtime/page/core/site.ts).
Spec = Mapping[str, Any]
#: What runtime/build/controls.ts says of one cell: how many `rows` its controls take, and their `faults`.
Report = Mapping[str, Any]


def read_controls(specs: Sequence[Spec]) -> list[Report]:
    cells = [{"source": spec["source"], "built": spec.get("built")} for spec in specs]
    return list(run_script("controls", cells)) if cells else []


def control_errors(spec: Spec, report: Report) -> list[LessonError]:
    return [
        LessonError(spec["file"], spec["line"] + fault["line"], in_words(fault["phrase"], default_text()))
        for fault in report["faults"]
    ]


def controls_html(spec: Spec) -> str:
    """Space for a cell's controls, so that nothing shifts when they appear."""
    rows = spec.get("controlRows")
    return f'<div class="ll-controls" style="--ll-rows:{rows}"></div>' if rows else ""
