"""The standard library in real Pyodide, compared with the 64-bit Python that runs these tests."""

import subprocess
import sys

import pytest

MAXSIZE = """
import csv, itertools, sys
from collections import deque
from sys import maxsize
best = sys.maxsize
for value in (8_000_000_001, 7_999_999_999):
    best = min(best, value)
print(best, -maxsize - 1, {sys.maxsize for _ in range(100)}, min(sys.maxsize, 2**40), "maxsize" in dir(sys))
csv.field_size_limit(sys.maxsize)
print(list(itertools.islice("ab", maxsize)), deque("a", maxlen=sys.maxsize)[0], "a b".split(" ", sys.maxsize))

def fails(limit):
    print("called once")
    raise OverflowError("ssize_t")
try:
    fails(sys.maxsize)
except OverflowError:
    pass
"""
CLOSED_FILE = """
import mmap
open("a", "wb").write(b"....")
with open("a", "r+b") as file:
    mapped = mmap.mmap(file.fileno(), 0)
with open("other", "w+b", buffering=0) as other:
    mapped[:2] = b"ab"
    del mapped
    print(other.read(), open("a").read())
"""
TWO_MAPS = """
import mmap
open("a", "wb").write(b"....")
with open("a", "r+b", buffering=0) as file:
    with mmap.mmap(file.fileno(), 0) as first, mmap.mmap(file.fileno(), 0) as second:
        first[:1] = b"a"
        first.flush()
        print(second[:], open("a").read())
        file.write(b"xyz")
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) as private:
        private[:] = b"1234"
print(open("a").read(), first.closed, type(first))
"""


@pytest.mark.parametrize("source", [MAXSIZE, CLOSED_FILE, TWO_MAPS], ids=["maxsize", "closed", "two maps"])
def test_a_cell_prints_what_a_laptop_does(sandbox_run, source, tmp_path):
    laptop = subprocess.run([sys.executable, "-c", source], cwd=tmp_path, capture_output=True, check=True)
    assert printed(sandbox_run(source)) == laptop.stdout.decode()


def test_libraries_keep_the_platforms_maxsize(sandbox_run):
    source = "import sys\nprint(eval(compile('sys.maxsize', '/lib/package.py', 'eval')))"
    assert printed(sandbox_run(source)) == f"{2**31 - 1}\n"


def printed(events):
    assert [event for event in events if event["type"] == "error"] == []
    return "".join(event["text"] for event in events if event.get("stream") == "stdout")
