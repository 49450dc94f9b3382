"""Gathers a page's drafts into a lesson: its cells, with their checks and solutions, and its questions."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from livelesson.drafts import Draft, Json
from livelesson.errors import LessonError, suggestion
from livelesson.finishing.cell_names import name_cells
from livelesson.python_source import COMMENT_OR_STRING

MOST_CHARACTERS = 100_000
MOST_CELLS = 2_000

_INDENTATION = re.compile(COMMENT_OR_STRING + r"| (?P<indentation>^[ \t]+)", re.VERBOSE | re.MULTILINE)


@dataclass
class Cell:
    #: CellSpec of runtime/page/site.ts.
    spec: Json
    draft: Draft
    #: The lines of its `check` and `solution` fences.
    lines: dict[str, int] = field(default_factory=dict)


@dataclass
class Lesson:
    id: str
    title: str
    file: str
    url: str
    meta: Json
    #: Where the lesson's own element goes.
    draft: Draft
    cells: list[Cell] = field(default_factory=list)
    questions: list[Draft] = field(default_factory=list)
    #: Ids of the cells that have a check and of the questions, in page order.
    exercises: list[str] = field(default_factory=list)
    #: Resources of runtime/protocol.ts.
    resources: Json = field(default_factory=lambda: {"wheels": [], "files": {}})
    problems: list[LessonError] = field(default_factory=list)

    @property
    def is_live(self) -> bool:
        return bool(self.cells or self.questions)

    def fault(self, line: int | None, cause: str) -> None:
        self.problems.append(LessonError(self.file, line, cause))

    def groups(self) -> list[list[Cell]]:
        """The cells that share variables. A cell with no group is a group of one."""
        groups: dict[object, list[Cell]] = {}
        for number, cell in enumerate(self.cells):
            groups.setdefault(cell.spec.get("group", number), []).append(cell)
        return list(groups.values())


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
    if sum(draft.data["kind"] == "run" for draft in fences) > MOST_CELLS:
        lesson.fault(None, f"A page can have {MOST_CELLS:,} cells at most. Split it into several pages.")
        return lesson
    _add_fences(lesson, fences)
    _attach(lesson, [draft for draft in fences if draft.data["kind"] in ("check", "solution")])
    _check_group_names(lesson)
    checked = {cell.spec["id"]: cell.draft for cell in lesson.cells if "check" in cell.spec}
    for draft in fences:
        name = draft.data.get("options", {}).get("id")
        if name and (draft.data["kind"] == "question" or checked.get(name) is draft):
            lesson.exercises.append(name)
    return lesson


def _add_fences(lesson: Lesson, fences: list[Draft]) -> None:
    id_lines: dict[str, int] = {}
    above: list[list[str]] = [[]]
    for draft in fences:
        kind, line, options = draft.data["kind"], draft.data["line"], draft.data.get("options", {})
        above[-1] += draft.data.get("above", [])
        if kind == "problem":
            lesson.fault(line, draft.data["cause"])
        elif (size := len(draft.data["body"])) > MOST_CHARACTERS:
            cause = f"This fence has {size:,} characters; the limit is {MOST_CHARACTERS:,}."
            lesson.fault(line, f"{cause} Put data in a file, and list it under `files:` in the front matter.")
        elif options.get("id") in id_lines:
            lesson.fault(line, f'The id "{options["id"]}" is already used on line {id_lines[options["id"]]}.')
        elif kind == "question":
            lesson.questions.append(draft)
        elif kind == "run":
            given = {name: value for name, value in options.items() if value}
            spec = {**given, "source": _code(draft), "file": lesson.file, "line": line}
            lesson.cells.append(Cell(spec, draft))
            above.append([])
        if "id" in options:
            id_lines.setdefault(options["id"], line)
    name_cells([cell.spec for cell in lesson.cells], above[:-1])


def _code(draft: Draft) -> str:
    """Indentation becomes spaces, as the editor types it. Tabs in strings stay."""
    body: str = draft.data["body"].rstrip()
    if "\t" not in body or draft.data["options"].get("raises") == "TabError":
        return body
    return _INDENTATION.sub(lambda found: found[0].expandtabs(4) if found["indentation"] else found[0], body)


def _attach(lesson: Lesson, extras: list[Draft]) -> None:
    by_id = {cell.spec["id"]: cell for cell in lesson.cells if "id" in cell.spec}
    for draft in extras:
        kind, line, name = draft.data["kind"], draft.data["line"], draft.data["options"]["for"]
        cell = by_id.get(name)
        if cell is None:
            lesson.fault(line, f'No cell on this page has id="{name}".{suggestion(name, by_id)}')
        elif kind in cell.lines:
            lesson.fault(line, f'"{name}" already has a {kind}, on line {cell.lines[kind]}.')
        elif cell.spec.get("hidden"):
            lesson.fault(line, f'"{name}" is hidden, so nobody could work on it.')
        elif not draft.data["body"].strip():
            lesson.fault(line, f"This {kind} is empty.")
        elif len(draft.data["body"]) <= MOST_CHARACTERS:
            cell.spec[kind] = _code(draft)
            cell.lines[kind] = line
    for name, cell in by_id.items():
        if list(cell.lines) == ["solution"] and not lesson.problems:
            lesson.fault(
                cell.lines["solution"], f'A solution needs a check. Add a fence: python check for="{name}"'
            )


def _check_group_names(lesson: Lesson) -> None:
    first: dict[str, Json] = {}
    for spec in (cell.spec for cell in lesson.cells if "group" in cell.spec):
        other = first.setdefault(spec["group"].casefold(), spec)
        if other["group"] != spec["group"]:
            cause = f'group="{spec["group"]}" differs only in case from that on line {other["line"]}.'
            lesson.fault(spec["line"], f"{cause} Spell them alike, or give one another name.")
