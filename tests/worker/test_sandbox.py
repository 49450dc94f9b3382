"""The build's Python: what it may reach, and how it comes back from a failure."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest

from livelesson.runtime.assets import Assets
from livelesson.runtime.bundle import BUNDLE, manifest
from livelesson.runtime.sandbox import Sandbox, SandboxError, compile_zip
from livelesson.testing.server import QuietHandler

STOCK_LIBRARY = "node_modules/pyodide/python_stdlib.zip"

# deno shares this program's standard error, which therefore ends only when both have.
BUSY_BUILD = """
import json, sys, tempfile, time
from livelesson.runtime.assets import Assets
from livelesson.runtime.sandbox import Sandbox
tempfile.TemporaryFile = lambda: sys.stderr
sandbox = Sandbox(Assets())
sandbox.start()
sandbox.send(json.loads(sys.argv[1]))
while sandbox.receive(time.monotonic() + 60, 60)["type"] != "text":
    pass
print(sandbox.process.pid, flush=True)
sandbox.process.wait()
"""


def printed(events):
    return "".join(event["text"] for event in events if event["type"] == "text")


def request(source):
    cell = {"key": "slow", "label": "slow", "source": source, "shown": True, "mayFail": False}
    return {"mode": "run", "cells": [cell], "resources": {"wheels": [], "files": {}}}


def test_a_cell_cannot_read_the_authors_files_or_use_the_network(sandbox_run, serve, tmp_path):
    asked = []

    class Recorder(QuietHandler):
        def do_GET(self):
            asked.append(self.path)
            super().do_GET()

    (tmp_path / "private.txt").write_text("marks")
    attempts = [
        f"js.Deno.readTextFileSync({str(tmp_path / 'private.txt')!r})",
        f"js.Deno.writeTextFileSync({str(tmp_path / 'made.txt')!r}, 'x')",
        "js.Deno.env.get('HOME')",
        f"await js.fetch({serve(tmp_path, Recorder)!r})",
    ]
    for attempt in attempts:
        [error] = [event for event in sandbox_run(f"import js\n{attempt}") if event["type"] == "error"]
        assert "NotCapable" in error["message"]
    assert asked == []


def test_every_module_of_pyodides_library_can_be_found_from_the_first_run(pytestconfig):
    files = zipfile.ZipFile(pytestconfig.rootpath / STOCK_LIBRARY).namelist()
    names = sorted({file.split("/")[0].removesuffix(".py") for file in files if file.endswith(".py")})
    source = f"from importlib.util import find_spec\nprint([n for n in {names} if not find_spec(n)])"
    with Sandbox(Assets()) as sandbox:
        assert printed(sandbox.run(request(source), 60)) == "[]\n"
    assert len(names) > 150


def test_python_is_replaced_after_a_time_limit_or_an_exit():
    with Sandbox(Assets()) as sandbox:
        with pytest.raises(SandboxError, match="more than 0.5 seconds") as failure:
            sandbox.run(request("while True: print('busy')"), 0.5)
        assert failure.value.key == "slow"
        with pytest.raises(SandboxError, match="shut Python down"):
            sandbox.run(request("import os\nos._exit(3)"), 60)
        assert printed(sandbox.run(request("print(6 * 7)"), 60)) == "42\n"


@pytest.mark.parametrize("endless", ["while True: pass", "sum(range(10**18))"])
def test_deno_ends_with_a_build_that_is_killed(endless):
    busy = json.dumps(request(f"print('busy', flush=True)\n{endless}"))
    command = [sys.executable, "-c", BUSY_BUILD, busy]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as build:
        deno = int(build.stdout.readline())
        build.kill()
        try:
            build.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            os.kill(deno, signal.SIGTERM)
            pytest.fail("deno outlived the build")


def test_a_python_that_cannot_start_is_no_fault_of_a_cell(tmp_path, monkeypatch):
    bundle = shutil.copytree(BUNDLE, tmp_path / "bundle")
    (bundle / manifest()["assets"]["wasm"]["path"]).write_bytes(b"half a download")
    monkeypatch.setattr("livelesson.runtime.sandbox.BUNDLE", bundle)
    with Sandbox(Assets()) as sandbox, pytest.raises(ChildProcessError, match=r"did not start.*is damaged"):
        sandbox.run(request("print(1)"), 60)


def test_what_start_up_leaves_out_is_there_when_a_cell_asks(sandbox_run):
    events = sandbox_run("""
        import ctypes, ssl, _colorize, inspect, random
        print(ssl.PROTOCOL_TLS_CLIENT.name, _colorize.ANSIColors.RED == "\\x1b[31m")
        print(random.__file__, inspect.getsource(random.Random.seed).split("(")[0].strip())
        address = lambda function: ctypes.cast(function, ctypes.c_void_p).value
        slot = ctypes.pythonapi.PyType_GetSlot
        slot.argtypes, slot.restype = [ctypes.py_object, ctypes.c_int], ctypes.c_void_p
        print(slot(object, 58) == address(ctypes.pythonapi.PyObject_GenericGetAttr))
        print(address(ctypes.pythonapi.open64) == address(ctypes.pythonapi.open))
    """)
    assert printed(events) == "PROTOCOL_TLS_CLIENT True\n/lib/python314.zip/random.pyc def seed\nTrue\nTrue\n"


def test_compiled_zips_import_in_pyodide_and_keep_what_does_not_compile(sandbox_run):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("answer.py", "value = 6 * 7")
        opened.writestr("template.py", "value = {{")
    compiled = compile_zip(archive.getvalue(), "/packages")
    assert zipfile.ZipFile(io.BytesIO(compiled)).namelist() == ["answer.pyc", "template.py"]
    source = f"open('a.zip', 'wb').write({compiled!r})\nimport sys\nsys.path.append('a.zip')\n"
    assert printed(sandbox_run(source + "import answer\nprint(answer.value)")) == "42\n"
