"""Puts the browser in place of the socket under `http.client`, and so under urllib, requests and pandas."""

from __future__ import annotations

import socket
from collections.abc import Callable
from http import client
from io import BufferedReader, BytesIO, RawIOBase
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .exchange import Response, exchange

if TYPE_CHECKING:
    from ...execution.environment import Environment
    from ...interrupts.blocking import Waiter


class BrowserSocket:
    """Collects one request as HTTP/1.1 writes it, and makes it when its response is first read."""

    def __init__(self, waiter: Waiter, origin: str, timeout: float | None) -> None:
        self.waiter = waiter
        self.origin = origin
        self.timeout = timeout
        self.sent = BytesIO()

    def settimeout(self, timeout: float | None) -> None:
        self.timeout = timeout

    def sendall(self, data: bytes) -> None:
        self.sent.write(data)

    def makefile(self, mode: str) -> BufferedReader[Any]:
        return BufferedReader(LazyReader(self.respond))

    def close(self) -> None:
        """The response can still be read."""

    def respond(self) -> bytes:
        self.sent.seek(0)
        method, target, _ = self.sent.readline().decode("ascii").split()
        headers = client.parse_headers(self.sent)
        is_chunked = headers.get("Transfer-Encoding", "").lower() == "chunked"
        body = unchunked(self.sent) if is_chunked else self.sent.read()
        url = self.origin + target if target.startswith("/") else target
        return serialized(exchange(self.waiter, method, url, headers.items(), body, self.timeout))


class LazyReader(RawIOBase):
    def __init__(self, produce: Callable[[], bytes]) -> None:
        self.produce = produce
        self.content: BytesIO | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.content = self.content or BytesIO(self.produce())
        return self.content.readinto(buffer)


def unchunked(stream: BytesIO) -> bytes:
    chunks = []
    while size := int(stream.readline(), 16):
        chunks.append(stream.read(size))
        stream.readline()
    return b"".join(chunks)


def serialized(response: Response) -> bytes:
    # HTTP/2 has no reason phrases.
    reason = response.reason or client.responses.get(response.status, "")
    headers = response.headers | {"connection": "close"}
    lines = [
        f"HTTP/1.1 {response.status} {reason}",
        *(f"{name.title()}: {headers[name]}" for name in headers),
    ]
    return "\r\n".join([*lines, "", ""]).encode("latin-1", "replace") + response.body


def connect(waiter: Waiter, connection: Any) -> None:
    scheme = "https" if connection.default_port == client.HTTPS_PORT else "http"
    host = f"[{connection.host}]" if ":" in connection.host else connection.host
    port = "" if connection.port in (None, connection.default_port) else f":{connection.port}"
    is_own = isinstance(connection.timeout, int | float | None)
    timeout = connection.timeout if is_own else socket.getdefaulttimeout()
    connection.sock = BrowserSocket(waiter, f"{scheme}://{host}{port}", timeout)
    connection.is_verified = True  # For urllib3: the browser checks certificates.


def adapt(module: ModuleType, environment: Environment) -> None:
    """For `http.client`, and for `urllib3.connection`, whose subclasses of it open sockets of their own."""
    for kind in (module.HTTPConnection, module.HTTPSConnection):
        kind.connect = lambda connection: connect(environment.waiter, connection)
        if module is not client:
            kind.is_connected = False  # No connection outlasts its response.
