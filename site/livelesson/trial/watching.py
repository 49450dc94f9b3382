"""Notes the scripts that fail, the files that are missing and the requests to other hosts."""

import re
from urllib.parse import unquote, urlsplit

from playwright.sync_api import BrowserContext, Request, Response, WebError

from livelesson.testing.lesson import LOOPBACK


class Watch:
    """Refuses every request to a host that is not allowed. Python's own tab is watched too."""

    def __init__(self, context: BrowserContext, site_url: str, allowed_hosts: tuple[str, ...]) -> None:
        self.site_url = site_url
        self.hosts = {host.lower() for host in (*LOOPBACK, *allowed_hosts) if host}
        self.faults: dict[str, None] = {}
        hosts = "|".join(map(re.escape, self.hosts))
        context.route(re.compile(rf"^https?://(?!(?:{hosts})(?::\d+)?/)"), lambda route: route.abort())
        context.on("weberror", self._script_failed)
        context.on("request", self._asked)
        context.on("response", self._answered)

    def verify(self) -> None:
        if self.faults:
            raise AssertionError("\n".join(self.faults))

    def _script_failed(self, failure: WebError) -> None:
        self.faults[f"A script failed: {failure.error.stack or failure.error.message}"] = None

    def _asked(self, request: Request) -> None:
        if (host := urlsplit(request.url).hostname) and host not in self.hosts:
            advice = f"If that is meant, add --allow-host {host}"
            self.faults[f"It asks another host for {request.url}. {advice}"] = None

    def _answered(self, response: Response) -> None:
        url = response.url
        # Browsers ask for an icon of their own accord.
        if response.status >= 400 and urlsplit(url).hostname in LOOPBACK and not url.endswith("/favicon.ico"):
            self.faults[f"It needs {unquote(url.removeprefix(self.site_url))}, which was not found."] = None
