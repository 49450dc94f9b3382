"""A lesson must be UTF-8."""

from pathlib import Path


def encoding_fault(source: Path) -> tuple[int, str] | None:
    """The line and cause, if this file is not UTF-8. A page that another plugin made has no file."""
    try:
        if source.is_file():
            source.read_bytes().decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return line, "This file is not UTF-8. Save it again with the encoding UTF-8."
    return None
