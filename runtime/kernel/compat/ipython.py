"""Joins IPython to the page: the real one, where a lesson declares it, or runtime/supplied/IPython/."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from ..output import display as own


def adapt(module: ModuleType, environment: object) -> None:
    """The rest of the real IPython takes these from `IPython.core.display_functions`."""
    for each in (own.display, own.update_display, own.clear_output, own.DisplayHandle, publish_display_data):
        setattr(module, each.__name__, each)


def get_ipython() -> object:
    """None for a module, which would take anything else for a whole Jupyter."""
    return own.get_ipython() if sys._getframe(1).f_globals.get("__name__") == "__main__" else None


def publish_display_data(data: object, metadata: object = None, **options: object) -> None:
    own.display(data, raw=True)


def displayer(mime_type: str) -> Callable[..., None]:
    """Makes `display_html` and its like, which with `raw` take the markup itself."""

    def display_as(*values: Any, raw: bool = False, **options: object) -> None:
        own.display(*({mime_type: value} if raw else value for value in values), raw=raw)

    return display_as


def set_matplotlib_formats(*formats: object, **options: object) -> None:
    """Figures are always sharp PNG pictures."""
