"""The standard library in real Pyodide: each module works, or fails with its true cause."""

import hashlib
import io
import zipfile
from importlib.metadata import distribution

import pytest
from mkdocs.exceptions import Abort

MISSING = """curses ensurepip grp idlelib msvcrt nt pwd pydoc_data readline resource syslog tkinter turtledemo
    venv winreg winsound"""
# A first use, and the repr of its value.
WORKS = {
    "zoneinfo": (
        "from datetime import datetime as D\nzone = zoneinfo.ZoneInfo('Europe/Paris')\n"
        "[D(2024, n, 1, tzinfo=zone).tzname() for n in (1, 7)], len(zoneinfo.available_timezones()) > 500",
        (["CET", "CEST"], True),
    ),
    "locale": (
        "locale.setlocale(locale.LC_ALL, '')[:7], locale.setlocale(locale.LC_ALL, 'C')",
        ("C.UTF-8", "C"),
    ),
    "shelve": (
        "with shelve.open('s') as s: s['é'] = s['b'] = [1]; del s['b']\ndict(shelve.open('s', 'r'))",
        {"é": [1]},
    ),
    "dbm": (
        "d = dbm.open('d', 'c')\nd['a'] = 'b'\nd.keys(), d[b'a'], dbm.whichdb('d')",
        ([b"a"], b"b", "dbm.sqlite3"),
    ),
    "hashlib": (
        "hashlib.pbkdf2_hmac('sha1', b'a', b'b', 9, 50)",
        hashlib.pbkdf2_hmac("sha1", b"a", b"b", 9, 50),
    ),
    "sqlite3": ("sqlite3.connect('a.db').execute('select 1 + 1').fetchall()", [(2,)]),
    "lzma": ("lzma.decompress(lzma.compress(b'a'))", b"a"),
    "threading": (
        "with threading.Lock() as taken: pass\ntaken, threading.Event().wait(0.001)",
        (True, False),
    ),
    "queue": ("q = queue.SimpleQueue()\nq.put(1)\nq.get()", 1),
    "select": ("select.select([], [], [], 0.001)", ([], [], [])),
    "sched": ("s, seen = sched.scheduler(), []\ns.enter(0.001, 1, seen.append, [1])\ns.run()\nseen", [1]),
    "timeit": ("timeit.timeit('1', number=9) >= 0", True),
    "tracemalloc": ("tracemalloc.start()\nx = [0] * 999\ntracemalloc.get_traced_memory()[0] > 999", True),
    "faulthandler": ("faulthandler.enable()\nfaulthandler.is_enabled()", True),
    "argparse": ("vars(argparse.ArgumentParser().parse_args())", {}),
    "pickle": ("import time\npickle.loads(pickle.dumps(time.time)) is time.time", True),
    "importlib.metadata": ("importlib.metadata.version('numpy')[:2]", "2."),
}
# A first use, and the key of its explanation.
FAILS = {
    "concurrent.futures.ThreadPoolExecutor().submit(int)": "threads",
    "concurrent.futures.ProcessPoolExecutor()": "processes",
    "concurrent.futures.Future().result()": "deadlock",
    "multiprocessing.Pool()": "processes",
    "os.fork()": "processes",
    "os.execv('ls', ['ls'])": "processes",
    "queue.Queue().get()": "deadlock",
    "queue.SimpleQueue().get()": "deadlock",
    "threading.Event().wait()": "deadlock",
    "select.select([], [], [])": "deadlock",
    "signal.alarm(1)": "absent",
    "hashlib.scrypt": "absent",
    "pty.openpty()": "terminal",
    "tty.setraw(0)": "terminal",
    "locale.setlocale(locale.LC_ALL, 'fr_FR.UTF-8')": "locale",
    "calendar.LocaleTextCalendar(locale='fr_FR').formatmonth(2024, 1)": "locale",
    "webbrowser.open('http://127.0.0.1/')": "tab",
    "antigravity.fly": "tab",
}
DEBUGGED = (
    "def double(n):\n    return n * 2\nprint('before')\nx = 4\nbreakpoint()\ny = double(x)\nprint('after', y)"
)


def test_each_module_of_the_index_imports_or_is_known_to_be_missing(run):
    source = """
        import sys
        missing = []
        for name in sorted(sys.stdlib_module_names - {"antigravity", "this", "turtle"}):
            try:
                name.startswith("_") or __import__(name)
            except ModuleNotFoundError:
                missing.append(name)
        print(*missing)
    """
    assert run(source).text.split() == MISSING.split()


@pytest.mark.parametrize("module", WORKS)
def test_a_first_use_works(run, module):
    source, value = WORKS[module]
    result = run(f"import {module}\n{source}")
    assert (result.error, result.value) == (None, repr(value))


@pytest.mark.parametrize("call", FAILS)
def test_what_a_browser_cannot_do_fails_with_its_cause(run, call):
    module = call.partition("(")[0].rpartition(".")[0]
    assert run(f"import {module}\n{call}").explanation == f"explain.{FAILS[call]}"


