"""A cell's requests in a real browser, with JSPI and without, to a loopback server."""

import gzip
import json
from importlib.metadata import distribution
from textwrap import dedent

import pytest

from web import Web
from wheels import make_wheel

LISTED = "https://data.example/rain.json"
HELPER = "https://data.example/raw/kit.py"
REQUESTS = {"requests": ["urllib3", "idna", "certifi", "charset-normalizer"]}
PAGE = f"""---
packages: [requests]
files:
  - {LISTED}
  - kit.py: {HELPER}
---
# Addresses

```python run id="listed"
import kit, requests
with requests.Session() as session:
    print(kit.UNIT, session.get("{LISTED}", timeout=5).json())
    print(list(session.get("{LISTED}", stream=True).iter_content(6)))
```

```python run id="scratch" manual
pass
```
"""
LISTED_OUTPUT = "mm {'rain': 3}\n[b'{\"rain', b'\": 3}']\n"
# Playwright's scripts do not reach a worker, so its source is changed as the page makes it.
WITHOUT_JSPI = """{
    const Original = Blob, removal = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
    Blob = function (parts, options) {
        return new Original(options?.type === "text/javascript" ? [removal, ...parts] : parts, options);
    };
}"""


def echo(handler):
    reply = {
        "body": handler.body.hex(),
        "headers": {name.lower(): it for name, it in handler.headers.items()},
    }
    leave = {"Access_Control_Allow_Headers": "*", "Access_Control_Allow_Methods": "*"}
    handler.answer(json.dumps(reply).encode(), **leave)


@pytest.fixture(scope="module")
def web():
    pages = {
        LISTED: b'{"rain": 3}',
        HELPER: b"UNIT = 'mm'",
        "/echo": echo,
        "/bytes": lambda it: it.answer(gzip.compress(bytes(range(256))), Content_Encoding="gzip"),
        "/moved": lambda it: it.answer(status=302, Location="/bytes"),
        "/private": lambda it: it.answer(b"secret", Access_Control_Allow_Origin=None),
        "/silent": lambda it: it.server.closing.wait(),
    }
    with Web(pages) as web:
        yield web


@pytest.fixture(scope="module")
def site(build_site, web, tmp_path_factory):
    """Its wheels of requests are made from the copy that MkDocs' theme has installed."""
    wheels = tmp_path_factory.mktemp("wheels")
    for name in ["requests", *REQUESTS["requests"]]:
        installed = distribution(name)
        files = {str(it): it.read_binary() for it in installed.files if it.suffix in (".py", ".pem")}
        make_wheel(wheels, name, installed.version, REQUESTS.get(name, ()), files)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in web.environment.items():
            patch.setenv(name, value)
        return build_site({"index.md": PAGE}, f"plugins: [livelesson: {{wheels: {json.dumps(str(wheels))}}}]")


@pytest.fixture(scope="module", params=["blocking", "replaying"])
def page(request, site, visit_for_module):
    lesson = visit_for_module()
    if request.param == "replaying":
        lesson.page.add_init_script(WITHOUT_JSPI)
    lesson.open(site.url)
    probe = lesson.cell("scratch").write("import pyodide.ffi\npyodide.ffi.can_run_sync()").run()
    assert probe.value == str(request.param == "blocking")
    return lesson


@pytest.fixture
def write(page, web):
    web.requests.clear()
    start = f"import requests; from urllib.request import *; web = {web.url!r}"
    return lambda source: page.cell("scratch").write(start + dedent(source))


def test_a_listed_address_comes_from_the_site_at_build_and_in_the_page(page, web):
    web.requests.clear()
    cell = page.cell("listed")
    assert (cell.origin, cell.text) == ("built", LISTED_OUTPUT)
    assert not [url for url in page.requests if "/rain-" in url]
    assert (cell.run().origin, cell.text, web.requests) == ("live", LISTED_OUTPUT, [])


@pytest.mark.console_error("404")
def test_requests_are_made_once_each_with_their_bodies_headers_and_statuses(write, web):
    cell = write("""
        print(urlopen(web + "/moved").read() == requests.get(web + "/bytes").content == bytes(range(256)))
        sent = requests.post(web + "/echo", data=iter([b"\\0", b"\\xff"]), headers={"X-Key": "k"}).json()
        print(sent["body"], sent["headers"]["x-key"], input())
        print(requests.get(web + "/missing").status_code)
        urlopen(web + "/missing")""")
    cell.run().answer("typed").wait()
    assert cell.text == "True\ntyped\n00ff k typed\n404\n"
    assert cell.error == ("HTTPError", 6)
    made = [f"{it.method} {it.url}" for it in web.requests if it.method != "OPTIONS"]
    assert made == ["GET /moved", "GET /bytes", "GET /bytes", "POST /echo", "GET /missing", "GET /missing"]


def test_the_pages_own_origin_gets_no_cookie_and_no_referrer(page, write, site):
    page.page.context.add_cookies([{"name": "session", "value": "learner", "url": site.url}])
    sent = []
    page.page.context.route(
        "**/own", lambda route: (sent.append(route.request.all_headers()), route.fulfill())
    )
    page.page.evaluate("fetch('own')")
    cell = write(f"""
        from pyodide.http import open_url, pyfetch
        url = "{site.url}own"
        urlopen(url), open_url(url), await pyfetch(url, method="POST", body=b"1", credentials="include")""")
    assert cell.run().error is None
    assert [("cookie" in it, "referer" in it) for it in sent] == [(True, True)] + [(False, False)] * 3


@pytest.mark.console_error("CORS", "ERR_FAILED")
def test_a_refusal_a_timeout_and_stop_end_the_wait(write):
    cell = write("\nrequests.get(web + '/private')").run()
    assert cell.error == ("ConnectionError", 2)
    assert "list the address under “files:”" in cell.output.inner_text()
    assert write("\nrequests.get(web + '/silent', timeout=(9, 0.05))").run().error == ("ReadTimeout", 2)
    cell = write("\nprint('asking')\nurlopen(web + '/silent')").start()
    cell.output.get_by_text("asking").wait_for()
    assert cell.stop().state == "stopped"
