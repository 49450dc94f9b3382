"""The errors that a browser's console would show, from pages, their frames and their workers."""

import re
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, ConsoleMessage, Error, Page


def watch_errors(target: BrowserContext | Page, report: Callable[[str], None]) -> None:
    """Calls `report` with each uncaught exception and each logged error."""

    def logged(message: ConsoleMessage) -> None:
        # For a failed request, this is the address that was asked for.
        url = message.location["url"]
        if message.type == "error" and not _is_default_icon(url):
            report(f"{message.text} ({url})" if url else message.text)

    if isinstance(target, Page):
        target.on("console", logged)
        target.on("pageerror", lambda error: report(_describe(error)))
    else:
        target.on("console", logged)
        target.on("weberror", lambda failure: report(_describe(failure.error)))


def _describe(error: Error) -> str:
    return error.stack or error.message


def _is_default_icon(url: str) -> bool:
    """Browsers ask for this file of their own accord when a page names no icon."""
    return urlsplit(url).path == "/favicon.ico"


def unexpected(errors: Iterable[str], allowed: Iterable[str]) -> list[str]:
    """The errors that none of the `allowed` regular expressions is found in."""
    patterns = [re.compile(pattern) for pattern in allowed]
    return [error for error in errors if not any(pattern.search(error) for pattern in patterns)]
