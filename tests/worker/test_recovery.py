"""Whatever a cell does to Python, the next run works."""

import pytest
from playwright.sync_api import expect

SWALLOWS_STOP = """
    print("started")
    while True:
        try:
            while True:
                pass
        except BaseException:
            pass
"""


def test_stop_raises_keyboard_interrupt_and_keeps_the_worker(lesson):
    cell = lesson('try:\n    print("started")\n    while True: pass\nfinally:\n    print("tidied")').start()
    expect(cell.output).to_contain_text("started", timeout=90_000)
    workers = cell.element.page.workers
    assert (cell.stop().state, cell.text) == ("stopped", "started\ntidied\n")
    assert cell.element.page.workers == workers


@pytest.mark.parametrize("source", [SWALLOWS_STOP, 'print("started")\n10 ** 10 ** 9'])
def test_code_that_ignores_stop_loses_its_worker_but_not_its_output(lesson, source):
    cell = lesson(source).start().wait_for("running")
    expect(cell.output).to_have_text("started")
    assert (cell.stop().state, cell.text) == ("stopped", "started\n")
    assert lesson("print(6 * 7)").run().text == "42\n"


@pytest.mark.console_error("fatal error", "Maximum call stack size")
@pytest.mark.parametrize(
    ("source", "explanation"),
    [
        ("import os\nos._exit(1)", "shut Python down"),
        (
            "import sys\nsys.setrecursionlimit(10 ** 8)\ndef f(n): return list(map(f, [n]))\nf(0)",
            "calls itself",
        ),
        ("kept = []\nwhile True: kept.append(bytes(300_000_000))", "memory"),
    ],
)
def test_a_crash_is_explained_and_the_next_run_works(lesson, source, explanation):
    cell = lesson(source).run()
    assert cell.state == "error"
    assert explanation in cell.output.text_content()
    assert lesson("print(6 * 7)").run().text == "42\n"
