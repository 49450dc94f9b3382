"""One ordinary build, moved unchanged from host to host."""

import getpass
import os
import re
import shutil
import socket
import subprocess
import sysconfig
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engines import missing
from export.moodle import MoodleFiles
from livelesson.export.archive import files_in
from manual import examples

FILES = {
    "index.md": "# Home\n\n[Begin](lesson.md)\n",
    "lesson.md": """---
files: [n.txt]
---
```python run id="sum"
print(6 * int(open("n.txt").read()))
```
""",
    "n.txt": "7",
}


class OctetStream(MoodleFiles):
    def guess_type(self, path):
        return super().guess_type(path).replace("document/unknown", "application/octet-stream")


@pytest.fixture(scope="module")
def site(build_site):
    return build_site(FILES, "plugins: [search, livelesson]")


@pytest.fixture(scope="module")
def root(site, tmp_path_factory):
    """The site, two folders below the host's root."""
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(site.folder, root / "my courses/2027")
    return root


@contextmanager
def nginx(root, scratch):
    program = shutil.which("nginx", path=f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}:/usr/sbin")
    if not program:
        missing("nginx", "install Debian's nginx")
    # Set-up may have unpacked it anywhere.
    types = Path(program).resolve().parents[2] / "etc/nginx/mime.types"
    caching = examples("hosting.md", "nginx")[0]
    temporary = "".join(
        f"{kind}_temp_path {scratch};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    with socket.create_server(("127.0.0.1", 0)) as listening:
        address = f"127.0.0.1:{listening.getsockname()[1]}"
        (scratch / "nginx.conf").write_text(f"""
            daemon off; user {getpass.getuser()}; pid {scratch}/pid; events {{}}
            http {{
                include "{types}"; default_type application/octet-stream;
                access_log off; {temporary}
                server {{ listen {address}; root {root}; {caching} }}
            }}""")
        command = [program, "-e", "stderr", "-c", scratch / "nginx.conf"]
        # nginx takes over a socket named in this variable, so there is no start to wait for.
        handed = {"NGINX": f"{listening.fileno()};"}
        listening.setblocking(False)
        with subprocess.Popen(command, env=handed, pass_fds=[listening.fileno()]) as server:
            try:
                yield f"http://{address}/"
            finally:
                server.terminate()


def result(lesson):
    cell = lesson.cell("sum").run()
    return cell.origin, cell.text


def test_it_runs_on_http_server_under_a_sub_path(root, serve, visit):
    assert result(visit(serve(root) + "my%20courses/2027/lesson/")) == ("live", "42\n")


def test_it_runs_where_unknown_types_are_octet_streams(site, serve, visit):
    assert result(visit(serve(site.folder, OctetStream) + "lesson/index.html")) == ("live", "42\n")


def test_it_runs_on_nginx_with_the_manuals_caching(root, tmp_path, visit):
    with nginx(root, tmp_path) as url:
        lesson = visit(url + "my%20courses/2027/lesson/")
        assert result(lesson) == ("live", "42\n")
        script = next(address for address in lesson.requests if "assets/livelesson" in address)
        assert "immutable" in lesson.page.request.get(script).headers["cache-control"]
        # The page must not outlive its host, or what it is still fetching would fail.
        lesson.page.close()


@pytest.mark.console_error(r"ERR_FAILED.*/search_index\.json", "Network error")
def test_the_themes_search_is_left_alone_and_cells_outlive_its_failure(site, visit):
    lesson = visit()
    lesson.page.add_init_script("window.ownRequest = XMLHttpRequest")
    lesson.page.route("**/search_index.json", lambda route: route.abort())
    with lesson.page.expect_event("pageerror"):
        lesson.open(site.url + "lesson/")
    assert result(lesson) == ("live", "42\n")
    assert lesson.page.evaluate("XMLHttpRequest === ownRequest")


def test_it_runs_from_disk_and_says_how_to_get_search(root, visit):
    lesson = visit((root / "my courses/2027/index.html").as_uri())
    lesson.page.get_by_role("link", name="Begin").click()
    assert result(lesson) == ("live", "42\n")
    lesson.page.locator(".md-search__input").click()
    expect(lesson.page.get_by_text("livelesson export offline")).to_be_visible()


def test_a_runtime_file_keeps_its_name_only_while_it_keeps_its_content(site, build_site):
    def digests(built):
        folder = built.folder / "assets/livelesson"
        return {name: sha256((folder / name).read_bytes()).digest() for name in files_in(folder)}

    before, after = digests(site), digests(build_site({**FILES, "n.txt": "8"}, "site_name: Renamed"))
    assert all(re.search(r"[0-9a-f]{12}", name) for name in before)
    assert before.keys() - after.keys()
    assert all(before[name] == after[name] for name in before.keys() & after.keys())
