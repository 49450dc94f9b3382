"""What the kernel uses of Pyodide's Python side, beyond its documented `pyodide.ffi`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from pathlib import Path
    from zipfile import ZipFile


class BareFuture:
    """As much of a future as `run_sync` needs. A real one would need an event loop to be running.

    `begin` starts the work, and is given the function to call with its result.
    """

    _asyncio_future_blocking = False

    def __init__(self, begin: Callable[[Callable[[str], None]], object]) -> None:
        self.begin = begin

    def __await__(self) -> NoReturn:
        raise NotImplementedError

    def add_done_callback(self, callback: Callable[[BareFuture], None]) -> None:
        def finish(result: str) -> None:
            self.result = lambda: result
            callback(self)

        self.begin(finish)


def install_data_files(file_name: str, wheel: ZipFile, site_packages: Path) -> None:
    """Move what a wheel has in its `.data` folder to where it belongs."""
    from pyodide._package_loader import install_datafiles

    install_datafiles(file_name, wheel, site_packages)
