"""Runs that nobody sees. A browser compiles each part of Python on first use, which a learner would feel."""

from .host import Json

PLAIN = """\
def mean(values):
    return sum(values) / len(values)

points = [[x, x * 0.5] for x in range(3)]
for x, y in points:
    if x > 0:
        print("Point", x, f"{y:.1f}")
"""
# Busy enough for the browser to optimise what arithmetic and containers need.
BUSY = """\
def work(n):
    counts, total = {}, 0.0
    for i in range(300, n):
        key = i * 7 % 11 + i // 1000 - 1
        counts[key] = counts.get(key, 0) + 1
        total += (i / 3 - 0.5) ** 2 if i > key else len(str(i))
    return total

sorted(range(300, 600, 2), key=work)
"""
CHART = "plot({'series': [{'points': [[0, 1], [1, 2]]}]})"


def request(source: str, mode: str = "run", **more: str) -> Json:
    cell = {"key": "rehearsal", "label": "rehearsal", "source": source, "shown": True, "mayFail": False}
    return {"mode": mode, "cells": [cell], "resources": {"wheels": [], "files": {}}, **more}


# Each is short, since a real run waits for the one under way. The likeliest comes first.
REHEARSALS = [
    request(PLAIN),
    request(CHART),
    request("totl"),
    request(PLAIN, "check", check="expect('mean([1, 2])', 1.5)"),
    request(PLAIN, "trace"),
    request(BUSY),
]
