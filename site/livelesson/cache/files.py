"""Files that a build keeps for later builds. One that is cut short or damaged counts as missing."""

import uuid
from hashlib import sha256
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write so that an interrupted or concurrent build never leaves half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def write_checked(path: Path, content: bytes) -> None:
    """Write the content after a line that holds its checksum."""
    write_whole(path, _checksum(content) + b"\n" + content)


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` was given, or None if it must be made again."""
    try:
        checksum, _, content = path.read_bytes().partition(b"\n")
    except FileNotFoundError:
        return None
    return content if checksum == _checksum(content) else None


def _checksum(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()
