"""Installs the standard library and the page's wheels when an import first needs them."""

from __future__ import annotations

import importlib
import site
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ..internals.pyodide import install_data_files

if TYPE_CHECKING:
    from ..interrupts.blocking import Waiter
    from ..protocol import Phrase, Wheel
    from .folder import Folder

# In a zip, a member's content follows a header of this many bytes and its name.
MEMBER_HEADER = 30


class DownloadError(ImportError):
    """A module exists but did not arrive."""


class Packages:
    def __init__(self, waiter: Waiter, folder: Folder) -> None:
        self.waiter = waiter
        self.host = waiter.host
        self.folder = folder
        self.wheels: dict[str, Wheel] = {}
        self.installed: set[str] = set()

    def offer(self, wheels: list[Wheel]) -> None:
        self.wheels = {wheel["name"]: wheel for wheel in wheels}

    def provide(self, module: str) -> None:
        """Make the module importable, if it is one of ours to install."""
        wheels = self.wheels_to_install(module)
        if wheels or self.host.library_lacks(module):
            if failure := self.waiter.wait({"type": "download", "wheels": wheels}).get("failure"):
                raise DownloadError(failure, name=module)
            self.waiter.control.call(self.install, wheels, interruptible=False)

    def wheels_to_install(self, module: str) -> list[Wheel]:
        """The wheels that hold this module, after those that they need."""
        top = module.partition(".")[0]
        if top in sys.stdlib_module_names:
            return []
        seen = set(self.installed)
        ordered: list[Wheel] = []

        def visit(wheel: Wheel) -> None:
            if wheel["name"] not in seen:
                seen.add(wheel["name"])
                for name in wheel["needs"]:
                    visit(self.wheels[name])
                ordered.append(wheel)

        for wheel in self.wheels.values():
            if top in wheel["imports"]:
                visit(wheel)
        return ordered

    def install(self, wheels: list[Wheel]) -> None:
        self.host.install_library()
        for wheel in wheels:
            self.installed.add(wheel["name"])
            try:
                self.unpack(wheel)
            except Exception as error:
                raise DownloadError(f"{wheel['fileName']} could not be installed: {error}") from None
        importlib.invalidate_caches()

    def unpack(self, wheel: Wheel) -> None:
        """The build stores wheels without compression, so each file can be a view of the download.

        Pyodide would also link every compiled module. Here each is linked when imported, and most never are.
        """
        from zipfile import ZipFile

        target, asset = Path(site.getsitepackages()[0]), wheel["asset"]
        path = target.with_name(wheel["fileName"])
        self.host.place_parts(asset["path"], [(str(path), 0, int(asset["unpackedSize"]))])
        with ZipFile(path) as archive:
            parts = [
                (
                    f"{target}/{member.filename}",
                    member.header_offset + MEMBER_HEADER + len(member.filename.encode()),
                    member.file_size,
                )
                for member in archive.infolist()
            ]
            self.host.place_parts(asset["path"], parts)
            install_data_files(wheel["fileName"], archive, target)
        path.unlink()

    def explain_missing(self, module: str) -> Phrase:
        """What the learner can import instead."""
        names = {name for wheel in self.wheels.values() for name in wheel["imports"]}
        available = sorted(name for name in names.union(self.folder.modules) if not name.startswith("_"))
        key = "packages.not_among" if available else "packages.library_only"
        return {"key": key, "values": {"module": module, "available": ", ".join(available)}}
