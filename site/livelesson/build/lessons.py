"""Gathers a page's placeholders into a lesson: cells, with their checks and solutions, and questions."""

import unicodedata
from collections.abc import Iterator
from pathlib import PurePosixPath

from livelesson.build.cell_names import name_cells
from livelesson.json_type import Json
from livelesson.markdown.fence_kinds import FENCE_KINDS
from livelesson.markdown.lesson import Cell, Lesson, awaits_learner
from livelesson.markdown.placeholders import Placeholder

MOST_CHARACTERS = 100_000
MOST_CELLS = 2_000


def gather(placeholders: list[Placeholder]) -> Lesson | None:
    """None for a page that did not come from Markdown."""
    page = next((placeholder for placeholder in placeholders if placeholder.data["kind"] == "page"), None)
    if page is None:
        return None
    file, meta = page.data["file"], page.data["meta"]
    given = next((value for key, value in meta.items() if key.lower() == "id"), None)
    name = str(PurePosixPath(file).with_suffix("") if given in (None, "") else given)
    lesson = Lesson(
        unicodedata.normalize("NFC", name), page.data["title"], file, page.data["url"], meta, page
    )
    fences = [placeholder for placeholder in placeholders if placeholder.data["kind"] != "page"]
    sound = [(FENCE_KINDS[placeholder.data["kind"]], placeholder) for placeholder in _sound(lesson, fences)]
    for kind, placeholder in sound:
        kind.add(lesson, placeholder)
    if len(lesson.cells) > MOST_CELLS:
        lesson.fault(None, f"A page can have {MOST_CELLS:,} cells at most. Split it into several pages.")
        lesson.cells.clear()
        return lesson
    for kind, placeholder in sound:
        kind.link(lesson, placeholder)
    for kind, placeholder in sound:
        kind.conclude(lesson, placeholder)
    name_cells([cell.spec for cell in lesson.cells], list(_paragraphs_above(lesson.cells, fences)))
    _check_group_names(lesson)
    for cell in lesson.cells:
        if "raises" in cell.spec or awaits_learner(cell.spec):
            cell.spec["mayFail"] = True
    return lesson


def _sound(lesson: Lesson, fences: list[Placeholder]) -> Iterator[Placeholder]:
    """Reports the mistakes that a fence of any kind can have, and yields the fences that have none."""
    id_lines: dict[str, int] = {}
    for placeholder in fences:
        line, options = placeholder.data["line"], placeholder.data.get("options", {})
        if placeholder.data["kind"] == "problem":
            lesson.fault(line, placeholder.data["cause"])
        elif (size := len(placeholder.data["body"])) > MOST_CHARACTERS:
            cause = f"This fence has {size:,} characters; the limit is {MOST_CHARACTERS:,}."
            lesson.fault(line, f"{cause} Put data in a file, and list it under `files:` in the front matter.")
        elif options.get("id") in id_lines:
            lesson.fault(line, f'The id "{options["id"]}" is already used on line {id_lines[options["id"]]}.')
        else:
            yield placeholder
        if "id" in options:
            id_lines.setdefault(options["id"], line)


def _paragraphs_above(cells: list[Cell], fences: list[Placeholder]) -> Iterator[list[str]]:
    """For each cell, those since the cell before."""
    of_cells = {id(cell.placeholder) for cell in cells}
    above: list[str] = []
    for placeholder in fences:
        above += placeholder.data.get("above", [])
        if id(placeholder) in of_cells:
            yield above
            above = []


def _check_group_names(lesson: Lesson) -> None:
    first: dict[str, Json] = {}
    for spec in (cell.spec for cell in lesson.cells if "group" in cell.spec):
        other = first.setdefault(spec["group"].casefold(), spec)
        if other["group"] != spec["group"]:
            cause = f'group="{spec["group"]}" differs only in case from that on line {other["line"]}.'
            lesson.fault(spec["line"], f"{cause} Spell them alike, or give one another name.")
