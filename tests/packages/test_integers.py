"""NumPy in real Pyodide, compared with the 64-bit NumPy that runs these tests."""

import json
import sys
from pathlib import Path

import pytest

from livelesson.assets import Assets
from livelesson.packages.sources import Sources
from livelesson.resources import SiteResources
from livelesson.sandbox import Sandbox

ROOT = Path(__file__).parents[2]
EXPRESSIONS = Path(__file__).with_name("integer_expressions.txt").read_text().splitlines()
DESCRIBE = """
import copy, pickle
import numpy as np
from numpy import arange, array
from numpy.random import randint

# What a package returns has the default width of the machine.
exec(compile("packaged = np.array([150000, 250000, 360000])", "/lib/package.py", "exec"))

def describe(expression):
    given = {
        "prices": np.array([150000, 250000, 360000]),
        "counts": np.array([2, 1, 1]),
        "mask": np.array([True, False, True]),
        "rng": np.random.default_rng(0),
    }
    try:
        return repr(eval(expression, globals() | given))
    except Exception as error:
        return type(error).__name__
"""


@pytest.fixture(scope="module")
def printed(serve, tmp_path_factory):
    assets = Assets()
    sources = Sources(ROOT, pyodide_packages=serve(tmp_path_factory.mktemp("empty")), write_lock=False)
    resources = SiteResources({"page.md": {"packages": ["numpy"]}}, ROOT, assets, sources).for_page("page.md")

    def printed(source):
        cell = {"key": "cell", "label": "cell", "source": source, "shown": True, "mayFail": False}
        events = sandbox.run({"mode": "run", "cells": [cell], "resources": resources}, 60)
        assert [event for event in events if event["type"] == "error"] == []
        return "".join(event["text"] for event in events if event.get("stream") == "stdout")

    with Sandbox(assets) as sandbox:
        yield printed


@pytest.mark.filterwarnings("ignore:the matrix subclass")
def test_integer_arithmetic_prints_as_on_a_laptop(printed):
    assert sys.maxsize > 2**32
    laptop = {}
    exec(DESCRIBE, laptop)
    expected = {line: laptop["describe"](line) for line in EXPRESSIONS}
    assert sum(result.endswith("Error") for result in expected.values()) == 4
    source = f"{DESCRIBE}\nimport json\nfor line in {EXPRESSIONS!r}: print(json.dumps(describe(line)))"
    assert dict(zip(EXPRESSIONS, map(json.loads, printed(source).splitlines()), strict=True)) == expected


def test_helper_modules_and_star_imports_are_widened(printed):
    helper = "from numpy import *\nsquare = (array([100000]) ** 2).sum()"
    assert printed(f"open('kit.py', 'w').write({helper!r})\nimport kit\nprint(kit.square)") == "10000000000\n"


def test_libraries_keep_the_native_width_and_accept_the_learners_counts(printed):
    library = """
indices = [np.arange(3), np.array([1]), np.zeros(1).astype(int), counts.argsort(), np.bincount(counts)]
print([each.dtype == np.intp for each in indices], type(np.add) is np.ufunc)
print((np.arange(2) * 2).dtype, ((counts > 1) * [1, 2]).dtype, type(np.intp(1) + 1) is np.intp)
print(np.repeat([7, 8], counts), np.take([7, 8, 9], counts), np.choose(counts, [7, 8, 9]))
"""
    source = (
        f"import numpy as np\ncounts = np.array([2, 1])\nexec(compile({library!r}, '/lib/some.py', 'exec'))"
    )
    assert printed(source) == "[True, True, True, True, True] True\nint32 int32 True\n[7 7 8] [9 8] [9 8]\n"


def test_what_a_learner_assigns_to_numpy_holds_for_one_run(printed):
    assert (
        printed("import numpy as np\nnp.sum = 3\ndel np.dot\nprint(np.sum, hasattr(np, 'dot'))")
        == "3 False\n"
    )
    assert (
        printed("import numpy as np\nprint(np.sum([2**30] * 4), np.dot(2**20, 2**20))")
        == f"{2**32} {2**40}\n"
    )


def test_a_warning_from_a_widened_function_is_at_the_learners_line(printed):
    source = """import contextlib, sys, numpy as np
with contextlib.redirect_stderr(sys.stdout):
    np.floor_divide(np.arange(2), 0)
    np.array([1j]).astype(int)
    np.arange(2) // 0
    for size in (1, 2): np.arange(size) // 0
"""
    places = [line.partition(" ")[0] for line in printed(source).splitlines() if "Warning" in line]
    assert places == ["<cell>:3:", "<cell>:4:", "<cell>:5:", "<cell>:6:"]


def test_vectorize_reports_the_overflow_that_it_cannot_avoid(printed):
    call = "np.vectorize(lambda n: 9 ** int(n))([1, 20])"
    attempt = f"try:\n    {call}\nexcept OverflowError:\n    print('overflow')"
    assert printed(f"import numpy as np\n{attempt}") == "overflow\n"
