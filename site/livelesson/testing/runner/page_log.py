"""Notes the console's errors, the files that are missing and the requests to other hosts."""

import re
from urllib.parse import unquote, urlsplit

from playwright.sync_api import BrowserContext, Page, Request, Response

from livelesson.testing.console import unexpected, watch_errors
from livelesson.testing.lesson import LOOPBACK

#: Chromium's message for a failed request. `Watch` says the same more plainly, from the request itself.
LOAD_FAILED = "^Failed to load resource"
ICONS = "Array.from(document.querySelectorAll('link[rel~=icon]'), link => link.href)"


class Watch:
    """Refuses every request to a host that is not allowed. Python's own tab is watched too."""

    def __init__(self, context: BrowserContext, site_url: str, allowed_hosts: tuple[str, ...]) -> None:
        self.site_url = site_url
        self.hosts = {host.lower() for host in (*LOOPBACK, *allowed_hosts) if host}
        self.faults: dict[str, None] = {}
        hosts = "|".join(map(re.escape, self.hosts))
        context.route(re.compile(rf"^https?://(?!(?:{hosts})(?::\d+)?/)"), lambda route: route.abort())
        watch_errors(context, self._logged)
        context.on("request", self._asked)
        context.on("requestfailed", self._unanswered)
        context.on("response", self._answered)

    def verify(self, tab: Page) -> None:
        # A browser with no window does not ask for the page's icon.
        for url in tab.evaluate(ICONS):
            if url.startswith(self.site_url) and not tab.request.get(url).ok:
                self._lacks(url, "was not found")
        if self.faults:
            raise AssertionError("\n".join(self.faults))

    def _logged(self, error: str) -> None:
        if unexpected([error], [LOAD_FAILED]):
            self.faults[f"The browser's console has an error: {error.replace(self.site_url, '')}"] = None

    def _asked(self, request: Request) -> None:
        if (host := urlsplit(request.url).hostname) and host not in self.hosts:
            advice = f"If that is meant, add --allow-host {host}"
            self.faults[f"It asks another host for {request.url}. {advice}"] = None

    def _unanswered(self, request: Request) -> None:
        # A page may give up a request, as when it is left.
        if request.failure != "net::ERR_ABORTED":
            self._lacks(request.url, f"could not be fetched ({request.failure})")

    def _answered(self, response: Response) -> None:
        if response.status >= 400:
            self._lacks(response.url, "was not found")

    def _lacks(self, url: str, cause: str) -> None:
        """What an allowed host answers is not the course's doing."""
        if url.startswith("http") and urlsplit(url).hostname in LOOPBACK:
            self.faults[f"It needs {unquote(url.removeprefix(self.site_url))}, which {cause}."] = None
