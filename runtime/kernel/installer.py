"""Installs wheels whose bytes are already here. It needs the whole standard library."""

import importlib
import io
import site
import sys
from pathlib import Path
from types import ModuleType
from zipfile import ZipFile

PACKAGES = Path(site.getsitepackages()[0])
PUT_AWAY = PACKAGES.with_name("other-pages")


def install(file_name: str, wheel: bytes) -> None:
    """As Pyodide does, except that each compiled module is linked when it is imported, and most never are."""
    from pyodide._package_loader import install_datafiles

    try:
        archive = ZipFile(io.BytesIO(wheel))
        archive.extractall(PACKAGES)
        install_datafiles(file_name, archive, PACKAGES)
    except Exception as error:
        raise OSError(f"{file_name} could not be installed: {error}") from None
    importlib.invalidate_caches()


def put_away(package: str) -> dict[str, ModuleType]:
    """Make a package impossible to import. Its loaded modules are kept, as some cannot load twice."""
    move(package, PACKAGES, PUT_AWAY)
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == package}


def bring_back(package: str, modules: dict[str, ModuleType]) -> None:
    move(package, PUT_AWAY, PACKAGES)
    sys.modules.update(modules)


def move(package: str, source: Path, destination: Path) -> None:
    destination.mkdir(exist_ok=True)
    for path in list(source.iterdir()):
        if path.name.partition(".")[0] == package:
            path.rename(destination / path.name)
    importlib.invalidate_caches()
