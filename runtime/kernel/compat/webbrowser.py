"""Pyodide's `webbrowser` needs a window, and cells run in a worker."""

from types import ModuleType
from typing import NoReturn

from ..errors.rules import explained
from ..patching import wrap


def adapt(module: ModuleType, environment: object) -> None:
    def refuse(original: object, url: str, new: int = 0, autoraise: bool = True) -> NoReturn:
        raise explained(module.Error("a cell cannot open a tab"), "tab", address=str(url)[:300])

    wrap(module, "open", refuse)
