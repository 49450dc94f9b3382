"""The addresses in `files:`. Each is fetched once, locked by its hash, and kept in the user's cache."""

import hashlib
import logging
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.utils import is_markdown_file

from livelesson.build.data_files import LARGEST_FILE, FileError
from livelesson.cache import user_cache
from livelesson.cache.files import write_whole
from livelesson.packages.download import DownloadError, TooLargeError, download
from livelesson.packages.lock import LOCK_NAME, AddressPin, read_addresses, write_addresses
from livelesson.packages.sources import Sources

log = logging.getLogger("mkdocs.plugins.livelesson")

#: Those that say how to read the content. A cell gets them with the site's copy.
KEPT_HEADERS = ("Content-Type", "Content-Encoding")


@dataclass(frozen=True)
class AddressEntry:
    address: str
    #: The path that opens it as a file too, if the entry is `name: address`.
    name: str | None


def parse_entry(entry: str) -> AddressEntry | None:
    """None for an entry that is a path."""
    if not (match := re.fullmatch(r"(?:(.+?):\s+)?([a-z]{2,}://.*)", entry, re.IGNORECASE | re.DOTALL)):
        return None
    name, address = match.groups()
    try:
        parts = urlsplit(address)
        is_whole = parts.hostname and parts.port != 0 and not re.search(r"\s", parts.netloc)
    except ValueError as error:
        raise FileError(f'"{address}" is not a valid address ({error}).') from error
    if parts.scheme not in ("http", "https") or not is_whole:
        raise FileError(f'"{address}" must start with https:// or http:// and the name of a host.')
    if parts.username is not None:
        raise FileError(
            f"The address at {parts.hostname} holds a user name or password, which the site would publish. "
            "Save the file among the lessons and list it instead."
        )
    return AddressEntry(address.partition("#")[0], name)


class Addresses:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.used: set[str] = set()
        #: So that each page which lists a dead address does not wait for it again.
        self.failures: dict[str, FileError] = {}

    @cached_property
    def pins(self) -> dict[str, AddressPin]:
        return read_addresses(self.sources.project)

    def path(self, address: str) -> Path:
        """Where the locked content is in the cache. The network is used only if it is not there yet."""
        self.used.add(address)
        if address in self.failures:
            raise self.failures[address]
        if address not in self.pins or not is_cached(self.pins[address].sha256):
            try:
                self.fetch(address)
            except FileError as error:
                self.failures[address] = error
                raise
        return cache_path(self.pins[address].sha256)

    def fetch(self, address: str) -> None:
        log.info("Downloading %s", address)
        try:
            fetched = download(address, LARGEST_FILE)
        except DownloadError as error:
            is_large = isinstance(error, TooLargeError)
            advice = "Use a smaller part of the data." if is_large else "Check the address and the network."
            raise FileError(f"{address} could not be downloaded ({error}). {advice}") from error
        sha256 = hashlib.sha256(fetched.content).hexdigest()
        write_whole(cache_path(sha256), fetched.content)
        headers = {name: " ".join(value.split()) for name in KEPT_HEADERS if (value := fetched.headers[name])}
        if (locked := self.pins.setdefault(address, AddressPin(sha256, headers)).sha256) != sha256:
            raise FileError(
                f"The content of {address} has changed since it was locked. To use the new content, replace "
                f"{locked} with {sha256} in {LOCK_NAME}, and check that the lesson still holds. "
                "If it changes often, save a copy among the lessons and list that file instead."
            )
        self.save()

    def drop_unused(self, lessons: Path) -> None:
        """An address written in any page stays locked, even if this build skipped or refused that page."""
        unused = self.pins.keys() - self.used
        for page in lessons.rglob("*") if unused else ():
            if is_markdown_file(page.name) and page.is_file():
                text = page.read_text("utf-8", "replace")
                unused = {address for address in unused if address not in text}
        for address in unused:
            del self.pins[address]
        self.save()

    def save(self) -> None:
        if self.sources.write_lock:
            write_addresses(self.sources.project, self.pins)


def check_kind(name: str, address: str, path: Path) -> None:
    """A site such as GitHub has a page about each file, whose address is easily taken for the file's."""
    with path.open("rb") as file:
        is_page = file.read(1000).lstrip().lower().startswith(b"<!doctype html")
    if is_page and not name.lower().endswith((".html", ".htm", ".txt")):
        raise FileError(
            f'{address} gives a web page, not the file "{name}". Use the address of its "Raw" or '
            '"Download" link. If you do want the page, end the name with .html.'
        )


def cache_path(sha256: str) -> Path:
    return user_cache.FOLDER / "addresses" / sha256


def is_cached(sha256: str) -> bool:
    path = cache_path(sha256)
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256
