"""The form in which a site carries a wheel: quick to download and quick to import."""

import hashlib
import io
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from livelesson.cache import user_cache
from livelesson.cache.files import read_checked, write_checked
from livelesson.packages import numpy_patch, target
from livelesson.packages.wheel import Wheel
from livelesson.runtime.sandbox import compile_zip

FOR_DEVELOPERS = {".a", ".c", ".cpp", ".h", ".hpp", ".pxd", ".pxi", ".pyi", ".pyx"}


def shipped_form(wheel: Wheel) -> bytes:
    # Pyodide publishes the packages that it lists without tests and as bytecode, so they are known to
    # work that way. Any other package may read its own source, and keeps every file.
    if wheel.name not in target.distribution():
        return stored(wheel, set())
    python = target.python_version()
    recipe = Path(__file__).read_bytes() + f"{wheel.sha256} {python}".encode()
    if wheel.sha256 == numpy_patch.TESTED.sha256:
        recipe += numpy_patch.recipe()
    path = user_cache.FOLDER / "compiled" / hashlib.sha256(recipe).hexdigest()
    if (compiled := read_checked(path)) is None:
        folder = f"/lib/python{python.major}.{python.minor}/site-packages"
        write_checked(path, compiled := compile_zip(stored(wheel, unused_members(wheel)), folder))
    return compiled


def unused_members(wheel: Wheel) -> set[str]:
    # lazy_loader finds a package's modules by reading its stubs.
    reads_stubs = any(each.name.startswith("lazy") for each in wheel.requirements())
    suffixes = FOR_DEVELOPERS - {".pyi"} if reads_stubs else FOR_DEVELOPERS
    paths = {name: PurePosixPath(name) for name in wheel.members}
    return {name for name, path in paths.items() if path.suffix in suffixes or "tests" in path.parts[1:-1]}


def stored(wheel: Wheel, left_out: set[str]) -> bytes:
    """Without compression: the site compresses the file as a whole, which is smaller and unpacks faster."""
    result = io.BytesIO()
    with ZipFile(wheel.path) as source, ZipFile(result, "w") as archive:
        names = [name for name in source.namelist() if name not in left_out and not name.endswith("/")]
        members = {name: source.read(name) for name in names}
        if wheel.sha256 == numpy_patch.TESTED.sha256:
            members = numpy_patch.patched(members)
        for name, content in members.items():
            archive.writestr(ZipInfo(name), content)
    return result.getvalue()
