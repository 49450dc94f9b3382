"""Makes a lesson, and the files that go with it, from a notebook."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from livelesson.notebooks.attachments import Belongings
from livelesson.notebooks.blocks import fenced
from livelesson.notebooks.code import Code
from livelesson.notebooks.magics import PROSE_MAGICS, cell_magic
from livelesson.notebooks.notebook import NotebookCell, read_notebook
from livelesson.notebooks.prose import Prose


@dataclass
class Imported:
    markdown: str
    #: By path from the page.
    files: dict[str, bytes]
    packages: list[str]
    #: What was changed or left out, each with the number of its cell.
    notes: list[tuple[int, str]]


def import_notebook(notebook: Path, page: Path) -> Imported:
    cells = [cell for cell in read_notebook(notebook) if cell.source]
    belongings = Belongings(notebook, page)
    shown = [cell for cell in cells if not cell.is_removed]
    texts = {cell.number: text for cell in shown if (text := _markdown(cell)) is not None}
    prose, code = Prose(list(texts.values()), page, belongings), Code(belongings)
    notes: dict[tuple[int, str], None] = {}

    def note_on(cell: NotebookCell, message: str) -> None:
        notes[cell.number, message] = None

    pieces = [] if prose.has_title else [f"# {_title(notebook)}"]
    for cell in cells:
        note = partial(note_on, cell)
        if cell.is_removed and cell.kind != "code":
            note("It is tagged remove-cell, and is left out.")
        elif cell.number in texts:
            if cell.kind != "markdown":
                note("It is now part of the lesson's text.")
            pieces.append(prose.rewrite(texts[cell.number], cell, note))
        elif cell.kind == "code":
            pieces.append(code.rewrite(cell, note))
        else:
            note(f"This {cell.kind} cell is shown as a listing.")
            pieces.append(fenced("text", cell.source))
    packages = list(code.needs.packages)
    # MkDocs names a page after its heading only if nothing comes before that.
    title = "" if pieces[0].startswith("# ") else prose.title
    front = {"title": title, "packages": packages, "files": list(belongings.declared)}
    settings = {key: value for key, value in front.items() if value}
    if settings:
        lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()]
        pieces.insert(0, f"---\n{''.join(lines)}---")
    return Imported("\n\n".join(filter(None, pieces)) + "\n", belongings.files, packages, list(notes))


def _markdown(cell: NotebookCell) -> str | None:
    if cell.kind == "markdown" or (cell.kind == "raw" and cell.format.endswith(("markdown", "html"))):
        return cell.source
    name, _, body = cell_magic(cell.source)
    return body if cell.kind == "code" and name in PROSE_MAGICS else None


def _title(notebook: Path) -> str:
    words = "".join(
        letter if letter.isalnum() or letter in ".,'()" else " " for letter in notebook.stem
    ).split()
    title = " ".join(words) or "Lesson"
    return title[0].upper() + title[1:]
