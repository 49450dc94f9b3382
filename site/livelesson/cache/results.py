"""Results of earlier builds, filed by everything that they depend on."""

import json
import os
import time
from hashlib import sha256
from pathlib import Path
from typing import Any

from livelesson.cache.files import read_checked, write_checked

_KEPT_UNUSED_SECONDS = 14 * 24 * 3600


def last_build(folder: Path) -> float:
    return folder.stat().st_mtime if folder.is_dir() else 0


class Cache:
    def __init__(self, folder: Path, version: str) -> None:
        self.folder = folder
        self.version = version
        self.used: set[str] = set()

    def _path(self, question: object) -> Path:
        name = (
            sha256(json.dumps([self.version, question], sort_keys=True).encode()).hexdigest()[:32] + ".json"
        )
        self.used.add(name)
        return self.folder / name

    def get(self, question: object) -> Any:
        """None if there is no answer, or only a damaged one."""
        return json.loads(read_checked(self._path(question)) or "null")

    def put(self, question: object, answer: object) -> None:
        if not self.folder.is_dir():
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        write_checked(self._path(question), json.dumps(answer, separators=(",", ":")).encode())

    def close(self) -> None:
        """Drop what has long been unused, and note the time for `last_build`."""
        for path in self.folder.glob("*.json"):
            if path.name in self.used:
                path.touch()
            elif path.stat().st_mtime < time.time() - _KEPT_UNUSED_SECONDS:
                path.unlink(missing_ok=True)
        if self.folder.is_dir():
            os.utime(self.folder)
