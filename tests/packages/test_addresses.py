"""Addresses in `files:`, from the front matter to the lock, the cache and the page's resources."""

import hashlib
import json
import shutil
from pathlib import Path

import certifi
import pytest
from mkdocs.utils.meta import get_data

from livelesson.build import addresses
from livelesson.build.resources import SiteResources
from livelesson.cache import user_cache
from livelesson.errors import LessonError
from livelesson.packages import download
from livelesson.packages.lock import read_addresses, read_lock
from livelesson.packages.sources import Sources
from livelesson.runtime.assets import Assets
from web import Web

ADDRESS = "https://data.example/rain.csv?years=1,2"
RAIN = b"day,mm\r\n1,\xff\r\n"
FIRST_FORM = Path(__file__).with_name("lock-version-1.json")


@pytest.fixture
def web(monkeypatch, tmp_path):
    monkeypatch.setattr(user_cache, "FOLDER", tmp_path / "cache")
    with Web({ADDRESS: RAIN}) as web:
        for name, value in web.environment.items():
            monkeypatch.setenv(name, value)
        yield web


@pytest.fixture
def build(web, tmp_path):
    """`build(*entries)` gives the page's files and addresses, each with its bytes."""

    def build(*entries, write_lock=True):
        text = "---\nfiles:\n" + "".join(f"  - {entry}\n" for entry in entries) + "---\n"
        (tmp_path / "page.md").write_text(text, "utf-8")
        assets = Assets()
        sources = Sources(tmp_path, write_lock=write_lock)
        site = SiteResources({"page.md": get_data(text)[1]}, tmp_path, assets, sources)
        try:
            found = site.for_page("page.md")
        finally:
            site.save_lock()
        copies = {address: copy["asset"] for address, copy in found.get("addresses", {}).items()}
        return {name: assets.read(asset) for name, asset in (found["files"] | copies).items()}

    return build


def refusal(build, *entries):
    with pytest.raises(LessonError) as refused:
        build(*entries)
    return str(refused.value)


def test_an_address_is_fetched_once_and_locked_until_no_page_has_it(build, web, tmp_path):
    assert build(ADDRESS, write_lock=False) == {ADDRESS: RAIN}
    assert not (tmp_path / "livelesson.lock").exists()
    web.requests.clear()
    assert build(ADDRESS) == {ADDRESS: RAIN}
    assert build(f"data/rain.csv: {ADDRESS}#top") == {ADDRESS: RAIN, "data/rain.csv": RAIN}
    assert len(web.requests) == 1
    refusal(build, "missing.csv", ADDRESS)
    assert read_addresses(tmp_path)[ADDRESS].sha256 == hashlib.sha256(RAIN).hexdigest()
    build()
    assert read_addresses(tmp_path) == {}


def test_changed_content_is_refused_and_the_advice_works(build, web, tmp_path):
    build(ADDRESS)
    web.pages[ADDRESS] = b"new"
    assert build(ADDRESS) == {ADDRESS: RAIN}
    old, new = (hashlib.sha256(content).hexdigest() for content in (RAIN, b"new"))
    addresses.cache_path(old).write_bytes(b"damaged")
    message = refusal(build, ADDRESS)
    assert message.startswith(f"page.md:3: The content of {ADDRESS} has changed")
    assert f"replace {old} with {new} in livelesson.lock" in message
    lock = tmp_path / "livelesson.lock"
    lock.write_text(lock.read_text().replace(old, new))
    web.pages.clear()
    assert build(ADDRESS) == {ADDRESS: b"new"}


def test_the_first_form_of_the_lock_opens_and_a_later_one_is_refused(build, tmp_path):
    lock = Path(shutil.copy(FIRST_FORM, tmp_path / "livelesson.lock"))
    pins = read_lock(tmp_path)
    build()
    assert lock.read_bytes() == FIRST_FORM.read_bytes()
    build(ADDRESS)
    assert (list(pins), read_lock(tmp_path), json.loads(lock.read_text())["version"]) == (["numpy"], pins, 2)
    lock.write_text('{"version": 3}')
    assert refusal(build, ADDRESS).startswith("livelesson.lock: A newer livelesson")


def test_redirects_are_followed_and_accents_escaped(build, web):
    web.pages["http://old.example/caf%C3%A9%20au.csv"] = lambda it: it.answer(status=301, Location=ADDRESS)
    assert build("http://old.example/café au.csv") == {"http://old.example/café au.csv": RAIN}


def test_a_python_that_trusts_nothing_uses_certifis_certificates(build, web, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "its certificate is not trusted" in refusal(build, ADDRESS)
    monkeypatch.setattr(certifi, "where", lambda: str(web.authority))
    assert build(ADDRESS) == {ADDRESS: RAIN}


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (None, "HTTP Error 404"),
        (lambda it: it.answer(status=302, Location=it.path), "its redirects lead nowhere"),
        (lambda it: it.answer(status=302, Location="file:///nowhere"), "its redirects lead nowhere"),
        (lambda it: it.answer(b"half", Content_Length=8), "ended after 4 of 8 bytes"),
        (lambda it: it.answer(Content_Length=10**9), "over the limit of 1 MB"),
        (lambda it: it.answer(bytes(1_000_001), Content_Length=None), "over the limit of 1 MB"),
        (b"\n<!DOCTYPE html><title>rain.csv</title>", 'gives a web page, not the file "rain.csv"'),
    ],
)
def test_a_bad_answer_is_refused_at_its_line(build, web, monkeypatch, page, cause):
    monkeypatch.setattr(addresses, "LARGEST_FILE", 1_000_000)
    web.pages |= {"/good": b"1", "/bad": page}
    message = refusal(build, f"{web.url}/good", f"rain.csv: {web.url}/bad")
    assert message.startswith(f"page.md:4: {web.url}/bad ")
    assert cause in message


def test_a_silent_server_is_given_up(build, web, monkeypatch):
    monkeypatch.setattr(download, "SILENT_SECONDS", 0.05)
    web.pages["/silent"] = lambda _: web.closing.wait()
    assert "the server was silent" in refusal(build, f"{web.url}/silent")


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("ftp://data.example/a.csv", "must start with https://"),
        ("https:///a.csv", "must start with https://"),
        ("https://data.example:port/a.csv", "not a valid address"),
        ("https://me:secret@data.example/a.csv", "user name or password"),
        (f"../a.csv: {ADDRESS}", "outside the lessons folder"),
        (f"data/: {ADDRESS}", "names a folder"),
        (f"own.csv: {ADDRESS}", 'Two different files are named "own.csv"'),
    ],
)
def test_a_bad_entry_is_refused_at_its_line(build, tmp_path, entry, cause):
    (tmp_path / "own.csv").write_text("1")
    message = refusal(build, "own.csv", entry)
    assert message.startswith("page.md:4: ")
    assert cause in message
