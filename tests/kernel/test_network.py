"""Addresses where a cell has no network, as at build. tests/page/test_network.py has one."""

import gzip

import pytest

ADDRESS = "https://data.example/café rain.csv?a=~1"
ASKED = "https://DATA.example:443/caf%c3%a9%20rain.csv?a=%7E1#top"
RAIN = "day,é\r\n1,2\r\n".encode()


@pytest.fixture
def run_with_copy(run, host, either_way):
    def run_with_copy(*cells, content=RAIN, headers=None, **fields):
        # The worker keeps what it has downloaded, by path.
        path = f"rain-{hash((cells, content, host.blocking))}"
        host.assets[path] = content
        copy = {"asset": {"path": path, "size": 1}, "headers": headers or {"Content-Type": "text/csv"}}
        resources = {"wheels": [], "files": {}, "addresses": {ADDRESS: copy}}
        start = f"from urllib.request import *\nurl = {ASKED!r}\n"
        return run(*(start + cell for cell in cells), resources=resources, **fields)

    return run_with_copy


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("urlopen(url).read()", RAIN),
        ("[line for line in urlopen(url, timeout=1)]", RAIN.splitlines(keepends=True)),
        ("name, headers = urlretrieve(url, 'a')\nopen(name, 'rb').read()", RAIN),
        ("r = urlopen(url)\nr.status, r.reason, r.headers['content-type']", (200, "OK", "text/csv")),
        ("r = urlopen(Request(url, method='HEAD'))\nr.read(), r.headers['Content-Length']", (b"", "13")),
        ("from pyodide.http import open_url\nopen_url(url).read()", RAIN.decode()),
        ("from pyodide.http import pyxhr\npyxhr.get(url).headers['content-type']", "text/csv"),
        ("from pyodide.http import pyfetch\nawait (await pyfetch(url)).bytes()", RAIN),
        (
            "import asyncio, pyodide.http\n"
            "async def main():\n"
            "    r = await pyodide.http.pyfetch(url)\n"
            "    return r.ok, r.headers['content-type'], await r.text()\n"
            "asyncio.run(main())",
            (True, "text/csv", RAIN.decode()),
        ),
    ],
)
def test_a_listed_address_gives_the_sites_copy(run_with_copy, source, value):
    result = run_with_copy(source)
    assert (result.error, result.value) == (None, repr(value))


def test_a_copy_keeps_the_encoding_that_it_came_in(run_with_copy):
    source = "import gzip\nr = urlopen(url)\nr.headers['Content-Encoding'], gzip.decompress(r.read())"
    result = run_with_copy(source, content=gzip.compress(RAIN), headers={"Content-Encoding": "gzip"})
    assert result.value == repr(("gzip", RAIN))


def test_a_copy_is_downloaded_only_when_it_is_asked_for(run_with_copy, host):
    run_with_copy("1")
    assert set(host.fetched) <= {"library"}
    result = run_with_copy("print(len(urlopen(url).read()))\ninput()\nurlopen(url).read()", answers=["a"])
    assert (result.text, result.value) == ("13\na\n", repr(RAIN))
    assert len([path for path in host.fetched if path != "library"]) == 1


@pytest.mark.parametrize(
    ("source", "content", "advice"),
    [
        ("urlopen(url)", None, "network.copy"),
        ("urlopen(url, b'data')", RAIN, "network.barred"),
        ("urlopen('https://data.example/other')", RAIN, "network.barred"),
    ],
)
def test_a_failure_is_a_url_error_with_advice(run_with_copy, source, content, advice):
    result = run_with_copy(source, content=content)
    assert (result.error["name"], result.explanation) == ("URLError", advice)


@pytest.mark.parametrize(
    "call",
    [
        "socket.socket().connect(('127.0.0.1', 9))",
        "socket.socket().bind(('127.0.0.1', 0))",
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', 9))",
        "socket.gethostbyname('localhost')",
        "smtplib.SMTP('127.0.0.1')",
        "asyncio.run(asyncio.open_connection('127.0.0.1', 9))",
    ],
)
def test_a_socket_is_refused(run, call):
    assert run(f"import asyncio, smtplib, socket\n{call}").explanation == "network.sockets"


PROMISES = """import asyncio, js
from pyodide.ffi import run_sync
later = js.eval("() => new Promise((resolve) => setTimeout(resolve, 1, 7))")
async def wait():
    return await later()
"""


@pytest.mark.parametrize(
    "source",
    [
        "run_sync(later())",
        "run_sync(js.eval('Promise.resolve(7)'))",
        "asyncio.run(wait())",
        "await asyncio.sleep(0)\nrun_sync(later())",
        "await asyncio.sleep(0)\nn = run_sync(wait())\nawait wait() and n",
        "async def one():\n    return run_sync(later())\nmax(await asyncio.gather(one(), one(), wait()))",
    ],
)
def test_a_promise_is_waited_for_with_jspi_and_refused_without(run, host, either_way, source):
    result = run(PROMISES + source)
    if host.blocking:
        assert (result.error, result.value) == (None, "7")
    else:
        assert "only a top-level await" in result.error["message"]
