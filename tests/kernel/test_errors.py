import re
import string

import pytest

from kernel.errors import syntax, values
from livelesson.locales.text import default_text

MISTAKES = {
    "curly_quote": "print(“hello”)",
    "size": "[].insert(2**40, 1)",
    "narrow_buffer": "raise ValueError(\"Buffer dtype mismatch, expected 'int' but got 'long long'\")",
    "dash": "5 – 3",
    "odd_space": "x =\u00a01",
    "odd_character": "2 × 3",
    "pasted_prompt": ">>> 1 + 1",
    "command": "!pip install numpy",
    "else_if": "if 1: pass\nelse if 2: pass",
    "tabs": "if 1:\n\tx = 1\n        y = 2",
    "needs_indent": "if 1:\nx = 1",
    "stray_indent": "x = 1\n y = 2",
    "uneven_indent": "if 1:\n    x = 1\n  y = 2",
    "print_brackets": "print 'a'",
    "colon": "for x in []\n    pass",
    "open_string": "print('it's')",
    "open_bracket": "print(1",
    "stray_bracket": "print(1))",
    "equals": "if x = 1: pass",
    "comma": "[1 2]",
    "number_and_name": "2x",
    "stray_return": "return 1",
    "stray_break": "break",
    "backslash": "'C:\\Users'",
    "syntax": "x = = 1",
    "unbound_local": "def f():\n    n += 1\nf()",
    "capital": "true",
    "name": "totl",
    "zero": "1 / 0",
    "empty": "[].pop()",
    "index": "[1][1]",
    "key": "{}['a']",
    "none": "[2, 1].sort()[0]",
    "text_and_number": "'a' + 1",
    "not_callable": "n = 2\nn(3)",
    "not_called": "len[0]",
    "not_subscriptable": "n = 2\nn[0]",
    "not_iterable": "for n in 5: pass",
    "immutable": "'ab'[0] = 'c'",
    "whole_number": "range(4 / 2)",
    "power": "2.0 ^ 2",
    "arguments": "def f(a): pass\nf()",
    "not_integer": "int('3.5')",
    "not_number": "float('3,5')",
    "unpack": "a, b = 1, 2, 3",
    "domain": "import math\nmath.sqrt(-1)",
    "attribute": "[].push(1)",
    "overflow": "10.0 ** 999",
    "assertion": "assert 1 == 2",
    "file": "open('missing.csv')",
    "no_input": "input()",
    "recursion": "def f(): f()\nf()",
    "memory": "import sys\n[0] * (sys.maxsize // 2)",
    "cancelled": "import asyncio\nfuture = asyncio.Future()\nfuture.cancel()\nawait future",
    "exit": "exit(1)",
    "await_instead": "import asyncio\nawait asyncio.sleep(0)\nasyncio.run(asyncio.Future())",
    "changed_in_loop": "d = {1: 1}\nfor k in d: d[k + 1] = 1",
    "full_width": "print（1）",
    "else_condition": "if 1: pass\nelse x < 2: pass",
    "elif_alone": "if 1: pass\nelif: pass",
    "stray_else": "if 1: pass\nx = 1\nelse: pass",
    "comment": "// a note",
    "for_loop": "for (i = 0; i < 3; i++): pass",
    "logic": "if 1 && 2: pass",
    "increment": "x++",
    "comparison": "if 1 => 2: pass",
    "half_comparison": "if x > 1 and < 5: pass",
    "block_braces": "if (1) {\n    x = 1\n}",
    "keyword_case": "If x: pass",
    "keyword_name": "lambda = 0.5",
    "declaration": "int x = 5",
    "one_word": "my name = 5",
    "def_brackets": "def f: pass",
    "unquoted": "print(Hello world)",
    "inner_quotes": 'print("He said "hi" to me")',
    "assign_target": "x + 1 = y",
    "dict_colon": "{'a' = 1}",
    "braces": 'f"{x:.2f"',
    "leading_zero": "007",
    "needs_except": "try: pass\nx = 1",
    "python_2": "raw_input()",
    "self": "self.x",
    "grow_list": "[][0] = 1",
    "format_values": "'{} {}'.format(1)",
    "time_zone": "import zoneinfo\nzoneinfo.ZoneInfo('Paris')",
    "no_return": "def area(r):\n    pass\nsize = area(2)\nprint(round(size))",
    "return_text": "class A:\n    def __str__(self): print(1)\nstr(A())",
    "placeholder": "x = ...\nx + 1",
    "needs_text": "', '.join([1])",
    "add_to_list": "[1] + 1",
    "repeat": "[1] * 2.5",
    "list_arithmetic": "[1] / 2",
    "list_as_count": "range([1])",
    "no_length": "len(5)",
    "module_called": "import random\nrandom()",
    "square_brackets": "x = [1]\nx(0)",
    "text_index": "x = ['a']\nfor i in x: x[i]",
    "nested_index": "x = [[1]]\nx[0, 0]",
    "unhashable": "{[1]: 2}",
    "no_init": "class A:\n    def _init_(self, x): pass\nA(1)",
    "empty_extreme": "max([])",
    "not_found": "[1].remove(2)",
    "closed_file": "with open('a', 'w') as f: pass\nf.write('a')",
    "file_mode": "open('a', 'w').read()",
    "datetime": "import datetime\ndatetime.now()",
    "folder": "open('results/a.txt', 'w')",
    "windows_1252": "open('a', 'w', encoding='cp1252').write('Zoé')\nopen('a').read()",
    "utf_16": "open('a', 'w', encoding='utf-16').write('a')\nopen('a').read()",
    "not_text": "open('a', 'wb').write(b'PK\\3\\4\\xe9 ')\nopen('a').read()",
    "stack": "raise RecursionError('Stack overflow (used 4096 kB) while calling a Python object')",
    "tests_failed": "from unittest import *\nclass T(TestCase):\n    def test(self): 1 / 0\nmain()",
    "no_tests": "import unittest\nunittest.main()",
    "command_line": "import argparse\nargparse.ArgumentParser().parse_args(['-x'])",
    "module_case": "import Math",
    "removed": "import cgi",
}
ONLY_IN_A_BROWSER = {
    "threads": "import threading\nthreading.Thread(target=print).start()",
    "windows": "import tkinter",
    "terminal": "import curses",
    "processes": "import subprocess\nsubprocess.run(['true'])",
    "network": "import socket\nsocket.socket().accept()",
    "deadlock": "import threading\nlock = threading.Lock()\nwith lock, lock: pass",
    "locale": "import locale\nlocale.setlocale(locale.LC_TIME, 'de_DE')",
    "tab": "import webbrowser\nwebbrowser.open_new_tab('page.html')",
    "no_debugger": "breakpoint()",
    "absent": "import resource",
}


