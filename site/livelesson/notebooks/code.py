"""Turns each code cell into a cell of the lesson, or into a listing if it cannot run."""

import ast
import re
from collections.abc import Iterator
from urllib.parse import quote

from livelesson.build.data_files import FileError
from livelesson.build.lessons import MOST_CHARACTERS
from livelesson.markdown.python_source import parse
from livelesson.notebooks.attachments import PICTURES, Belongings
from livelesson.notebooks.blocks import fenced
from livelesson.notebooks.dataflow import Flow, Trait, bound, used
from livelesson.notebooks.magics import Note, Translation, cell_magic, only_sets_up, translate
from livelesson.notebooks.modules import impossible_part
from livelesson.notebooks.notebook import NotebookCell
from livelesson.notebooks.requirements import Needs, imported_modules

HEADER = 'python run group="notebook"'
_JUPYTERS_OWN = {"get_ipython", "In", "Out", "_", "__", "___"}


class Code:
    def __init__(self, belongings: Belongings) -> None:
        self.belongings = belongings
        self.needs = Needs(belongings)
        self.flow = Flow()
        #: Names that no cell of the lesson will set.
        self.missing = Trait(set(_JUPYTERS_OWN))
        self.variables: set[str] = set()
        self.has_display = False

    def rewrite(self, cell: NotebookCell, note: Note) -> str:
        if len(cell.source) > MOST_CHARACTERS:
            return self._listing(cell, f"it has more than {MOST_CHARACTERS:,} characters", note)
        changes: list[str] = []
        translation = translate(cell.source, changes.append, self.variables)
        if translation is None:
            return self._listing(cell, f"%%{cell_magic(cell.source)[0]} cannot run in a browser", note)
        self.missing.names |= translation.lost
        tree = parse(translation.source)
        if changes and isinstance(tree, ast.Module) and not tree.body:
            first = next(line for line in cell.source.split("\n") if line.strip()[:1] not in ("", "#"))
            if not only_sets_up(cell.source):
                return self._listing(cell, f"`{first}` cannot run in a browser", note)
            shown = " ".join(cell.source.split())
            note(f"`{shown}` only sets up Jupyter or installs packages, and is left out.")
            return ""
        for change in changes:
            note(change)
        if isinstance(tree, SyntaxError):
            if cell.error or "raises-exception" in cell.tags:
                return self._cell(translation.source, [self._raises(type(tree).__name__, note)])
            return self._listing(cell, f"it is not Python 3 (line {tree.lineno}: {tree.msg})", note)
        self.variables.update(*map(bound, tree.body))
        if reason := self._obstacle(cell, tree):
            self.missing.names |= {
                name for each in _statements(tree) if not _is_import(each) for name in bound(each)
            }
            # Later cells may still need its imports.
            imports = [
                ast.unparse(each) for each in _statements(tree) if _is_import(each) and not _impossible(each)
            ]
            set_up = self._runnable("\n".join(imports), ["hidden"], note) if imports else ""
            return f"{set_up}\n\n{self._listing(cell, reason, note)}".lstrip()
        self._keep_modules(translation)
        if cell.is_removed:
            note("It is tagged remove-cell, so it is `hidden`. Its code stays in the page's source.")
        options = ["hidden"] if cell.is_removed else []
        return self._runnable(
            self._without_impossible(translation.source, tree, note),
            options + self._failure(cell, tree, note),
            note,
        )

    def _runnable(self, source: str, options: list[str], note: Note) -> str:
        tree = parse(source)
        if isinstance(tree, SyntaxError):
            note(f"Check line {tree.lineno}: {tree.msg}.")
            return self._cell(source, options)
        # An import that is meant to fail must not become a package.
        if not any(option.endswith(('ImportError"', 'NotFoundError"')) for option in options):
            self.needs.gather(tree, note)
        options = options + self.flow.options(tree)
        if "manual" in options:
            options = [option for option in options if option != "hidden"]
            note("It asks for input, so it is `manual`, and it and the cells after it have no saved result.")
        return self._display(tree, note) + self._cell(source, options)

    def _cell(self, source: str, options: list[str]) -> str:
        return fenced(" ".join([HEADER, *options]), source)

    def _obstacle(self, cell: NotebookCell, tree: ast.Module) -> str | None:
        lacking: set[str] = set()
        for statement in _statements(tree):
            absent = self.missing.names & used(statement)
            if self.missing.reaches(statement, has_it=bool(_impossible(statement))) and not _is_import(
                statement
            ):
                lacking |= absent or set(_impossible(statement))
        if lacking:
            return f"it needs {', '.join(sorted(lacking)[:5])}, which the lesson cannot have"
        if cell.error == "KeyboardInterrupt":
            return "it was interrupted in Jupyter, and would hold up every cell after it"
        return "it is tagged skip-execution" if "skip-execution" in cell.tags else None

    def _without_impossible(self, source: str, tree: ast.Module, note: Note) -> str:
        lines = source.split("\n")
        barred = [each for each in tree.body if _is_import(each) and _impossible(each)]
        for statement in reversed(barred):
            note(f"{', '.join(_impossible(statement))} cannot run in a browser, so its import is a comment.")
            first, last = statement.lineno - 1, statement.end_lineno or statement.lineno
            if not lines[first].startswith("#"):
                sharing = ast.Module([each for each in tree.body if first < each.lineno <= last], [])
                kept = [ast.unparse(each) for each in _statements(sharing) if not _impossible(each)]
                lines[first:last] = [*(f"# {line}" for line in lines[first:last]), *kept]
        return "\n".join(lines)

    def _keep_modules(self, translation: Translation) -> None:
        """The build checks imports before it runs anything, so a module that a cell writes must be there."""
        for path, text in translation.written.items():
            if re.fullmatch(r"\w+\.py", path) and not self.belongings.has(path):
                self.belongings.files.setdefault(path, text.encode(errors="replace"))
                self.belongings.declared[path] = None
                self.needs.seen.add(path.removesuffix(".py"))

    def _failure(self, cell: NotebookCell, tree: ast.Module, note: Note) -> list[str]:
        name = cell.error
        if not name and "raises-exception" in cell.tags:
            last = tree.body[-1] if tree.body else None
            raised = last.exc if isinstance(last, ast.Raise) else None
            name = getattr(raised.func if isinstance(raised, ast.Call) else raised, "id", None)
            if not name:
                note("It is meant to fail, but has no saved error. The build will say what to add.")
        return [self._raises(name, note)] if name and re.fullmatch(r"[\w.]+", name) else []

    def _raises(self, name: str, note: Note) -> str:
        note(f"It is marked as meant to fail with {name}. If that was a slip, mend it and remove `raises`.")
        return f'raises="{name}"'

    def _display(self, tree: ast.Module, note: Note) -> str:
        """Jupyter has display() without an import."""
        for statement in tree.body:
            if "display" in used(statement) and not self.has_display:
                self.has_display = True
                note("display() is now print(). A table or picture is drawn only as a cell's last value.")
                return self._cell("display = print", ["hidden"]) + "\n\n"
            self.has_display |= "display" in bound(statement)
        return ""

    def _listing(self, cell: NotebookCell, reason: str, note: Note) -> str:
        """The code with the text and pictures that Jupyter saved, since nothing else will show its result."""
        if cell.is_removed:
            note(f"It is tagged remove-cell, and is left out because {reason}.")
            return ""
        note(f"It is a listing that does not run, because {reason}.")
        pieces = [fenced("text" if cell_magic(cell.source)[0] else "python", cell.source)]
        for output in cell.outputs:
            if any(kind in output for kind in PICTURES):
                try:
                    pieces.append(
                        f"![Output]({quote(self.belongings.keep_picture(f'{cell.number}-output', output))})"
                    )
                except FileError as error:
                    note(f"A saved picture is left out. {error}")
            elif text := output.get("text/plain", "").rstrip():
                pieces.append(fenced("text", re.sub(r"\x1b\[[0-9;]*m", "", text).replace("\r", "\n")))
        return "\n\n".join(pieces)


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    """`import numpy, torch` counts as two, since only one of them can run."""
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            yield from (ast.Import([alias]) for alias in statement.names)
        else:
            yield statement


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _impossible(statement: ast.stmt) -> list[str]:
    """The modules that it imports and a browser cannot have. Code under `try` is ready for that."""
    nodes = [] if isinstance(statement, ast.Try) else ast.walk(statement)
    return sorted(
        {part for node in nodes for name in imported_modules(node) if (part := impossible_part(name))}
    )
