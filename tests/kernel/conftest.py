"""Runs the kernel in real Pyodide, by way of driver.ts, with the test in the place of the page."""

import base64
import json
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest
from deno import find_deno_bin

from bundle import esbuild
from livelesson.build.resources import SiteResources
from livelesson.packages.sources import Sources
from livelesson.runtime.assets import Assets
from livelesson.runtime.bundle import BUNDLE

ROOT = Path(__file__).parents[2]
STOP = object()


class Page:
    """`answers` are typed in turn, and `assets` are bytes by path.

    An answer may be STOP, or a function that runs other cells while this one is parked and then gives it.
    """

    def __init__(self, script, wheels):
        self.command = [find_deno_bin(), "run", "--quiet", "--no-config", "--allow-read=.", script]
        self.wheels = wheels
        self.process = None
        self.clear()

    def clear(self):
        self.blocking = True
        self.answers = []
        self.assets = {}
        self.fetched = []
        self.on_event = lambda event: None
        #: "message" is heard by code that waits, and "signal" by code that works.
        self.stop_on_text = None

    def restart(self, **settings):
        """As a new worker would: no checkpoints, no downloads, and only the start of the library."""
        if not self.process:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(self.command, cwd=BUNDLE, encoding="utf-8", **pipes)
        self.exchange(settings)

    def close(self):
        if self.process:
            with self.process:
                self.process.kill()
        self.process = None

    def ask(self, request):
        if not self.process:
            self.restart()
        return self.exchange({"request": request, "canBlock": self.blocking, "stopOnText": self.stop_on_text})

    def exchange(self, message):
        events = []
        try:
            self.send(message)
            while (event := json.loads(self.process.stdout.readline()))["type"] != "finished":
                assert event["type"] != "crashed", event
                if reply := getattr(self, f"on_{event['type']}_asked", None):
                    self.send(reply(event))
                else:
                    events.append(event)
                    self.on_event(event)
        except BaseException:
            self.close()
            raise
        return Result(events)

    def send(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def on_fetch_asked(self, event):
        path = event["asset"]["path"]
        self.fetched.append(path)
        usual = b"" if path == "library" else None
        if event["asset"] in (wheel["asset"] for wheel in self.wheels.resources["wheels"]):
            usual = self.wheels.assets.read(event["asset"])
        content = self.assets.get(path, usual)
        if content is None:
            return {"failure": f"{path} did not download"}
        return {"stop": True} if content is STOP else {"base64": base64.b64encode(content).decode()}

    def on_answer_asked(self, event):
        if self.answers and callable(self.answers[0]):
            return {"yielded": True}
        if not self.answers:
            return {}
        answer = self.answers.pop(0)
        return {"stop": True} if answer is STOP else {"answer": answer}

    def on_parked_asked(self, event):
        meanwhile, *later = self.answers
        answer = meanwhile()
        self.answers = later
        return {"answer": answer}


class Result:
    """The events of one request. `all_events` has those about loading too."""

    def __init__(self, events):
        self.all_events = events
        self.events = [event for event in events if event["type"] != "loading"]

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def last(self, kind):
        return (self.of(kind) or [None])[-1]

    @property
    def text(self):
        return "".join(event["text"] for event in self.of("text"))

    @property
    def value(self):
        return self.last("value") and self.last("value")["text"]

    @property
    def error(self):
        return self.last("error")

    @property
    def status(self):
        return self.last("end")["status"]

    @property
    def explanation(self):
        return self.error.get("explanation", {}).get("key")

    @property
    def journals(self):
        return [event.get("journal") for event in self.of("end")]

    @property
    def notes(self):
        return [event["phrase"]["key"] for event in self.of("note")]

    @property
    def ran(self):
        """The keys of the cells that began."""
        return [event["key"] for event in self.of("begin")]


class NumPy:
    def __init__(self, index):
        self.assets = Assets()
        sources = Sources(ROOT, pyodide_packages=index, write_lock=False)
        pages = {"page.md": {"packages": ["numpy"]}}
        self.resources = SiteResources(pages, ROOT, self.assets, sources).for_page("page.md")


@pytest.fixture(scope="session")
def driven_page(serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    flags = ["--bundle", "--format=esm", "--external:node:*", f"--outfile={folder / 'driver.js'}"]
    esbuild(Path(__file__).with_name("driver.ts"), *flags)
    page = Page(folder / "driver.js", NumPy(serve(tmp_path_factory.mktemp("empty"))))
    yield page
    page.close()


@pytest.fixture
def host(driven_page):
    driven_page.clear()
    return driven_page


@pytest.fixture(params=["blocking", "replaying"])
def either_way(request, host):
    """Runs a test as in a browser with JSPI, and as in one without."""
    host.blocking = request.param == "blocking"


@pytest.fixture
def result_of():
    return Result


@pytest.fixture
def ask(host):
    """ask(request) -> Result"""
    return host.ask


@pytest.fixture
def run(host):
    """run(*cells, answers=[...], **request fields) -> Result

    A cell is its source, or a dict of CellSource fields. Several make a group, whose last cell is shown.
    The answer `run.STOP` presses Stop instead of typing. NumPy can be imported.
    """

    def run(*cells, answers=(), **fields):
        host.answers = list(answers)
        cells = [
            {"key": f"c{n}", "label": f"Cell {n}", "shown": n == len(cells), "mayFail": False}
            | ({"source": dedent(cell)} if isinstance(cell, str) else cell)
            for n, cell in enumerate(cells, 1)
        ]
        return host.ask({"mode": "run", "cells": cells, "resources": host.wheels.resources, **fields})

    run.STOP = STOP
    return run
