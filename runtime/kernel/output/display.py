"""Values that draw themselves, matplotlib's figures among them."""

from __future__ import annotations

import os
import sys
from binascii import b2a_base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .size_hints import size_hint
from .terminal import plain
from .truncation import CLIP_CHARACTERS, clip

if TYPE_CHECKING:
    from ..protocol import NoteEvent, OutputEvent, RichEvent

MEGABYTE = 1_000_000
LARGEST_VALUE = 5 * MEGABYTE
FORMATS = {"html": "text/html", "svg": "image/svg+xml", "png": "image/png"}
BACKEND = f"module://{__package__}.figures"

# Where plt.show() sends figures while a cell runs.
outlets: list[Callable[[Any], None]] = []


def value_events(value: object) -> list[OutputEvent]:
    """How a cell's last value is shown."""
    if event := rich_value_event(value):
        return [event]
    text = repr(value)
    clipped = [note("run.clipped", characters=len(text))] if len(text) > CLIP_CHARACTERS else []
    return [{"type": "value", "text": clip(text)}, *clipped]


def rich_value_event(value: Any) -> OutputEvent | None:
    """None for a value that has only its repr."""
    if "matplotlib.figure" in sys.modules and isinstance(value, sys.modules["matplotlib.figure"].Figure):
        from .figures import take_figure

        return take_figure(value)
    bundle = offered(value, "_repr_mimebundle_", include=None, exclude=None) or {}
    for format, mime_type in FORMATS.items():
        data = bundle.get(mime_type) or offered(value, f"_repr_{format}_")
        if data is None:
            continue
        if not isinstance(data, str | bytes):
            raise TypeError(f"_repr_{format}_ must return text or bytes, not {type(data).__name__}")
        return rich_event(format, data, repr(value))
    return None


def offered(value: Any, method: str, **options: None) -> Any:
    # Looking on the type leaves out classes, and objects that claim to have every attribute.
    if not callable(getattr(type(value), method, None)):
        return None
    try:
        result = getattr(value, method)(**options)
    except NotImplementedError:
        return None
    # The second half of a pair is metadata for Jupyter.
    return result[0] if isinstance(result, tuple) and len(result) == 2 else result


def rich_event(format: Any, data: str | bytes, text: str, density: int = 1) -> OutputEvent:
    if len(data) > LARGEST_VALUE:
        return note("rich.too_large", size=megabytes(len(data)), limit=megabytes(LARGEST_VALUE))
    if isinstance(data, bytes):
        data = base64(data) if format == "png" else data.decode()
    event: RichEvent = {"type": "rich", "format": format, "data": data, "text": plain(text[:10_000])}
    return event | {"room": room} if (room := size_hint(format, data, density)) else event


def install(show: Callable[[Any], None]) -> None:
    os.environ["MPLBACKEND"] = BACKEND
    outlets.append(show)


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


def note(key: str, **values: str | float) -> NoteEvent:
    return {"type": "note", "phrase": {"key": key, "values": values}}


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:.3g}"


def base64(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()
