"""Gives `pyodide.http` the same way out as urllib has, in place of the browser's two that it calls."""

from __future__ import annotations

from copy import copy
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from pyodide.ffi import JsBuffer, to_js

from .exchange import Response, exchange

if TYPE_CHECKING:
    from ...execution.environment import Environment
    from ...interrupts.blocking import Waiter


class FetchResponse:
    """As much of JavaScript's Response as `pyfetch` uses. A real one is read by promises, which need JSPI."""

    type = "cors"

    def __init__(self, asked: str, response: Response) -> None:
        from js import Headers

        self.status, self.statusText, self.url = response.status, response.reason, response.url
        self.ok = 200 <= response.status < 300
        self.redirected = response.url != asked.partition("#")[0]
        self.headers = Headers.new(to_js(list(response.headers.items())))
        self.bodyUsed = False
        self.content = response.body

    def clone(self) -> FetchResponse:
        return copy(self)

    async def arrayBuffer(self) -> Any:
        self.bodyUsed = True
        return to_js(self.content).buffer

    async def text(self) -> str:
        self.bodyUsed = True
        return text_of(self.content)


class SynchronousRequest:
    """As much of XMLHttpRequest as `open_url` and `pyxhr` use. A real one sends cookies and ignores Stop."""

    def __init__(self, waiter: Waiter) -> None:
        self.waiter = waiter
        self.headers: list[tuple[str, str]] = []

    def open(self, method: str, url: str, is_async: bool) -> None:
        self.method, self.url = method, url

    def setRequestHeader(self, name: str, value: str) -> None:
        self.headers.append((name, value))

    def send(self, body: object = None) -> None:
        self.received = exchange(self.waiter, self.method, self.url, self.headers, bytes_of(body))
        self.status, self.statusText = self.received.status, self.received.reason
        self.responseURL = self.received.url
        self.response = self.responseText = text_of(self.received.body)

    def getAllResponseHeaders(self) -> str:
        return "".join(f"{name}: {value}\r\n" for name, value in self.received.headers.items())


def text_of(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def bytes_of(body: Any) -> bytes:
    if isinstance(body, JsBuffer):
        return bytes(body.to_bytes())
    if body and not isinstance(body, str | bytes):
        raise TypeError("Give the request's body as str or bytes, with its address as str.")
    return body.encode() if isinstance(body, str) else body or b""


def adapt(module: ModuleType, environment: Environment) -> None:
    waiter = environment.waiter

    async def fetch(request: Any, options: Any) -> FetchResponse:
        headers = [(name, value) for name, value in request.headers.entries()]
        body = bytes_of(getattr(options, "body", getattr(request, "body", None)))
        return FetchResponse(request.url, exchange(waiter, request.method, request.url, headers, body))

    module._pyfetch._jsfetch = fetch
    for user in (module, module.pyxhr):
        vars(user)["XMLHttpRequest"] = SimpleNamespace(new=lambda: SynchronousRequest(waiter))
