"""A wheel on disk, and what it says about itself."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from importlib.metadata import PathDistribution
from pathlib import Path
from zipfile import BadZipFile, ZipFile
from zipfile import Path as ZipPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from livelesson.packages import target


class PackageError(Exception):
    """Why a package cannot be had, and what the author can do about it."""


class Wheel:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name, self.version, _, self.tags = parse_wheel_filename(path.name)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.path.read_bytes()).hexdigest()

    @property
    def is_pure(self) -> bool:
        return all(tag.platform == "any" for tag in self.tags)

    @property
    def from_pyodide(self) -> bool:
        return bool(target.distribution().get(self.name, {}).get("sha256") == self.sha256)

    @cached_property
    def members(self) -> list[str]:
        try:
            with ZipFile(self.path) as archive:
                return archive.namelist()
        except BadZipFile as error:
            raise PackageError(f"{self.path.name} is damaged: {error}.") from error

    @cached_property
    def declared(self) -> list[Requirement]:
        folders = (name.removesuffix("METADATA") for name in self.members if name.count("/") == 1)
        folder = next((name for name in folders if name.endswith(".dist-info/")), None)
        if folder is None:
            raise PackageError(f"{self.path.name} is damaged: it has no METADATA.")
        with ZipFile(self.path) as archive:
            lines = PathDistribution(ZipPath(archive, folder)).requires or []
        try:
            return [Requirement(line) for line in lines]
        except ValueError as error:
            raise PackageError(f"{self.path.name} has a requirement that cannot be read: {error}") from error

    def requirements(self, extras: Iterable[str] = ()) -> list[Requirement]:
        """What this wheel needs in the browser."""
        always = [each for each in self.declared if target.applies(each)]
        optional = [
            each
            for each in self.declared
            if each not in always and any(target.applies(each, extra) for extra in extras)
        ]
        if not self.from_pyodide:
            return always + optional
        # Pyodide's builds need what its list says, which differs from their metadata.
        stated = {canonicalize_name(each.name): each for each in always}
        listed = target.distribution()[self.name]["depends"]
        return [stated.get(canonicalize_name(name), Requirement(name)) for name in listed] + optional

    @property
    def imports(self) -> list[str]:
        """The top-level modules in it."""
        code = (name.partition("/")[0] for name in self.members if name.endswith((".py", ".pyc", ".so")))
        names = {top.partition(".")[0] if top.endswith((".py", ".pyc", ".so")) else top for top in code}
        return sorted(name for name in names if name.isidentifier())
