"""`display()` and `clear_output()`, as Jupyter has them. runtime/supplied/IPython/ has them too."""

from __future__ import annotations

import builtins
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from re import fullmatch
from typing import Any

from ..patching import wrap
from .values import value_events

BACKEND = f"module://{__package__}.figures"
#: What libraries read before they use colours. Python's own stay off: they would get into strings too.
TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHON_COLORS": "0"}
#: `clear`, `cls`, or both, as in `cls || clear`.
CLEAR_COMMAND = r"(?i)\s*(clear|cls)(\s*[|&;]+\s*(clear|cls))?\s*"
#: What programs run to turn on colours in Windows.
COLOUR_COMMAND = r"(?i)\s*(color)?\s*"
NOT_FOUND = 127 << 8

# Where events go while a cell runs.
outlets: list[Callable[[Any], None]] = []
numbers = count(1)


def display(
    *values: object,
    display_id: str | bool | None = None,
    raw: bool = False,
    clear: bool = False,
    **options: Any,
) -> DisplayHandle | None:
    """Show each value as if it were the last line of the cell.

    With display_id=True, returns a handle whose update(value) changes what is shown.
    """
    handle = DisplayHandle(None if display_id is True else display_id) if display_id else None
    if clear:
        clear_output(wait=True)
    for value in values:
        shown: Any = Bundle(value) if raw else value
        if displays_itself(shown):
            shown._ipython_display_()
        elif handle:
            kind = "update" if options.get("update") else "slot"
            send({"type": kind, "id": str(handle.display_id), "event": value_events(shown)[0]})
        else:
            send(*value_events(shown))
    return handle


def update_display(value: object, *, display_id: str, **options: Any) -> None:
    """Show this value in the place of the one that was displayed with this id."""
    display(value, display_id=display_id, **options | {"update": True})


def clear_output(wait: bool = False) -> None:
    """Remove what the cell has shown so far. With wait=True, it stays until there is new output."""
    send({"type": "clear", "wait": bool(wait)})


class DisplayHandle:
    """Changes a value that is on display."""

    def __init__(self, display_id: str | None = None) -> None:
        self.display_id = display_id or new_id()

    def __repr__(self) -> str:
        return f"<DisplayHandle display_id={self.display_id}>"

    def display(self, value: object, **options: Any) -> None:
        display(value, display_id=self.display_id, **options)

    def update(self, value: object, **options: Any) -> None:
        update_display(value, display_id=self.display_id, **options)


class Bundle:
    """The forms of one value, by MIME type."""

    def __init__(self, forms: object) -> None:
        if not isinstance(forms, Mapping):
            raise TypeError("With raw=True, display() takes a dict such as {'text/html': '<b>Hello</b>'}.")
        self.forms = forms

    def __repr__(self) -> str:
        return str(self.forms.get("text/plain") or f"<{', '.join(self.forms)}>")

    def _repr_mimebundle_(self, **options: object) -> Mapping[str, object]:
        return self.forms


def get_ipython() -> object:
    """Stands in for the shell that runs a notebook."""
    from .shell import Shell

    return Shell()


#: Unlike Python's own built-ins, these give way in a check to the learner's names.
BUILT_INS = {"display": display, "clear_output": clear_output}


def displays_itself(value: object) -> bool:
    return callable(getattr(type(value), "_ipython_display_", None))


def new_id() -> str:
    return f"display-{next(numbers)}"


def send(*events: object) -> None:
    for outlet in outlets:
        for event in events:
            outlet(event)


def system(original: object, command: str | bytes) -> int:
    """As in a shell, a command that cannot be run gives a message and a status, and the program goes on."""
    command = os.fsdecode(command)
    if fullmatch(CLEAR_COMMAND, command):
        clear_output()
    elif not fullmatch(COLOUR_COMMAND, command):
        print(f"os.system({command!r}) did nothing: a browser cannot start programs.", file=sys.stderr)
        return NOT_FOUND
    return 0


def install(outlet: Callable[[Any], None], cells_builtins: object) -> None:
    os.environ.update(TERMINAL, MPLBACKEND=BACKEND)
    outlets.append(outlet)
    vars(builtins).update(BUILT_INS)
    # A library that found this would take it for a whole Jupyter.
    vars(cells_builtins)["get_ipython"] = get_ipython
    wrap(os, "system", system)
    wrap(os, "isatty", lambda original, descriptor: descriptor in (1, 2) or original(descriptor))


@contextmanager
def showing_figures() -> Iterator[None]:
    """Surrounds one cell. Figures still open at its end are shown, as in a notebook, and then closed."""
    try:
        yield
        if "matplotlib.pyplot" in sys.modules:
            from .figures import show_all

            show_all()
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
