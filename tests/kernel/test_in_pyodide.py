"""The build's sandbox: Python's own messages, its small stack, and JavaScript."""

import pytest


def last(events, kind):
    return [event for event in events if event["type"] == kind][-1]


@pytest.mark.parametrize(
    ("source", "suggestion"),
    [
        ("total = 1\ntotl", "Did you mean: 'total'?"),
        ("[].apend(1)", "Did you mean: 'append'?"),
        ("math.pi", "Did you forget to import 'math'?"),
        ("whille True:\n    pass", "Did you mean 'while'?"),
    ],
)
def test_pythons_own_suggestions_are_kept(sandbox_run, source, suggestion):
    assert suggestion in last(sandbox_run(source), "error")["traceback"]


def test_very_deep_recursion_is_reported_and_python_lives_on(sandbox_run):
    error = last(sandbox_run("import sys\nsys.setrecursionlimit(50_000)\ndef f(): f()\nf()"), "error")
    assert error["name"] == "RecursionError" and len(error["traceback"]) < 2000
    assert last(sandbox_run("import sys\nsys.getrecursionlimit()"), "value")["text"] == "1000"


def test_a_long_linked_list_is_left_behind_and_python_lives_on(sandbox_run):
    source = """
        class Node:
            def __init__(self, rest): self.rest = rest
        head = pairs = None
        for n in range(20_000): head, pairs = Node([head]), (n, pairs)
        head
    """
    assert last(sandbox_run(source), "end")["status"] == "done"


def test_broken_modules_and_builtins_last_one_run(sandbox_run):
    source = """
        import asyncio, builtins, json, logging, os, sys, time
        logging.basicConfig(level=logging.INFO, format="%(message)s")
        logging.info(json.dumps(len(os.listdir())))
        os.makedirs("made/here")
        os.chdir("made")
        builtins.len = builtins.isinstance = builtins.__import__ = None
        json.dumps = json.JSONEncoder = None
        asyncio.wait = time.time = None
        print("still heard")
        1 / 0
    """
    for _ in range(2):
        events = sandbox_run(source)
        assert "".join(event.get("text", "") for event in events) == "0\nstill heard\n"
        assert "1 / 0" in last(events, "error")["traceback"]


def test_a_cell_can_await_javascript(sandbox_run):
    assert last(sandbox_run("import js\nawait js.Promise.resolve(7)"), "value")["text"] == "7"


def test_a_class_is_found_in_its_source(sandbox_run):
    source = "import inspect\nclass A: pass\ninspect.getsource(A)"
    assert last(sandbox_run(source), "value")["text"] == repr("class A: pass\n")


@pytest.mark.parametrize("decorator", ["cache", "lru_cache(maxsize=64)"])
def test_a_cached_function_recurses_as_deeply_as_on_a_laptop(sandbox_run, decorator):
    source = f"""
        import functools, sys
        @functools.{decorator}
        def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
        fib(900) % 1000, fib.cache_info()[:2], fib.__name__, sys.getrecursionlimit()
    """
    assert last(sandbox_run(source), "value")["text"] == "(800, (898, 901), 'fib', 1000)"


def test_a_cached_function_that_never_ends_is_still_blamed(sandbox_run):
    error = last(sandbox_run("import functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)"), "error")
    assert (error["name"], error["explanation"]) == ("RecursionError", {"key": "explain.recursion"})
    assert "Miss" not in error["traceback"]
