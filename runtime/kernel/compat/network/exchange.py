"""Has the worker make one HTTP request. runtime/worker/running/fetching.ts is the other side."""

from __future__ import annotations

from binascii import b2a_base64
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.error import URLError
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from ...interrupts.blocking import Waiter
    from ...protocol import FetchWait

#: For a request with no timeout of its own, which on a computer could wait for ever.
SILENT_SECONDS = 60
LONGEST_TIMEOUT = 86_400
# The browser writes these itself. Python's own User-Agent would make it ask the server's leave first.
BROWSERS_HEADERS = {
    "accept-encoding",
    "connection",
    "content-length",
    "host",
    "transfer-encoding",
    "user-agent",
}
#: For each of the worker's failures: its cause, and the key of its advice.
FAILURES = {
    "refused": ("the browser could not reach {url}, or may not read it", "network.refused"),
    "offline": ("this device is offline, so it cannot reach {url}", "network.offline"),
    "cut": ("the connection broke while {url} was arriving", "network.offline"),
    "copy": ("the lesson's copy of {url} could not be loaded", "network.copy"),
    "large": ("{url} is over the limit of 50 MB", "network.large"),
    "timeout": ("{url} timed out after {timeout:g} s", "network.timeout"),
    "barred": ("cells have no network at build, and {url} is not the site's own", "network.barred"),
}
BODY_PATH = "/tmp/.response"


@dataclass(frozen=True)
class Response:
    status: int
    reason: str
    #: After any redirects, which the browser follows.
    url: str
    #: They describe `body` as it is here. Their names are in lower case.
    headers: dict[str, str]
    body: bytes


def exchange(
    waiter: Waiter,
    method: str,
    url: str,
    headers: Iterable[tuple[str, str]] = (),
    body: bytes = b"",
    timeout: float | None = None,
) -> Response:
    """Raises TimeoutError or URLError. As an OSError, the latter is a failed connection to any library."""
    if urlsplit(url).scheme not in ("http", "https"):
        raise ValueError(f"{url!r} is not a whole address. Start it with https://")
    if waiter.journal.in_library:
        # Its import may be done ahead of time, done twice, or kept for other runs.
        raise URLError(f"a package may not fetch {url} while it is being imported")
    wait: FetchWait = {
        "type": "fetch",
        "id": f"{waiter.journal.seed} {sum(kind == 'fetch' for kind, _ in waiter.results[: waiter.count])}",
        "method": method,
        "url": url,
        "headers": [(name, value) for name, value in headers if name.lower() not in BROWSERS_HEADERS],
        "body": b2a_base64(body, newline=False).decode(),
        "timeout": min(timeout or SILENT_SECONDS, LONGEST_TIMEOUT),
    }
    result = waiter.wait(wait)
    head = result.get("response")
    # The seed then tells this run from others, whose responses may differ.
    waiter.journal.seed_used |= not (head and head.get("isCopy"))
    if not head:
        cause, advice = FAILURES[result["failure"]]
        error = (TimeoutError if result["failure"] == "timeout" else URLError)(cause.format_map(wait))
        vars(error)["_explanation"] = {"key": advice}
        raise error
    content = waiter.control.call(take_body, waiter, wait["id"], int(head["size"]), interruptible=False)
    fields = {name.lower(): value for name, value in head["headers"]}
    fields.pop("transfer-encoding", None)
    if not head.get("isCopy"):
        fields.pop("content-encoding", None)  # The browser has decoded it.
    if method != "HEAD" or head.get("isCopy"):
        fields["content-length"] = str(len(content))
    return Response(int(head["status"]), head["reason"], head["url"], fields, content * (method != "HEAD"))


def take_body(waiter: Waiter, key: str, size: int) -> bytes:
    """It comes as a file, since a wait's result is JSON, which each replay would carry again."""
    waiter.host.place_parts(key, [(BODY_PATH, 0, size)])
    path = Path(BODY_PATH)
    content = path.read_bytes()
    path.unlink()
    return content
