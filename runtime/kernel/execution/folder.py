"""The folder that cells run in. A script finds the lesson's files there, and nothing else."""

# pathlib is slow for work done on every run, and looks up functions in `os` that a cell may have replaced.
# ruff: noqa: PTH103, PTH116, PTH118, PTH120

from __future__ import annotations

import sys
from os import chdir, makedirs, scandir, stat_result, utime
from os.path import dirname, join, normpath, relpath
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..host import Host

ROOT = "/home/learner"
Stamp = tuple[int, int, int, int]
# Clocks are coarse. Against this old date, even a write in the same instant shows.
LAID_OUT_AT = 1_000_000_000


class Folder:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.working = ROOT
        #: The names that open the files which the script was given.
        self.given: list[str] = []
        self.stamps: dict[str, Stamp] = {}

    def lay_out(self, names: list[str]) -> None:
        """Put the run's files in place, work among them, and let their modules be imported."""
        self.given = names
        self.working = join(ROOT, *working_folders(names))
        paths = {name: normpath(join(self.working, name)) for name in names}
        for folder in sorted({self.working, *map(dirname, paths.values())}):
            makedirs(folder, exist_ok=True)
        for name, path in paths.items():
            # Python says what is wrong with a path more plainly than JavaScript would.
            Path(path).write_bytes(b"")
            self.host.place_file(name, path)
            utime(path, (LAID_OUT_AT, LAID_OUT_AT))
        self.stamps = scan(ROOT)
        chdir(self.working)
        modules = (path for path in paths.values() if path.endswith(".py"))
        outer = {dirname(path) for path in modules if not path.startswith(f"{self.working}/")}
        sys.path[:0] = [self.working, *sorted(outer)]

    @property
    def modules(self) -> list[str]:
        return [name.rpartition("/")[2].removesuffix(".py") for name in self.given if name.endswith(".py")]

    def holds(self, path: str) -> bool:
        return path.startswith(f"{ROOT}/")

    def written(self) -> dict[str, Path]:
        """The files made or changed since the last call, by the name that opens them."""
        before, self.stamps = self.stamps, scan(ROOT)
        changed = sorted(path for path, now in self.stamps.items() if before.get(path) != now)
        return {relpath(path, self.working): Path(path) for path in changed}


def working_folders(names: list[str]) -> list[str]:
    """Deep enough for every `../` of these paths, and named so that none of them leads back inside."""
    outward = [parts for path in names if (parts := normpath(path).split("/"))[0] == ".."]
    name = "lesson"
    while any(name in parts for parts in outward):
        name += "_"
    return [name] * (1 + max((parts.count("..") for parts in outward), default=0))


def scan(folder: str) -> dict[str, Stamp]:
    stamps: dict[str, Stamp] = {}
    try:
        entries = list(scandir(folder))
    except OSError:  # The learner may remove or lock any folder.
        return {}
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            stamps |= scan(entry.path)
        elif entry.is_file(follow_symlinks=False):
            stamps[entry.path] = stamp(entry.stat())
    return stamps


def stamp(status: stat_result) -> Stamp:
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode
