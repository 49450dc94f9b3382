"""Finds the packages, helper modules and data files that a notebook's code needs."""

import ast
import re
from collections.abc import Iterator

from livelesson.build.data_files import FileError
from livelesson.markdown.python_source import parse
from livelesson.notebooks.attachments import Belongings
from livelesson.notebooks.magics import Note
from livelesson.notebooks.modules import UNSEEN, impossible_part, package_for
from livelesson.packages.declared import BUILT_IN

_READERS = re.compile(r"open|read_\w+|load|loadtxt|genfromtxt|imread|urlopen|urlretrieve")


def imported_modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return []


class Needs:
    def __init__(self, belongings: Belongings) -> None:
        self.belongings = belongings
        self.packages: dict[str, None] = {}
        self.seen: set[str] = set()
        self.written: set[str] = set()

    def gather(self, tree: ast.Module, note: Note) -> None:
        optional = {
            id(inner) for node in ast.walk(tree) if isinstance(node, ast.Try) for inner in ast.walk(node)
        }
        for node in ast.walk(tree):
            for module in imported_modules(node):
                if not impossible_part(module):
                    self._import(module.partition(".")[0], id(node) in optional, note)
        for path, is_read in self._paths(tree):
            if path not in self.written and (is_read or self.belongings.has(path)):
                self._file(path, note)

    def _import(self, module: str, optional: bool, note: Note) -> None:
        if module in BUILT_IN or module in self.seen:
            return
        self.seen.add(module)
        own = [self.belongings.home / f"{module}.py", *sorted((self.belongings.home / module).rglob("*.py"))]
        if helpers := [path for path in own if path.is_file()]:
            for path in helpers:
                self._file(path.relative_to(self.belongings.home).as_posix(), note)
            return
        package, is_listed = package_for(module)
        if optional and not is_listed:
            self.seen.discard(module)
            note(f"{module} is imported under `try`, so it is not among the lesson's packages.")
            return
        self.packages[package] = None
        if module in UNSEEN:
            note(f"{module} draws with scripts, so its charts will not show. Use plot() or matplotlib.")
        elif module == "IPython":
            note("Outside Jupyter, IPython's display() prints text. A cell's last value is drawn in full.")
        elif not is_listed:
            note(
                f'The package for {module} is taken to be "{package}". Check that: the build will ask pip '
                "for it, and needs a pure-Python wheel."
            )

    def _paths(self, tree: ast.Module) -> Iterator[tuple[str, bool]]:
        """Each string that may name a file, and whether the code is sure to read it."""
        read = set()
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and call.args and isinstance(first := call.args[0], ast.Constant):
                name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
                modes = [*call.args[1:2], *(word.value for word in call.keywords if word.arg == "mode")]
                writes = name == "open" and any(
                    re.search("[wx]", str(getattr(mode, "value", ""))) for mode in modes
                )
                if writes or name.startswith(("to_", "save")):
                    self.written.add(str(first.value))
                elif _READERS.fullmatch(name):
                    read.add(first.value)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isprintable():
                yield node.value, node.value in read

    def _file(self, path: str, note: Note) -> None:
        advice = "Put it beside the page, and list it in `files`."
        if re.match(r"\w+://", path):
            note(f"Cells have no network, so they cannot read {path}. {advice}")
            return
        try:
            name = self.belongings.copy(path)
        except FileError as error:
            note(f"A file that the code uses was not copied. {error} {advice}")
            return
        if name not in self.belongings.declared:
            self.belongings.declared[name] = None
            if name.endswith(".py") and isinstance(tree := parse(self.belongings.files[name]), ast.Module):
                self.gather(tree, note)
