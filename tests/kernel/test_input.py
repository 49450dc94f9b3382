"""Each test holds whether the host can block or the kernel must replay."""

import pytest

pytestmark = pytest.mark.usefixtures("either_way")


def test_the_prompt_comes_after_earlier_output_and_the_answer_stays(run):
    result = run("print('Hello')\nname = input('Name? ')\nprint('Hi', name)", answers=["Åsa"])
    assert [(event["type"], event.get("stream"), event.get("text")) for event in result.events[1:-1]] == [
        ("text", "stdout", "Hello\n"),
        ("text", "stdout", "Name? "),
        ("input", None, None),
        ("text", "answer", "Åsa\n"),
        ("text", "stdout", "Hi Åsa\n"),
    ]


def test_guess_the_number_keeps_its_secret(run, host):
    source = """
        import random
        secret = random.randint(1, 1000)
        while (guess := int(input("Guess: "))) != secret:
            print("higher" if guess < secret else "lower")
        print("right")
    """
    bounds = [1, 1000]

    def play(event):
        guess = sum(bounds) // 2
        if "higher" in event.get("text", ""):
            bounds[0] = guess + 1
        elif "lower" in event.get("text", ""):
            bounds[1] = guess - 1
        elif event["type"] == "input":
            host.answers.append(str(guess))

    host.on_event = play
    result = run(source)
    assert result.text.endswith("right\n") and len(result.of("input")) <= 10


@pytest.mark.parametrize(
    "source",
    [
        """
        while True:
            try:
                n = int(input("n? "))
                break
            except:
                print("again")
        """,
        """
        def ask():
            try:
                return input("n? ")
            except BaseException:
                return "0"
        while True:
            try:
                try:
                    n = int(ask())
                except:
                    raise ValueError
                break
            except:
                print("again")
        """,
        """
        n = None
        while n is None:
            try:
                n = int(input("n? "))
            finally:
                if n is None:
                    print("again")
                continue
        """,
        """
        from contextlib import suppress
        while True:
            with suppress(BaseException):
                n = int(input("n? "))
                break
            print("again")
        """,
    ],
)
def test_code_that_swallows_every_exception_still_plays(run, source):
    result = run(f"{source}\n        n", answers=["x", "y", "7"])
    # Python 3.14 warns of `continue` in `finally`.
    dialogue = "".join(event["text"] for event in result.of("text") if event["stream"] != "stderr")
    assert (dialogue, result.value) == ("n? x\nagain\nn? y\nagain\nn? 7\n", "7")


@pytest.mark.parametrize(
    "expression",
    [
        "random.random()",
        "random.Random().random()",
        "random.seed() or random.random()",
        "random.SystemRandom().random()",
        "os.urandom(8)",
        "secrets.token_hex()",
        "uuid.uuid4()",
        "numpy.random.rand()",
        "numpy.random.default_rng().random()",
        "time.time()",
        "time.perf_counter_ns()",
        "time.process_time(), time.time()",
        "datetime.datetime.now()",
        "datetime.datetime.today()",
    ],
)
def test_what_comes_from_outside_is_the_same_after_an_answer_and_new_in_the_next_run(run, expression):
    source = f"""
        import datetime, numpy.random, os, random, secrets, time, uuid
        x = {expression}
        print(x)
        input()
        print(x)
    """
    before, _, after = run(source, answers=["."]).text.splitlines()
    assert before == after
    assert run(source, answers=["."]).text.splitlines()[0] != before


def test_files_charts_and_sleeps_happen_once(run, host):
    source = """
        import js, time
        js.sleeps = 0
        for n in range(3):
            with open("log.txt", "a") as log:
                log.write(str(n))
            plot({"series": [{"points": [[0, n]]}]})
            began = js.performance.now()
            time.sleep(0.05)
            js.sleeps += js.performance.now() - began > 40
            input()
        open("log.txt").read(), js.sleeps
    """
    result = run(source, answers="abc")
    # The last replay sleeps not at all, and it is the one that counts.
    assert (result.value, len(result.of("chart"))) == (f"('012', {3 * host.blocking})", 3)


