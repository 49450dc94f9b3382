"""Finds what a cell is sure to import, without running it."""

import ast
from collections.abc import Iterator

from livelesson.markdown.python_source import parse


def certain_imports(source: str) -> Iterator[tuple[str, int]]:
    """Top-level module names with their lines. An import under `if` or `try` may be optional."""
    module = parse(source)
    if isinstance(module, SyntaxError):
        # Running the cell reports this, with the Python that the learner has.
        return
    for statement in module.body:
        if isinstance(statement, ast.Import):
            yield from ((alias.name.partition(".")[0], statement.lineno) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            yield statement.module.partition(".")[0], statement.lineno
