from textwrap import dedent

import pytest

SIGNALS = """
import signal
def stop(): signal.raise_signal(signal.SIGINT)
def tick(): signal.raise_signal(signal.SIGUSR1)
"""


def test_stop_raises_at_the_running_line_and_keeps_the_output(run):
    result = run(f"{SIGNALS}print('so far', end='')\nwhile True:\n    signal.raise_signal(signal.SIGINT)")
    assert (result.text, result.status, result.explanation) == ("so far", "stopped", "run.stopped")
    assert (result.error["name"], result.error["place"]["line"]) == ("KeyboardInterrupt", 7)
    assert run("1").status == "done"


def test_stop_in_the_middle_of_sending_loses_nothing(run, host):
    host.stop_on_text = "signal"
    result = run(f"{SIGNALS}print('sent')\nwhile True: tick()")
    assert (result.text, result.status) == ("sent\n", "stopped")


@pytest.mark.parametrize(
    "wait",
    ["time.sleep(99)", "await asyncio.sleep(99)", "await asyncio.Future()", "asyncio.run(asyncio.sleep(99))"],
)
def test_stop_interrupts_a_wait(run, host, wait):
    host.stop_on_text = "message"
    result = run(f"import asyncio, time\nprint('waiting')\n{wait}\nprint('no')")
    assert (result.text, result.status, result.error["place"]["line"]) == ("waiting\n", "stopped", 3)


def test_code_that_swallows_the_interrupt_is_ended_after_a_while(run):
    source = dedent("""
        presses = [stop]
        while True:
            try:
                tick()
                presses and presses.pop()()
            except:
                pass
    """)
    assert run(SIGNALS + source).status == "stopped"
    assert run("import sys\nsys.gettrace()").value is None


def test_a_package_that_is_stopped_halfway_through_its_import_can_be_imported_again(run):
    halfway = (
        "import sys\nsys.addaudithook(lambda event, of: event == 'import' and 'linalg' in of[0] and stop())"
    )
    assert run(f"{SIGNALS}{halfway}\n__import__('numpy')\nprint('no')").status == "stopped"
    assert run("__import__('numpy').linalg.norm([3, 4]) == 5").value == "np.True_"


def test_stop_in_an_earlier_cell_ends_the_last_one_too(run):
    result = run(f"{SIGNALS}stop()", "print('no')", "print('no')")
    assert [(event["key"], event["status"]) for event in result.of("end")] == [
        ("c1", "stopped"),
        ("c3", "stopped"),
    ]
    assert (result.notes, result.error) == (["run.stopped_early"], None)


def test_stop_works_during_a_check(run):
    result = run("x = 1", mode="check", check=f"{SIGNALS}stop()")
    assert (result.status, result.of("check")) == ("stopped", [])


def test_stop_works_during_a_download(run, host):
    host.assets["slow"] = run.STOP
    result = run("print('no')", resources={"wheels": [], "files": {"a.csv": {"path": "slow", "size": 1}}})
    assert (result.text, result.status) == ("", "stopped")


def test_a_learners_own_interrupt_is_an_ordinary_error(run):
    assert run("raise KeyboardInterrupt").status == "error"