def test_a_file_held_open_over_a_prompt_is_written_once(run, host):
    host.assets["log"] = b"old "
    source = """
        import gc
        def main():
            with open("log.txt", "a") as log:
                log.write("new ")
                log.write(input())
        main()
        gc.collect()
        open("log.txt").read()
    """
    resources = {"wheels": [], "files": {"log.txt": {"path": "log", "size": 4}}}
    assert run(source, answers=["end"], resources=resources).value == "'old new end'"


def test_objects_may_lie_elsewhere_in_memory(run):
    source = "import os\nkept = [object() for _ in range(99)]\nprint(kept[-1])\ninput(str(print.__call__))"
    assert run(source, answers=["a"]).value == "'a'"


def test_a_prompt_after_a_flood_is_shown_with_its_answer(run):
    result = run("print('x\\n' * 10_000)\ninput('Sure? ')", answers=["yes"])
    asked = result.events.index({"type": "input"})
    assert result.events[asked - 1]["events"][-1]["text"].endswith("Sure? ")
    assert result.last("tail")["events"][-1] == {"type": "text", "stream": "answer", "text": "yes\n"}


def test_stdin_and_getpass(run):
    source = "import getpass, sys\nsys.stdin.readline(), getpass.getpass(), sys.stdin.read()"
    result = run(source, answers=["a", "secret", "b", "c", ""])
    assert result.value == repr(("a\n", "secret", "b\nc\n"))
    assert result.text == "a\nPassword: \nb\nc\n\n"


def test_where_nobody_can_type_input_fails_plainly(run):
    result = run("input()")
    assert (result.error["name"], result.explanation) == ("EOFError", "explain.no_input")


def test_stop_interrupts_a_prompt_at_its_line(run):
    result = run("input('a')\ninput('b')\nprint('no')", answers=["1", run.STOP])
    assert (result.text, result.status) == ("a1\nb", "stopped")
    assert (result.error["name"], result.error["place"]["line"]) == ("KeyboardInterrupt", 2)


def test_a_cell_may_say_goodbye_after_stop(run):
    result = run("try:\n    input()\nexcept KeyboardInterrupt:\n    print('bye')", answers=[run.STOP])
    assert (result.text, result.status, result.error) == ("bye\n", "stopped", None)


def test_stop_ends_a_loop_that_swallows_it_and_asks_again(run):
    result = run("while True:\n    try:\n        input()\n    except:\n        pass", answers=[run.STOP])
    assert (result.status, len(result.of("input"))) == ("stopped", 1)
    assert result.error["place"]["line"] == 3


def test_a_replay_that_goes_differently_says_so(run, host):
    run("import js\njs.visits = 0")
    result = run("import js\njs.visits += 2\nprint(js.visits)\ninput()", answers=["a"])
    if host.blocking:
        assert (result.text, result.status) == ("2\na\n", "done")
    else:
        assert (result.text, result.status, result.explanation) == ("2\n", "error", "run.diverged")


def test_a_run_with_too_many_clock_readings_is_not_replayed(run, host):
    source = """
        import sys, time
        sys.modules["_livelesson.replay.journal"].MOST_READINGS = 10
        readings = [time.perf_counter() for _ in range(9999)]
        input()
    """
    assert run(source, answers=["a"]).status == ("done" if host.blocking else "error")


def test_a_run_that_waits_for_an_answer_lets_others_have_python(run):
    others = []

    def run_others():
        others.append(run("import math\nmath.pi = 3\nopen('a.txt', 'w').write('other')\n6 + 6 ** 2").value)
        return "Ann"

    source = """
        import math
        print(x := random.random())
        print(input("? "), x, math.pi > 3, open("a.txt").read())
    """
    result = run("import random\nopen('a.txt', 'w').write('own');", source, answers=[run_others])
    drawn = result.text.partition("\n")[0]
    assert (others, result.text) == (["42"], f"{drawn}\n? Ann\nAnn {drawn} True own\n")


def test_a_prompt_is_answered_even_if_no_checkpoint_fits(run, host):
    host.restart(budget=1)
    try:
        result = run(
            "import random\nx = random.random()\nprint(x)", "import csv\nprint(x, input())", answers="a"
        )
        assert (result.status, result.text.split()[::2], result.ran) == ("done", ["a", "a"], ["c1", "c2"])
    finally:
        host.restart()