def test_breakpoint_gives_pdb_on_the_learners_code_alone(run, either_way):
    result = run(DEBUGGED, answers=["p x + 1", "n", "s", "where", "r", "n", "!y = 9", "n", "n"])
    assert (result.status, result.error) == ("done", None)
    assert result.text.startswith("before\n> <Cell 1>(5)<module>()\n-> breakpoint()\n(Pdb) p x + 1\n5\n")
    assert "> <Cell 1>(1)double()" in result.text and "after 9\n" in result.text
    assert "/lib/" not in result.text


@pytest.mark.parametrize(
    ("answer", "status", "goes_on"), [("c", "done", True), ("q", "done", False), (None, "stopped", False)]
)
def test_the_debugger_can_be_left(run, either_way, answer, status, goes_on):
    result = run(DEBUGGED, answers=[answer or run.STOP])
    assert (result.status, "after 8" in result.text, result.notes) == (status, goes_on, [])


def test_the_debugger_ends_with_its_cell_and_keeps_out_of_step_through(run):
    assert run("breakpoint()", "print('free')", answers=["n", "n"]).text.endswith("n\nfree\n")
    assert run(DEBUGGED, mode="trace").text == "before\nafter 8\n"


def test_the_descriptors_reach_the_output_in_order_and_the_input(run, either_way):
    source = """
        import ctypes, os, sys
        print("a", end="")
        os.write(1, "é".encode()[:1]); os.write(1, "é".encode()[1:])
        print("b", sys.stdout.fileno())
        with open(2, "w", closefd=False) as errors:
            errors.write("c")
        open(0).readline(), os.read(0, 99)
    """
    result = run(source, answers=["x", "y"])
    assert (result.text, result.value) == ("aéb 1\ncx\ny\n", r"('x\n', b'y\n')")
    assert {"type": "text", "stream": "stderr", "text": "c"} in result.events


def test_an_empty_line_ends_fileinput(run):
    assert run("import fileinput\nlist(fileinput.input())", answers=["a", "", "b"]).value == r"['a\n']"


def test_help_describes_pythons_own_functions(run):
    source = """
        import datetime, inspect, random, time
        for function in (open, time.time, time.sleep, random.seed, datetime.datetime.now):
            help(function)
        str(inspect.signature(open))[:16], str(inspect.signature(datetime.datetime.now))
    """
    result = run(source)
    assert result.text.startswith("Help on built-in function open in module _io:\n\nopen(\n    file,")
    assert "StandIn" not in result.text and "livelesson" not in result.text
    assert result.value == repr(("(file, mode='r',", "(tz=None)"))


def test_only_the_learners_own_exit_gets_a_note(run):
    passing = run("import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\nunittest.main()")
    assert (passing.text[-3:], passing.status, passing.notes) == ("OK\n", "done", [])
    assert run("exit()").notes == run("import sys\nsys.exit()").notes == ["run.exited"]


def test_stop_iteration_is_reported_as_itself(run):
    error = run("\nnext(iter([]))").error
    assert (error["name"], error["place"]["line"]) == ("StopIteration", 2)


def test_pytest_runs_the_tests_of_the_cell_and_of_files(run, host):
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name in ("pytest", "pluggy", "iniconfig", "packaging", "pygments"):
            for file in distribution(name).files:
                if file.suffix == ".py":
                    archive.writestr(str(file), file.read_binary())
    host.assets["pytest"] = wheel.getvalue()
    asset = {"path": "pytest", "size": wheel.tell(), "unpackedSize": wheel.tell()}
    offered = {"name": "pytest", "imports": ["pytest"], "needs": [], "asset": asset}
    source = """
        import pytest
        with open("test_file.py", "w") as file:
            file.write("def test_in_file(): pass")
        @pytest.fixture
        def two(): return 2
        @pytest.mark.parametrize("total", [4, 5])
        def test_sum(two, total):
            print("noise")
            assert two + two == total
        for arguments in (["-q"], ["-q", __file__], ["-q", "test_file.py"]):
            print("status", int(pytest.main(arguments)))
    """
    wheels = [offered | {"fileName": "pytest-1-py3-none-any.whl"}]
    result = run(source, resources={"wheels": wheels, "files": {}})
    both, cell, file, _ = result.text.split("status ")
    assert "1 failed, 2 passed" in both and "assert (2 + 2) == 5" in both
    assert "1 failed, 1 passed" in cell and "\n1 passed" in file
    assert [event["name"] for event in result.of("file")] == ["test_file.py"]


def test_the_build_says_what_to_do_about_a_breakpoint(build_site, caplog):
    with pytest.raises(Abort):
        build_site({"index.md": "# Debugging\n\n```python run\nbreakpoint()\n```\n"})
    assert (
        'Nobody can use the debugger at build. Remove breakpoint(), or add the option "manual".'
        in caplog.text
    )
