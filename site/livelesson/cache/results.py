"""Results of earlier builds, filed by everything that they depend on."""

import json
import os
import time
from hashlib import sha256
from pathlib import Path
from typing import Any

from livelesson.cache.files import read_checked, write_checked

_EXPIRY_SECONDS = 14 * 24 * 3600


def last_build(folder: Path) -> float:
    return folder.stat().st_mtime if folder.is_dir() else 0


class Cache:
    """A file for each key, so that a build runs only the cells that have changed. Both sides are JSON.

    `version` is part of every key: a new runtime finds none of an old one's results.
    """

    def __init__(self, folder: Path, version: str) -> None:
        self.folder = folder
        self.version = version
        self.used: set[str] = set()

    def _path(self, key: object) -> Path:
        name = sha256(json.dumps([self.version, key], sort_keys=True).encode()).hexdigest()[:32] + ".json"
        self.used.add(name)
        return self.folder / name

    def get(self, key: object) -> Any:
        """None if there is no value, or only a damaged one."""
        return json.loads(read_checked(self._path(key)) or "null")

    def put(self, key: object, value: object) -> None:
        if not self.folder.is_dir():
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        write_checked(self._path(key), json.dumps(value, separators=(",", ":")).encode())

    def close(self) -> None:
        """Drop what has long been unused, and note the time for `last_build`."""
        for path in self.folder.glob("*.json"):
            if path.name in self.used:
                path.touch()
            elif path.stat().st_mtime < time.time() - _EXPIRY_SECONDS:
                path.unlink(missing_ok=True)
        if self.folder.is_dir():
            os.utime(self.folder)
