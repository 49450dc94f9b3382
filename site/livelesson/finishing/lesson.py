"""Gathers a page's drafts into a lesson: its cells, with their checks and solutions, and its questions."""

import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath

from livelesson.drafts import Draft, Json
from livelesson.finishing.cell_names import name_cells
from livelesson.reading.fence_kinds import FENCE_KINDS
from livelesson.reading.lesson import Cell, Lesson

__all__ = ["Cell", "Lesson", "gather"]

MOST_CHARACTERS = 100_000
MOST_CELLS = 2_000


def gather(drafts: list[Draft]) -> Lesson | None:
    """None for a page that did not come from Markdown."""
    page = next((draft for draft in drafts if draft.data["kind"] == "page"), None)
    if page is None:
        return None
    file, meta = page.data["file"], page.data["meta"]
    given = next((value for key, value in meta.items() if key.lower() == "id"), None)
    name = str(PurePosixPath(file).with_suffix("") if given in (None, "") else given)
    lesson = Lesson(
        unicodedata.normalize("NFC", name), page.data["title"], file, page.data["url"], meta, page
    )
    fences = [draft for draft in drafts if draft.data["kind"] != "page"]
    sound = [(FENCE_KINDS[draft.data["kind"]], draft) for draft in _sound(lesson, fences)]
    for kind, draft in sound:
        kind.add(lesson, draft)
    if len(lesson.cells) > MOST_CELLS:
        lesson.fault(None, f"A page can have {MOST_CELLS:,} cells at most. Split it into several pages.")
        lesson.cells.clear()
        return lesson
    for kind, draft in sound:
        kind.link(lesson, draft)
    for kind, draft in sound:
        kind.conclude(lesson, draft)
    name_cells([cell.spec for cell in lesson.cells], list(_paragraphs_above(lesson.cells, fences)))
    _check_group_names(lesson)
    for cell in lesson.cells:
        if "raises" in cell.spec or "check" in cell.spec:
            cell.spec["mayFail"] = True
    return lesson


def _sound(lesson: Lesson, fences: list[Draft]) -> Iterator[Draft]:
    """Reports the mistakes that a fence of any kind can have, and yields the fences that have none."""
    id_lines: dict[str, int] = {}
    for draft in fences:
        line, options = draft.data["line"], draft.data.get("options", {})
        if draft.data["kind"] == "problem":
            lesson.fault(line, draft.data["cause"])
        elif (size := len(draft.data["body"])) > MOST_CHARACTERS:
            cause = f"This fence has {size:,} characters; the limit is {MOST_CHARACTERS:,}."
            lesson.fault(line, f"{cause} Put data in a file, and list it under `files:` in the front matter.")
        elif options.get("id") in id_lines:
            lesson.fault(line, f'The id "{options["id"]}" is already used on line {id_lines[options["id"]]}.')
        else:
            yield draft
        if "id" in options:
            id_lines.setdefault(options["id"], line)


def _paragraphs_above(cells: list[Cell], fences: list[Draft]) -> Iterator[list[str]]:
    """For each cell, those since the cell before."""
    of_cells = {id(cell.draft) for cell in cells}
    above: list[str] = []
    for draft in fences:
        above += draft.data.get("above", [])
        if id(draft) in of_cells:
            yield above
            above = []


def _check_group_names(lesson: Lesson) -> None:
    first: dict[str, Json] = {}
    for spec in (cell.spec for cell in lesson.cells if "group" in cell.spec):
        other = first.setdefault(spec["group"].casefold(), spec)
        if other["group"] != spec["group"]:
            cause = f'group="{spec["group"]}" differs only in case from that on line {other["line"]}.'
            lesson.fault(spec["line"], f"{cause} Spell them alike, or give one another name.")
