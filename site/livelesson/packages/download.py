"""Fetches an address for the build, through the author's proxy if there is one."""

import ssl
import time
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPSHandler, Request, build_opener

import certifi

MEGABYTE = 1_000_000
SILENT_SECONDS = 60
LONGEST_SECONDS = 1800
URL_PUNCTUATION = "%/:?@!$&'()*+,;=[]"


class DownloadError(Exception):
    """Its text is the cause, as a clause."""


class TooLargeError(DownloadError):
    pass


@dataclass(frozen=True)
class Download:
    content: bytes
    headers: Message


def download(address: str, most_bytes: int) -> Download:
    context = ssl.create_default_context()
    # python.org's Python for macOS trusts no certificate until its owner runs a script.
    context.load_verify_locations(certifi.where())
    opener = build_opener(HTTPSHandler(context=context))
    try:
        # Many hosts refuse urllib's own name.
        request = Request(percent_encoded(address), headers={"User-Agent": "livelesson"})
        with opener.open(request, timeout=SILENT_SECONDS) as response:
            return Download(read(response, most_bytes), response.headers)
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError(cause_of(error)) from error


def percent_encoded(address: str) -> str:
    parts = urlsplit(address)
    path, query = (quote(part, URL_PUNCTUATION) for part in (parts.path, parts.query))
    return parts._replace(path=path, query=query).geturl()


def read(response: HTTPResponse, most_bytes: int) -> bytes:
    promised = int(response.headers.get("Content-Length", 0))
    deadline = time.monotonic() + LONGEST_SECONDS
    content = bytearray()
    while max(promised, len(content)) <= most_bytes:
        if not (chunk := response.read1(MEGABYTE)):
            if len(content) < promised:
                raise DownloadError(f"the connection ended after {len(content)} of {promised} bytes")
            return bytes(content)
        if time.monotonic() > deadline:
            raise DownloadError(f"it was still arriving after {LONGEST_SECONDS // 60} minutes")
        content += chunk
    raise TooLargeError(f"it is over the limit of {most_bytes // MEGABYTE} MB")


def cause_of(error: Exception) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return "its redirects lead nowhere" if 300 <= error.code < 400 else str(error)
    reason = error.reason if isinstance(error, URLError) else error
    if isinstance(reason, TimeoutError):
        return f"the server was silent for {SILENT_SECONDS} seconds"
    if isinstance(reason, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted: {reason.verify_message}; "
            "SSL_CERT_FILE can name the certificate of a school's or company's proxy"
        )
    return str(reason)
