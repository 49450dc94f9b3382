"""Follows the learner's work through a notebook: the cells that wait for it, and the tests of it."""

import ast
import builtins
import re

from livelesson.markdown.python_source import parse
from livelesson.notebooks.cells import LiveCell
from livelesson.notebooks.dataflow import Trait, bound, used
from livelesson.notebooks.exercises import for_check, is_stub


class Worksheet:
    """Takes a notebook's cells and tests in order."""

    def __init__(self) -> None:
        self.awaited = Trait()
        self.defined = set(vars(builtins))
        self.section_has_stub = False
        self.answers: list[LiveCell] = []
        #: The answer that the next test is about.
        self.tested: LiveCell | None = None
        #: The cells between the last answer and the test to come.
        self.since_answer: list[LiveCell] = []

    def add(self, cell: LiveCell) -> None:
        """Marks the cell `unfinished` if it is a stub, follows one in its section, or needs one's names."""
        is_answer = cell.origin.is_answer or (is_stub(cell.source) and "hidden" not in cell.flags)
        self.section_has_stub |= is_answer
        waits = self.section_has_stub
        for statement in _statements(cell.source):
            is_open = is_answer or (
                bool(self.answers) and not used(statement) <= self.defined | bound(statement)
            )
            waits |= self.awaited.reaches(statement, has_it=is_open)
            self.defined |= bound(statement)
        if waits:
            cell.flags.add("unfinished")
        if is_answer:
            self.answers.append(cell)
            self.tested, self.since_answer = cell, []
        else:
            self.since_answer.append(cell)

    def add_test(self, test: str, name: str) -> bool:
        """Adds it to the last answer's check. False if there is no answer."""
        if not (answer := self.tested):
            return False
        # A check runs straight after its cell, so it must make what the cells between made for the test.
        set_up = _needed(test, [cell.source for cell in self.since_answer])
        self.since_answer = [cell for cell in self.since_answer if cell.source not in set_up]
        parts = [answer.check, *set_up, for_check(test)]
        if not answer.check:
            taken = {cell.name for cell in self.answers}
            stem = re.sub(r"[^\w.-]+", "-", answer.origin.name or name).strip("-.") or "exercise"
            answer.name = next(
                it for n in range(len(taken) + 1) if (it := stem + f"-{n + 1}" * (n > 0)) not in taken
            )
            answer.raises = ""
        answer.check = "\n\n".join(filter(None, parts))
        return True

    def complete_solutions(self) -> None:
        """An answer with no tests cannot have a solution, so the solutions that build on it take it in."""
        untested: list[str] = []
        for cell in self.answers:
            if cell.solution and cell.check:
                cell.solution = "\n\n".join(
                    [*_needed(f"{cell.solution}\n{cell.check}", untested), cell.solution]
                )
            elif cell.solution:
                untested.append(cell.solution)


def _statements(source: str) -> list[ast.stmt]:
    tree = parse(source)
    return tree.body if isinstance(tree, ast.Module) else []


def _needed(code: str, earlier: list[str]) -> list[str]:
    """The earlier pieces of code that set what this code reads, and those that they need in turn."""
    wanted = _reads(code)
    found: list[str] = []
    for source in reversed(earlier):
        if any(wanted & bound(statement) for statement in _statements(source)):
            found.insert(0, source)
            wanted |= _reads(source)
    return found


def _reads(source: str) -> set[str]:
    reads: set[str] = set()
    for statement in reversed(_statements(source)):
        reads = (reads - bound(statement)) | used(statement)
    return reads
