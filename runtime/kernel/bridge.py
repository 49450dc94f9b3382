"""The host inside Pyodide: joins the kernel to runtime/worker/interpreter.ts."""

import importlib
import sys
import time
import zipimport
from collections.abc import Awaitable, Callable
from json import JSONDecoder, JSONEncoder
from typing import Any

from pyodide.ffi import JsException, can_run_sync, run_sync

from .host import Json, Result
from .kernel import Kernel
from .rehearsal import REHEARSALS

# Made now, because a cell may replace anything in the json module.
encode = JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
decode = JSONDecoder().decode
monotonic = time.monotonic
awaited_modules: set[str] = set()
# tools/startup_zip.py sets this module apart from the kernel. It is absent while that script runs.
if startup := sys.modules.get("sitecustomize"):
    startup.finish()


def notice_library(path: str) -> None:
    """The zip of start-up modules has just been replaced by the whole standard library."""
    awaited_modules.clear()
    zipimport.zipimporter(path).invalidate_caches()


class PyodideHost:
    def __init__(self, surroundings: Any, send: Callable[[str], None]) -> None:
        self.surroundings = surroundings
        self.send = send

    def emit(self, event: Json) -> None:
        self.send(encode(event))

    def can_block(self) -> bool:
        return bool(can_run_sync())

    def block(self, pending: Awaitable[Result]) -> Result:
        result: Result = run_sync(pending)
        return result

    def sleep(self, seconds: float) -> None:
        if self.can_block():
            if run_sync(self.surroundings.pause(seconds)):
                raise KeyboardInterrupt
            return
        # Without JSPI or shared memory a worker cannot rest, and a Python loop still hears Stop.
        deadline = monotonic() + seconds
        while monotonic() < deadline:
            pass

    async def answer(self) -> str | None:
        line: str | None = await self.surroundings.answer()
        return line

    async def stopped(self) -> None:
        await self.surroundings.stopped()

    async def fetch(self, asset: Json) -> bytes:
        content: bytes = (await arrival(self.surroundings.fetch(encode(asset)))).to_bytes()
        return content

    def library_lacks(self, module: str) -> bool:
        return module in awaited_modules

    async def load_library(self) -> None:
        if awaited_modules:
            await arrival(self.surroundings.library())


async def arrival(download: Awaitable[Result]) -> Result:
    try:
        return await download
    except JsException as error:
        raise OSError(f"{error.message}. Check the connection, then run the cell again.") from None


class Bridge:
    def __init__(self, surroundings: Any) -> None:
        # tools/startup_zip.py writes this list beside the kernel.
        awaited_modules.update(importlib.import_module("._later_modules", __package__).NAMES.split())
        self.kernel = Kernel(PyodideHost(surroundings, surroundings.emit))
        self.understudy = Kernel(PyodideHost(surroundings, lambda _: None), "/tmp/rehearsal")
        self.rehearsals = iter(REHEARSALS)

    async def handle(self, request: str) -> None:
        await self.kernel.handle(decode(request))

    async def rehearse(self) -> bool:
        """Whether there was a rehearsal left to play."""
        if request := next(self.rehearsals, None):
            await self.understudy.handle(request)
        return request is not None
