"""livelesson.lock: the exact wheel chosen for each package. It names no host."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from packaging.utils import parse_wheel_filename

from livelesson.errors import LessonError
from livelesson.packages.wheel import PackageError, Wheel

LOCK_NAME = "livelesson.lock"


@dataclass(frozen=True)
class Pin:
    file: str
    sha256: str

    def verify(self, file_name: str, sha256: str) -> None:
        if sha256 != self.sha256:
            raise PackageError(
                f"{file_name} has the SHA-256 hash {sha256}, where {self.sha256} was expected. "
                f"If you changed the wheel yourself, remove its entry from {LOCK_NAME}."
            )


def read_lock(project: Path) -> dict[str, Pin]:
    path = project / LOCK_NAME
    if not path.exists():
        return {}
    try:
        entries = json.loads(path.read_bytes())["packages"]
        return {name: checked_pin(name, entry) for name, entry in entries.items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LessonError(
            LOCK_NAME,
            getattr(error, "lineno", None),
            f"The lock file cannot be read ({error}). Restore it, or delete it to choose versions afresh.",
        ) from error


def checked_pin(name: str, entry: dict[str, str]) -> Pin:
    # The file name and the hash become a path in the cache.
    if not re.fullmatch(r"[\w.+!-]+", entry["file"]) or not re.fullmatch("[0-9a-f]{64}", entry["sha256"]):
        raise ValueError(f"the file or hash of {name} is malformed")
    package, version, _, _ = parse_wheel_filename(entry["file"])
    if (package, str(version)) != (name, entry["version"]):
        raise ValueError(f"{entry['file']} is not {name} {entry['version']}")
    return Pin(entry["file"], entry["sha256"])


def write_lock(project: Path, wheels: Iterable[Wheel]) -> None:
    entries = {
        wheel.name: {"version": str(wheel.version), "file": wheel.path.name, "sha256": wheel.sha256}
        for wheel in sorted(wheels, key=lambda wheel: wheel.name)
    }
    text = json.dumps({"packages": entries}, indent=2) + "\n"
    path = project / LOCK_NAME
    if not path.exists() or path.read_text("utf-8-sig") != text:
        path.write_text(text, "utf-8", newline="\n")
