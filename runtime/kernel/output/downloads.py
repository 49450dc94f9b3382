"""Offers the files that a cell wrote."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from .values import MEGABYTE, base64, megabytes, note

if TYPE_CHECKING:
    from ..protocol import OutputEvent

LARGEST_DOWNLOADS = 20 * MEGABYTE
MOST_DOWNLOADS = 20


def file_events(written: dict[str, Path]) -> list[OutputEvent]:
    """A download for each file, as far as the limits go."""
    events: list[OutputEvent] = []
    remaining = LARGEST_DOWNLOADS
    for name in sorted(written)[:MOST_DOWNLOADS]:
        size = written[name].stat().st_size
        if size > remaining:
            events.append(
                note("files.no_download", name=name, size=megabytes(size), limit=megabytes(LARGEST_DOWNLOADS))
            )
        else:
            remaining -= size
            events.append({"type": "file", "name": name, "data": base64(written[name].read_bytes())})
    if len(written) > MOST_DOWNLOADS:
        events.append(note("files.many_written", count=len(written), limit=MOST_DOWNLOADS))
    return events
