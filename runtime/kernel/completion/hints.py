"""Completions and signatures for the editor. They look at objects, but run none of the learner's code."""

from __future__ import annotations

import builtins
import inspect
import re
import sys
from codecs import utf_16_le_decode, utf_16_le_encode
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from types import FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from ..chart import make_plot
from ..host import Host
from .introspection import Instance, ancestors, members, summarise, summarise_all

if TYPE_CHECKING:
    from ..protocol import HintEvent, HintStep

MOST_NAMES = 1_000
MOST_VARIABLES = 300
LOOK_BACK = 20_000
UNKNOWN = object()
# Importing is all that these do.
PERFORMERS = {"this", "antigravity"}
QUOTED = (
    r"""(?:'''[\s\S]*?(?:'''|\Z)|\"\"\"[\s\S]*?(?:\"\"\"|\Z)|'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?)"""
)
# A name or an emptied string, then any attributes.
PATH = r"""(?<![\w.)\]])((?:[^\W\d]\w*|"")(?:\.\w+)*)"""
LITERALS = {
    '""': str,
    'f""': str,
    "input(": str,
    "str(": str,
    "[": list,
    "list(": list,
    "{}": dict,
    '{"":': dict,
}


def hint(request: HintStep, variables: dict[str, object], host: Host) -> HintEvent:
    source = request["source"]
    # The editor counts in UTF-16. The codec's own module may not have arrived yet.
    units, _ = utf_16_le_encode(source, "surrogatepass")
    before, _ = utf_16_le_decode(units[: 2 * request["offset"]], "replace", True)
    code = without_text(before)[-LOOK_BACK:]
    scope = Scope(source, variables, host)
    line = code.rpartition("\n")[2][-300:]
    lead_in = re.sub(r"\w+$", "", line)
    names = [] if is_in_text(before) else sorted(scope.candidates(lead_in))
    if not line.removeprefix(lead_in).startswith("_"):
        names = [name for name in names if not name.startswith("_")]
    event: HintEvent = {"type": "hint", "names": [{"name": name} for name in names[:MOST_NAMES]]}
    if (path := open_call(code)) and (signature := scope.signature(path)):
        event["signature"] = signature
    return event


def without_text(source: str) -> str:
    """The source with its comments removed and its strings emptied."""
    return re.sub(f"#.*|{QUOTED}", lambda found: "" if found[0][0] == "#" else '""', source)


def is_in_text(before: str) -> bool:
    return not without_text(f"{before}x").endswith("x")


def open_call(code: str) -> str | None:
    """What is being called by the innermost round bracket still open."""
    opened = []
    for bracket in re.finditer(r"[()]", code):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    for start in reversed(opened):
        if found := re.search(f"(?<!def ){PATH}$", code[max(0, start - 200) : start]):
            return found[1]
    return None