def assert_explained(error, key):
    phrase = error["explanation"]
    assert phrase["key"] == f"explain.{key}"
    placeholders = {name for _, name, _, _ in string.Formatter().parse(default_text()[phrase["key"]]) if name}
    assert placeholders <= set(phrase.get("values", ()))


@pytest.mark.parametrize("key", MISTAKES | ONLY_IN_A_BROWSER)
def test_a_usual_mistake_is_explained(run, key):
    assert_explained(run((MISTAKES | ONLY_IN_A_BROWSER)[key]).error, key)


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("'a' + None", "none"),
        ("'a' + [1]", "needs_text"),
        ("def show(x): print(x)\nshow(None + 1)", "none"),
        ("def half(x):\n    if x: return x / 2\nhalf(0) + 1", "none"),
        ("def f(): pass\nx = f()\nx = None\nx + 1", "none"),
        ("print('a && b' x)", "comma"),
        ("x = = 1  # then x++", "syntax"),
        ("if x != 1\n    pass", "colon"),
        ("from signal import alarm", "absent"),
        ("import xml.etree.ElementTree as tree\ntree.fromstring('<')", None),
        ("import importlib.metadata as data\ndata.version('nothing')", None),
        ("0 ** -1", None),
    ],
)
def test_a_mistake_that_resembles_another_gets_its_own_advice_or_none(run, source, key):
    assert run(source).explanation == (key and f"explain.{key}")


