"""Finds the types and attributes of values without running any of their code."""

from itertools import islice
from types import BuiltinFunctionType, FunctionType, GetSetDescriptorType, ModuleType
from typing import Any

MOST_ATTRIBUTES = 50
# type's own descriptors, which a learner's metaclass cannot intercept.
ancestors = vars(type)["__mro__"].__get__
members = vars(type)["__dict__"].__get__


class Instance:
    """Stands for some object of this type, with these attributes of its own."""

    def __init__(self, kind: type, attributes: dict[str, object] | None = None) -> None:
        self.kind = kind
        self.attributes = attributes or {}


def summarise_all(values: dict[Any, Any], most: int, depth: int) -> dict[str, object]:
    return {
        name: summarise(value, depth)
        for name, value in islice(values.items(), most)
        if type(name) is str and not name.startswith("__")
    }


def summarise(value: object, depth: int) -> object:
    """What completion needs of a value: code as it is, and data as an Instance, `depth` attributes deep."""
    kind = type(value)
    if issubclass(kind, type | ModuleType | FunctionType | BuiltinFunctionType):
        return value
    if callable(value) and members(kind).get("__module__") != "__main__":
        return value
    return Instance(kind, summarise_all(own_attributes(value), MOST_ATTRIBUTES, depth - 1) if depth else None)


def own_attributes(value: object) -> dict[str, Any]:
    for kind in ancestors(type(value)):
        slot = members(kind).get("__dict__")
        if type(slot) is GetSetDescriptorType:
            attributes: dict[str, Any] = slot.__get__(value)
            return attributes
    return {}
