"""Attributes that give the learner's code a laptop's value, and libraries the platform's own."""

from opcode import opmap
from sys import _getframe
from types import FrameType, ModuleType
from typing import Any

LIBRARY_FILES = ("/lib/", "<frozen ")
NAMED_LOOKUPS = {opmap["LOAD_ATTR"], opmap["IMPORT_FROM"]}
IMPORT_STAR = opmap.get("CALL_INTRINSIC_1")


def learner_asks(frame: FrameType, name: str) -> bool:
    code = frame.f_code
    if code.co_filename.startswith(LIBRARY_FILES):
        return False
    # Compiled code has no frame, so its look-ups seem to come from the learner's line that called it.
    instruction = code.co_code[frame.f_lasti]
    return (instruction in NAMED_LOOKUPS and name in code.co_names) or instruction == IMPORT_STAR


def export_to_learners(module: ModuleType, for_learners: dict[str, Any]) -> None:
    """The names leave the module's dict, which Python's optimised look-ups read directly."""
    namespace = vars(module)
    namespace.setdefault("__all__", [name for name in namespace if not name.startswith("_")])
    for_libraries = {name: namespace.pop(name) for name in for_learners}
    get_other, list_others = namespace.get("__getattr__"), namespace.get("__dir__", namespace.keys)

    def get(name: str) -> Any:
        if name in for_learners:
            return (for_learners if learner_asks(_getframe(1), name) else for_libraries)[name]
        if get_other:
            return get_other(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    namespace.update(__getattr__=get, __dir__=lambda: [*{*list_others(), *for_learners}])
    # For completion, which reads dicts so that it runs no code.
    namespace["_for_learners"] = for_learners
