"""Reads nbgrader's answers and tests, from an instructor's notebook or from one that was released."""

import re
from collections.abc import Iterator
from dataclasses import replace

from livelesson.notebooks.exercises import CODE_STUB, answer, is_stub, split_regions, written_answer
from livelesson.notebooks.notebook import NotebookCell, Notes


def read_nbgrader(cells: list[NotebookCell], notes: Notes) -> Iterator[NotebookCell]:
    """Its marks count in any cell, since an author may forget the cell's type."""
    for cell in cells:
        grading = cell.nbgrader
        name = str(grading.get("grade_id") or "")
        if cell.kind != "code":
            text, _ = split_regions(cell.source, "MARK SCHEME")
            question, whole = split_regions(text, "SOLUTION")
            if question != whole:
                yield replace(cell, source=question, attachments={})
            if question != whole or grading.get("solution"):
                notes.add(cell, "It is a written answer. Its text is left out, and the learner gets a cell.")
                yield written_answer(cell)
            else:
                yield replace(cell, source=text)
            continue
        source, _ = split_regions(cell.source, "MARK SCHEME")
        visible, tests = split_regions(source, "HIDDEN TESTS")
        starter, solution = split_regions(visible, "SOLUTION", CODE_STUB)
        if re.search(r"(?m)^\s*#+ *(HASHED )?AUTOTEST", source):
            notes.add(cell, "Its AUTOTEST lines test nothing here. Import the released notebook for those.")
        if starter != solution or grading.get("solution"):
            # With no marks, nbgrader takes the whole cell for the solution. A released cell has a checksum.
            if starter == solution and not ("checksum" in grading and is_stub(starter)):
                starter = starter if starter.endswith(CODE_STUB.partition("\n")[2]) else CODE_STUB
            yield answer(cell, starter, solution, name)
            if hidden := _hidden_part(source):
                yield NotebookCell(cell.number, "code", "", test=hidden)
        elif grading.get("grade") or visible != tests:
            yield replace(cell, source=visible, test=tests, outputs=[], error=None)
        else:
            yield replace(cell, source=visible)


def _hidden_part(source: str) -> str:
    return "\n".join(
        re.findall(r"(?s)BEGIN HIDDEN TESTS[^\n]*\n(.*?)(?:\n[#\s]*END HIDDEN TESTS|\Z)", source)
    )
