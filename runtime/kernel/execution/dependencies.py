"""Decides which later cells a failed or omitted cell holds up: those that use something of it.

Such a cell is a *gap* in the script. Where the text leaves doubt, a later cell is held up, since it might
otherwise show a wrong result.
"""

from __future__ import annotations

import builtins
import gc
from collections import deque
from collections.abc import Iterable, Iterator
from types import CellType, FunctionType, GetSetDescriptorType, MemberDescriptorType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from .usage import Usage, global_names

if TYPE_CHECKING:
    from ..protocol import Cause
    from .environment import Environment

# Data beyond this many objects is not searched for parts that two variables share.
MOST_OBJECTS = 20_000
CONTAINERS = (
    list,
    tuple,
    dict,
    set,
    frozenset,
    deque,
    CellType,
    MethodType,
    property,
    classmethod,
    staticmethod,
)
# A variable's name, an object's id, or a ("module" or "file", name) pair.
Resource = str | int | tuple[str, str]


class Gaps:
    """What the gaps so far would have set or changed, each with the cell that is its cause."""

    def __init__(self, variables: dict[str, Any], environment: Environment) -> None:
        self.variables = variables
        self.is_learners = environment.reporter.is_learners
        self.given_files = set(environment.folder.given)
        self.causes: dict[Resource, Cause] = {}
        #: A gap that has `import *` or `exec`, and so may have been meant to set any name.
        self.wildcard: Cause | None = None
        # Kept alive, so that no other object gets one of their ids.
        self.objects: list[object] = []

    def add(self, source: str, cause: Cause) -> None:
        usage = Usage(source)
        # An import that went through has done its work.
        affected: set[Resource] = {name for name in usage.binds if not self.is_module(name, usage)}
        affected |= self.files(usage)
        for name in usage.acts_on:
            value = self.variables.get(name)
            if module := value.__name__ if isinstance(value, ModuleType) else usage.imports.get(name):
                affected.add(module_resource(module))
        altered = [self.variables[name] for name in usage.assigns_into & self.variables.keys()]
        # Built-in functions change nothing else, but use up iterators and call the functions that they get.
        kinds = {name: type(self.variables.get(name)) for name in usage.reads}
        active = {name for name, kind in kinds.items() if kind is FunctionType or hasattr(kind, "__next__")}
        for value in self.reachable(usage.may_change | active):
            if type(value) is FunctionType and self.is_own(value):
                affected |= global_names(value.__code__)[1]
            elif self.is_mutable(value):
                altered.append(value)
        self.objects += altered
        for resource in affected.union(map(id, altered)):
            self.causes.setdefault(resource, cause)
        if usage.has_wildcard:
            self.wildcard = self.wildcard or cause

    def fill(self, source: str) -> None:
        """A cell that ran to its end has given these names values of its own."""
        for name in Usage(source).surely_binds:
            self.causes.pop(name, None)

    def cause_for(self, source: str) -> Cause | None:
        """The gap that this code depends on, if any. Code that cannot be read reports that itself."""
        usage = Usage(source)
        if not usage.is_valid:
            return None
        names = set(usage.reads)
        used: set[Resource] = {*self.files(usage), *map(module_resource, usage.imports.values())}
        for value in self.reachable(names):
            used.add(id(value))
            if isinstance(value, ModuleType):
                used.add(module_resource(value.__name__))
        used |= names
        if found := next((cause for resource, cause in self.causes.items() if resource in used), None):
            return found
        return self.wildcard if names - self.variables.keys() - vars(builtins).keys() else None

    def is_module(self, name: str, usage: Usage) -> bool:
        return name in usage.imports and isinstance(self.variables.get(name), ModuleType)

    def files(self, usage: Usage) -> set[Resource]:
        return {("file", name) for name in usage.file_names - self.given_files}

    def reachable(self, names: set[str]) -> Iterator[object]:
        """The values of these variables, and their parts. Adds the globals that their functions use."""
        pending = deque(self.variables[name] for name in sorted(names & self.variables.keys()))
        seen: dict[int, object] = {}
        while pending:
            value = pending.popleft()
            if id(value) in seen:
                continue
            seen[id(value)] = value
            yield value
            if type(value) is FunctionType and self.is_own(value):
                found = global_names(value.__code__)[0] - names
                names |= found
                pending.extendleft(self.variables[name] for name in sorted(found & self.variables.keys()))
                pending += [value.__closure__, value.__defaults__]
            elif len(seen) + len(pending) < MOST_OBJECTS:
                pending += list(self.parts(value))[:MOST_OBJECTS]

    def parts(self, value: Any) -> Iterable[object]:
        if isinstance(value, type):
            return [*vars(value).values(), *value.__bases__] if self.is_own(value) else ()
        if isinstance(value, CONTAINERS) or self.is_own(type(value)):
            return gc.get_referents(value)
        # A NumPy view shares the data of its base.
        return [value.base] if type(value).__name__ == "ndarray" else ()

    def is_own(self, code: type | FunctionType) -> bool:
        if isinstance(code, type):
            return code.__module__ == "__main__"
        return self.is_learners(code.__code__.co_filename)

    def is_mutable(self, value: object) -> bool:
        """A value that has a hash of its own, as numbers, text and dates do, cannot change."""
        kind = type(value)
        if value is None or isinstance(
            value, type | ModuleType | GetSetDescriptorType | MemberDescriptorType
        ):
            return False
        return self.is_own(kind) or (kind.__hash__ in (None, object.__hash__) and not callable(value))


def module_resource(name: str) -> Resource:
    return "module", name.partition(".")[0]