class Scope:
    """Names from the text as it stands come first, then those of the last run."""

    def __init__(self, source: str, variables: dict[str, object], host: Host) -> None:
        self.source = source
        self.host = host
        self.names = vars(builtins) | {"plot": make_plot(print)} | summarise_all(variables, MOST_VARIABLES, 2)
        self.imports: dict[str, str] = {}
        code = without_text(source)
        for name, start in re.findall(r"(?m)^([^\W\d]\w*) *= *(.*)", code):
            for literal, kind in LITERALS.items():
                if start.startswith(literal):
                    self.names.setdefault(name, Instance(kind))
        for origin, items in re.findall(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import +(.+)", code):
            for name, alias in re.findall(r"\b([^\W\d][\w.]*)(?: +as +(\w+))?", items):
                imported = name if alias or origin else name.partition(".")[0]
                self.imports[alias or imported] = f"{origin}.{imported}" if origin else imported

    def candidates(self, line: str) -> Iterable[str]:
        if found := re.match(r"\s*from +([\w.]+) +import\b", line):
            return attributes_of(self.imported(found[1]))
        if re.fullmatch(r"\s*(from +|import +(.*, *)?)", line):
            return sys.stdlib_module_names
        if line.endswith("."):
            found = re.search(rf"{PATH}\.$", line)
            return attributes_of(self.resolve(found[1])) if found else {}
        return self.names.keys() | self.imports.keys()

    def resolve(self, path: str) -> object:
        first, *rest = path.split(".")
        value = Instance(str) if first == '""' else self.names.get(first, UNKNOWN)
        if first in self.imports and (imported := self.imported(self.imports[first])) is not UNKNOWN:
            value = imported
        for name in rest:
            value = attribute(value, name)
        return value

    def imported(self, path: str) -> object:
        """Of modules that no run has imported, only the standard library's are loaded for a hint."""
        first, *rest = path.split(".")
        if first in sys.stdlib_module_names - PERFORMERS and not self.host.library_lacks(first):
            with suppress(Exception):
                import_module(first)
        value: object = sys.modules.get(first, UNKNOWN)
        for name in rest:
            value = attribute(value, name)
        return value

    def signature(self, path: str) -> str | None:
        name = path.rpartition(".")[2]
        written = re.findall(rf"(?m)^(?:async )?def {re.escape(path)}(\([^#]*?\))[^:()\n]*:", self.source)
        if written:
            return name + " ".join(written[-1].split())
        function: Any = self.resolve(path)
        if function is UNKNOWN or type(function) is Instance:
            return None
        try:
            found = inspect.signature(without_annotations(function))
        except Exception:  # Many built-in functions give theirs only in their documentation.
            first_line = str(function.__doc__).strip().partition("\n")[0]
            return first_line.partition(" -> ")[0] if first_line.startswith(f"{name}(") else None
        bare = inspect.Signature([simplified(parameter) for parameter in found.parameters.values()])
        return name + str(bare).replace(", /", "")


def without_annotations(function: Any) -> Any:
    """Annotations are code too, and since Python 3.14 looking at them runs it."""
    if type(function) is MethodType:
        return MethodType(without_annotations(function.__func__), function.__self__)
    if issubclass(type(function), type):
        for name in ("__init__", "__new__"):
            if type(maker := attribute(function, name)) is FunctionType:
                return MethodType(without_annotations(maker), function)
    if type(inner := inspect.unwrap(function)) is not FunctionType:
        return function
    bare = FunctionType(inner.__code__, {}, None, inner.__defaults__, inner.__closure__)
    bare.__kwdefaults__ = inner.__kwdefaults__
    return bare


class Elided:
    def __repr__(self) -> str:
        return "…"


def simplified(parameter: inspect.Parameter) -> inspect.Parameter:
    """Without its annotation, or a default whose repr might be long or the learner's."""
    default = parameter.default
    is_plain = any(type(default) is kind for kind in (int, float, str, bool, type(None)))
    if default is not parameter.empty and not is_plain:
        default = Elided()
    return parameter.replace(annotation=parameter.empty, default=default)


def attributes_of(value: Any) -> dict[str, object]:
    kind = type(value)
    if value is UNKNOWN:
        return {}
    if issubclass(kind, ModuleType):
        # Listed but absent names are submodules that load on first use.
        listed: dict[str, object] = dict.fromkeys(vars(value).get("__all__", ()), UNKNOWN)
        return {**listed, **vars(value).get("_for_learners", {}), **vars(value)}
    owner = value.kind if kind is Instance else value if issubclass(kind, type) else kind
    found: dict[str, object] = {}
    for ancestor in reversed(ancestors(owner)):
        found |= members(ancestor)
    if kind is Instance:
        found |= value.attributes
    return found


def attribute(owner: Any, name: str) -> object:
    value: Any = attributes_of(owner).get(name, UNKNOWN)
    kind = type(value)
    if value is UNKNOWN or kind is Instance:
        return value
    if kind is staticmethod:
        return value.__func__
    if kind is classmethod:
        return MethodType(value.__func__, owner)
    if type(owner) is Instance and name not in owner.attributes:
        if kind is FunctionType or kind is type(str.split):
            return MethodType(value, owner)
        if any("__get__" in members(ancestor) for ancestor in ancestors(kind)):
            return UNKNOWN  # A property's value is known only by running it.
    return summarise(value, 1)