def test_a_wrapped_error_of_the_kernels_keeps_its_explanation_and_loses_the_chain(run):
    source = """
        inner = OSError("inner")
        inner._explanation = {"key": "explain.key"}
        try:
            raise inner
        except OSError:
            raise %s("outer")
    """
    wrapped, unrelated = run(source % "OSError"), run(source % "ValueError")
    assert (wrapped.explanation, unrelated.explanation) == ("explain.key", None)
    assert "During handling" in unrelated.error["traceback"]
    assert "During handling" not in wrapped.error["traceback"]


def test_every_explanation_has_an_example():
    keys = {key.removeprefix("explain.") for key in default_text() if key.startswith("explain.")}
    assert (
        keys
        == {*MISTAKES, *ONLY_IN_A_BROWSER, "file_of_other_cell"}
        >= {key for *_, key in [*values.RULES, *syntax.SURE, *syntax.LINES, *syntax.GUESSES]}
    )


def files_in(traceback):
    return re.findall(r'File "(.*?)"', traceback)


def test_a_traceback_has_the_learners_frames_with_their_lines(run):
    error = run("import json\ndef load():\n    return json.loads('{')\nload()").error
    assert set(files_in(error["traceback"])) == {"<Cell 1>"}
    assert "line 3, in load\n    return json.loads('{')" in error["traceback"]
    assert (error["name"], error["place"]) == ("JSONDecodeError", {"key": "c1", "line": 3})


def test_a_wrong_chart_points_at_the_call(run):
    error = run("\nplot({'series': 1})").error
    assert (files_in(error["traceback"]), error["place"]["line"]) == (["<Cell 1>"], 2)


def test_a_helper_module_counts_as_the_learners(run, host):
    host.assets["tools"] = b"def half(n):\n    return n / 0\n"
    resources = {"wheels": [], "files": {"tools.py": {"path": "tools", "size": 1}}}
    error = run("import tools\ntools.half(1)", resources=resources).error
    assert 'File "tools.py", line 2, in half\n    return n / 0' in error["traceback"]
    assert error["place"]["line"] == 2


def test_chained_and_grouped_exceptions_are_shown(run):
    source = """
        import json
        try:
            json.loads("{")
        except ValueError as error:
            raise ExceptionGroup("both", [error, KeyError("k")]) from error
    """
    traceback = run(source).error["traceback"]
    assert "direct cause" in traceback and "KeyError: 'k'" in traceback
    assert set(files_in(traceback)) == {"<Cell 1>"}


@pytest.mark.parametrize("line", ["x = = 1", "return 1", "x = (1,"])
def test_a_syntax_error_quotes_and_marks_its_line_and_nothing_runs(run, line):
    result = run(f"print('no')\n{line}")
    assert (result.text, result.error["place"]["line"]) == ("", 2)
    assert f"\n    {line}\n" in result.error["traceback"]


def test_functions_that_call_each_other_give_a_short_traceback(run):
    traceback = run("def a():\n    b()\ndef b():\n    a()\na()").error["traceback"]
    assert len(files_in(traceback)) == 10 and "more calls]" in traceback


def test_an_exception_that_cannot_describe_itself_is_still_reported(run):
    error = run("class Odd(Exception):\n    def __str__(self): 1 / 0\nraise Odd").error
    assert (error["name"], error["place"]["line"]) == ("Odd", 3)


def test_a_huge_message_is_cut(run):
    error = run("raise ValueError('x' * 10_000_000)").error
    assert len(error["message"]) < 21_000 > len(error["traceback"])


def test_an_error_in_a_repr_is_the_cells(run):
    result = run("class Odd:\n    def __repr__(self): 1 / 0\nOdd()")
    assert (result.error["name"], result.error["place"]["line"]) == ("ZeroDivisionError", 2)


def test_an_unknown_module_says_what_is_available(run):
    assert (
        run("import no_such_package", resources={"wheels": [], "files": {}}).explanation
        == "packages.library_only"
    )
