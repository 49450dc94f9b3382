"""livelesson.lock: the exact wheel chosen for each package, and the hash of each address in `files:`.

It names no package index. Version 1 has only `packages`, and does not state its version.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from packaging.utils import parse_wheel_filename

from livelesson.errors import LessonError
from livelesson.json_type import Json
from livelesson.packages.wheel import PackageError, Wheel

LOCK_NAME = "livelesson.lock"
VERSION = 2

Entry = TypeVar("Entry")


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


@dataclass(frozen=True)
class AddressPin:
    sha256: str
    headers: dict[str, str]


def read_lock(project: Path) -> dict[str, Pin]:
    return read_section(project, "packages", checked_pin)


def read_addresses(project: Path) -> dict[str, AddressPin]:
    return read_section(project, "addresses", checked_address_pin)


def read_section(project: Path, section: str, checked: Callable[[str, Json], Entry]) -> dict[str, Entry]:
    path = project / LOCK_NAME
    if not path.exists():
        return {}
    try:
        lock = {"version": 1, "addresses": {}} | json.loads(path.read_bytes())
        if lock["version"] > VERSION:
            raise LessonError(LOCK_NAME, None, "A newer livelesson wrote this lock file. Upgrade livelesson.")
        return {name: checked(name, entry) for name, entry in lock[section].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LessonError(
            LOCK_NAME,
            getattr(error, "lineno", None),
            f"The lock file cannot be read ({error}). Restore it, or delete it to choose versions afresh.",
        ) from error


def checked_address_pin(address: str, entry: Json) -> AddressPin:
    if not re.fullmatch("[0-9a-f]{64}", entry["sha256"]):
        raise ValueError(f"the hash of {address} is malformed")
    return AddressPin(entry["sha256"], {name: value.strip() for name, value in entry["headers"].items()})


def checked_pin(name: str, entry: dict[str, str]) -> Pin:
    # The file name and the hash become a path in the cache.
    if not re.fullmatch(r"[\w.+!-]+", entry["file"]) or not re.fullmatch("[0-9a-f]{64}", entry["sha256"]):
        raise ValueError(f"the file or hash of {name} is malformed")
    package, version, _, _ = parse_wheel_filename(entry["file"])
    if (package, str(version)) != (name, entry["version"]):
        raise ValueError(f"{entry['file']} is not {name} {entry['version']}")
    return Pin(entry["file"], entry["sha256"])


def write_lock(project: Path, wheels: Iterable[Wheel]) -> None:
    entries: Json = {
        wheel.name: {"version": str(wheel.version), "file": wheel.path.name, "sha256": wheel.sha256}
        for wheel in sorted(wheels, key=lambda wheel: wheel.name)
    }
    write_section(project, "packages", entries)


def write_addresses(project: Path, pins: dict[str, AddressPin]) -> None:
    write_section(project, "addresses", {address: asdict(pins[address]) for address in sorted(pins)})


def write_section(project: Path, section: str, entries: Json) -> None:
    """A lock that already says this is left as it is, whatever its version."""
    lock = {name: read_section(project, name, lambda _, entry: entry) for name in ("packages", "addresses")}
    if lock[section] != entries:
        text = json.dumps({"version": VERSION, **lock, section: entries}, indent=2, ensure_ascii=False)
        (project / LOCK_NAME).write_text(f"{text}\n", "utf-8", newline="\n")
