"""A loopback server that stands for the web: directly at `url`, and as a proxy for any address in `pages`."""

import ssl
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit


@dataclass
class Request:
    method: str
    url: str
    headers: Message
    body: bytes


class Web(ThreadingHTTPServer):
    """`pages` is keyed by a whole address, or by a path for one under `url`. Nothing is ever forwarded.

    A page is bytes, or a function that is given the Handler and answers for itself.
    """

    def __init__(self, pages=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages = {} if pages is None else pages
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        #: Set at the end. A page that never answers waits for it.
        self.closing = threading.Event()
        self.folder = TemporaryDirectory()
        self.authority = Path(self.folder.name, "authority.pem")
        self.certificate = cache(self.certificate)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()
        self.folder.cleanup()

    @property
    def environment(self):
        """The variables that send Python's requests here, and make it trust this server."""
        if not self.authority.exists():
            self.make_certificate("authority", "-addext", "keyUsage=keyCertSign")
        proxies = {"http_proxy": self.url, "https_proxy": self.url, "no_proxy": "127.0.0.1,localhost"}
        return proxies | {"SSL_CERT_FILE": str(self.authority)}

    def make_certificate(self, name, *options):
        command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name}"
        files = ["-keyout", f"{name}.key", "-out", f"{name}.pem"]
        subprocess.run(
            [*command.split(), *files, *options], cwd=self.folder.name, check=True, capture_output=True
        )

    def certificate(self, host):
        signed = ["-CA", "authority.pem", "-CAkey", "authority.key", "-addext", "basicConstraints=CA:FALSE"]
        self.make_certificate(host, *signed, "-addext", f"subjectAltName=DNS:{host}")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*(Path(self.folder.name, f"{host}.{kind}") for kind in ("pem", "key")))
        return context


class Handler(BaseHTTPRequestHandler):
    origin = ""

    def handle(self):
        with suppress(OSError):  # The client may give up.
            super().handle()

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        self.origin = f"https://{self.path.removesuffix(':443')}"
        context = self.server.certificate(urlsplit(self.origin).hostname)
        with context.wrap_socket(self.request, server_side=True) as self.request:
            self.setup()
            self.handle_one_request()

    def do_GET(self):
        url = self.origin + self.path
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.command, url, self.headers, self.body))
        page = self.server.pages.get(url)
        if callable(page):
            page(self)
        else:
            self.answer(page or b"", 404 if page is None else 200)

    do_HEAD = do_OPTIONS = do_POST = do_PUT = do_GET

    def answer(self, body=b"", status=200, **headers):
        """In a header's name, `_` stands for `-`. A header given as None is left out."""
        self.send_response(status)
        for name, value in {
            "Content_Length": len(body),
            "Access_Control_Allow_Origin": "*",
            **headers,
        }.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def log_message(self, *arguments):
        pass
