"""The build's side of `@slider`, `@choice` and `@drag`. The page's own parser reads the comments."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from .errors import LessonError
from .phrases import in_words
from .sandbox import run_script
from .text import default_text

# Only an estimate of the controls' height: the page corrects it.
CONTROL_ROW = re.compile(r"^[ \t]*[^#\s].*[# \t]@(?:slider|choice|drag)\b", re.MULTILINE | re.IGNORECASE)


def controls_html(source: str) -> str:
    """Room for a cell's controls, so that nothing shifts when they appear."""
    rows = len(CONTROL_ROW.findall(source))
    return f'<div class="ll-controls" style="--ll-rows:{rows}"></div>' if rows else ""


def control_errors(specs: Iterable[Mapping[str, Any]]) -> list[LessonError]:
    """What is wrong with the controls of these cells, each a CellSpec (runtime/page/site.ts)."""
    annotated = list(specs)
    if not annotated:
        return []
    cells = [{"source": spec["source"], "built": spec.get("built")} for spec in annotated]
    return [
        LessonError(spec["file"], spec["line"] + fault["line"], in_words(fault["phrase"], default_text()))
        for spec, faults in zip(annotated, run_script("controls", cells), strict=True)
        for fault in faults
    ]
