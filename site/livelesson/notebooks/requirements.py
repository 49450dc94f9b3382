"""Finds the packages, helper modules, data files and addresses that a notebook's code requirements."""

import ast
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from livelesson.build.data_files import FileError
from livelesson.markdown.python_source import parse
from livelesson.notebooks.attachments import Attachments
from livelesson.notebooks.magics import Note, file_name_of
from livelesson.notebooks.modules import UNSEEN, impossible_part, package_for
from livelesson.notebooks.strings import Strings
from livelesson.packages.declared import BUILT_IN, SUPPLIED

_READERS = re.compile(r"open|read_\w+|load|loadtxt|genfromtxt|imread")
_FETCHERS = re.compile(r"urlopen|urlretrieve|Request|get|\w*(download|fetch)\w*")
_ADDRESS = re.compile(r"https?://\S+")

#: Gives the content of an address, or raises FileError.
Fetch = Callable[[str], bytes]


def imported_modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return []


class Requirements:
    """What will go in a lesson's `packages` and `files`, gathered cell by cell."""

    def __init__(self, attachments: Attachments, installed: Iterable[str], fetch: Fetch | None) -> None:
        """`installed` are the packages that the notebook itself names."""
        self.attachments = attachments
        self.installed = set(installed)
        self.fetch = fetch
        self.packages: dict[str, None] = {}
        #: Modules that nothing is known to provide.
        self.unknown: set[str] = set()
        #: Each with the name of the file that it is saved as, or an empty one.
        self.addresses: dict[str, str] = {}
        #: The text of the modules that cells write or download, by file name.
        self.made: dict[str, str | bytes] = {}
        self.seen: set[str] = set()
        self.written: set[str] = set()
        self.strings = Strings()
        self.skips_downloads = False

    def files(self) -> list[str | dict[str, str]]:
        """The entries of `files:`."""
        named = [{name: address} if name else address for address, name in self.addresses.items()]
        return [*self.attachments.declared, *named]

    def impossible_part(self, module: str) -> str | None:
        """What keeps a module from being imported. A helper cannot be if one of its own imports cannot."""
        name = module.partition(".")[0]
        helper = parse(self._helper_source(f"{name}.py"))
        statements = helper.body if isinstance(helper, ast.Module) else []
        parts = [impossible_part(each) for statement in statements for each in imported_modules(statement)]
        return next((f"{name} (it imports {part})" for part in parts if part), impossible_part(module))

    def _helper_source(self, path: str) -> str | bytes:
        if path not in self.made and self.attachments.has(path):
            return (self.attachments.home / path).read_bytes()
        return self.made.get(path, "")

    def gather_imports(self, tree: ast.Module, note: Note) -> None:
        optional = {
            id(inner) for node in ast.walk(tree) if isinstance(node, ast.Try) for inner in ast.walk(node)
        }
        for node in ast.walk(tree):
            for module in imported_modules(node):
                if not self.impossible_part(module):
                    self._import(module.partition(".")[0], id(node) in optional, note)

    def _import(self, module: str, optional: bool, note: Note) -> None:
        if module in BUILT_IN | SUPPLIED or module in self.seen:
            return
        self.seen.add(module)
        if f"{module}.py" in self.made:
            self._gather_helper(self.made[f"{module}.py"], note)
            return
        own = [
            self.attachments.home / f"{module}.py",
            *sorted((self.attachments.home / module).rglob("*.py")),
        ]
        if helpers := [path for path in own if path.is_file()]:
            for path in helpers:
                self._file(path.relative_to(self.attachments.home).as_posix(), note)
        elif package := package_for(module, self.installed):
            self.packages[package] = None
            if module in UNSEEN:
                note(f"{module} draws with scripts, so its charts will not show. Use plot() or matplotlib.")
        elif optional:
            self.seen.discard(module)
            note(f"{module} is imported under `try`, so it is not among the lesson's packages.")
        else:
            self.unknown.add(module)
            note(
                f"Nothing shows where {module} comes from, so it is in neither `packages` nor `files`. Put "
                f"{module}.py beside the notebook, or install its package here, and import again."
            )

    def _gather_helper(self, source: str | bytes, note: Note) -> None:
        if isinstance(tree := parse(source), ast.Module):
            self.gather_files(tree, note, Strings())
            self.gather_imports(tree, note)

    def gather_files(self, tree: ast.Module, note: Note, strings: Strings | None = None) -> None:
        """Any string may name a file. One that the code is sure to read is reported if it is missing."""
        strings = strings or self.strings
        read: dict[str, None] = {}
        calls = [(_function_name(call), call, texts) for call, texts in strings.read(tree)]
        self.skips_downloads |= any(name in ("exists", "isfile", "is_file") for name, _, _ in calls)
        for name, call, texts in calls:
            first, second, *_ = *texts, None, None
            if first and _ADDRESS.fullmatch(first):
                if "download" in name or (name == "urlretrieve" and second):
                    self.download(first, second or file_name_of(first), note, by_code=True)
                elif _FETCHERS.fullmatch(name) or _READERS.fullmatch(name):
                    self.download(first, "", note, by_code=True)
            elif first and (name.startswith(("to_", "save")) or (name == "open" and _writes(call))):
                self.written.add(first)
            elif first and _READERS.fullmatch(name):
                read[first] = None
        # A trial run will show whether a missing file is one that the cells make.
        reported = {} if self.fetch else read
        texts = [strings.text(node) for node in ast.walk(tree) if isinstance(node, ast.expr)]
        for path in dict.fromkeys([*filter(None, texts), *read]):
            if (
                path not in self.written
                and path.isprintable()
                and (path in reported or self.attachments.has(path))
            ):
                self._file(path, note)

    def download(self, address: str, name: str, note: Note, *, by_code: bool = False) -> None:
        """A copy beside the notebook serves instead, unless the code would still ask for the address."""
        if name and self.attachments.has(name) and (self.skips_downloads or not by_code):
            self._file(name, note)
            return
        if address in self.addresses:
            return
        self.written.add(name)
        is_free = not name.startswith(("/", "..")) and name not in self.addresses.values()
        self.addresses[address] = name if is_free else ""
        note(f"{address} is now in `files`: the site will carry a copy of it.")
        if name.endswith(".py"):
            self.made[name] = ""
            if self.fetch:
                with suppress(FileError):  # The trial reports it.
                    self.made[name] = self.fetch(address)

    def _file(self, path: str, note: Note) -> None:
        try:
            name = self.attachments.copy(path)
        except FileError as error:
            advice = "Put it beside the notebook, and import again."
            note(f"A file that the code uses was not copied. {error} {advice}")
            return
        if name not in self.attachments.declared:
            self.attachments.declared[name] = None
            if name.endswith(".py"):
                self._gather_helper(self.attachments.files[name], note)


def _function_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _writes(call: ast.Call) -> bool:
    modes = [*call.args[1:2], *(word.value for word in call.keywords if word.arg == "mode")]
    return any(re.search("[wxn]", str(getattr(mode, "value", ""))) for mode in modes)
