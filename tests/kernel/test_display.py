"""display(), clear_output(), IPython.display, and animation."""

import base64
import io
import wave

import pytest

TICK = "import signal; signal.raise_signal(signal.SIGUSR1)"
IMPORTS = "from IPython.display import *\n"


def words(events):
    return [event.get("text", event["type"]) for event in events if event["type"] not in ("begin", "end")]


def frames(result):
    return ["".join(words(frame["events"][1:])) for frame in result.of("frame")]


def saved(run, *cells):
    return words(run(*cells, unwatched=True).events)


def test_values_are_displayed_in_order_with_no_download(run, host):
    host.restart()
    assert words(run("print(1)\ndisplay('a', None)\nprint(2)\n3").events) == [
        "1\n",
        "'a'",
        "None",
        "2\n",
        "3",
    ]
    assert "library" not in host.fetched


def test_a_check_can_display_and_sees_the_learners_own_display(run):
    check = "clear_output()\nassert display(2) == 4\nexpect('display(3)', 6)"
    assert run("def display(n): return 2 * n", mode="check", check=check).last("check")["passed"]
    check = "display(1)\nassert learner.printed == 'a\\nb\\n'"
    assert run("print('a')\nclear_output()\nprint('b')", mode="check", check=check).last("check")["passed"]


def test_a_helper_module_can_display(run):
    assert run("open('helper.py', 'w').write('display(7)')\nimport helper").value == "7"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(1)\nclear_output()", []),
        ("print(1)\nclear_output(wait=True)", ["1\n"]),
        ("print(1)\nclear_output(wait=True)\n2", ["2"]),
        ("print(1)\nclear_output(wait=True)\n1 / 0", ["1\n", "error"]),
        ("print(1)\ndisplay(2, clear=True)", ["2"]),
        ("import os\nfor each in ('clear', 'CLS', 'cls || clear'):\n os.system(each)\n print(1)", ["1\n"]),
        ("h = display(1, display_id=True)\nprint('a')\nh.display(2)\nh.update(3)", ["3", "a\n", "3"]),
        (f"{IMPORTS}display(1, display_id='n')\nupdate_display(2, display_id='n')", ["2"]),
        (
            "for n in range(500):\n clear_output()\n print('x\\n' * 99)\n display(n)",
            ["x\n" * 99 + "\n", "499"],
        ),
        ("display({'text/plain': 'a'}, raw=True)", ["a"]),
        ("class A:\n def _ipython_display_(self): print('a')\nA()", ["a\n"]),
        ("get_ipython().run_line_magic('matplotlib', 'inline')", []),
    ],
)
def test_the_saved_result_is_how_the_output_ends(run, source, expected):
    assert "|".join(saved(run, source)).replace("\n|\n", "\n\n") == "|".join(expected)


def test_an_earlier_cells_handle_shows_in_the_cell_that_updates_it(run):
    assert saved(run, "h = display(1, display_id=True)", "h.update(2)\nh.update(3)") == ["3"]


def test_libraries_find_a_terminal_and_pythons_own_colours_stay_off(run):
    source = """
        import argparse, os, sys
        os.isatty(1), sys.stdout.isatty(), argparse.ArgumentParser().format_usage()
    """
    assert run(source).value.startswith("(True, True, 'usage: ")


def test_another_command_says_that_it_did_nothing(run):
    result = run("import os\nos.system('ls') != 0")
    assert ("cannot start programs" in result.text, result.value) == (True, "True")


def test_each_frame_comes_whole_and_a_replay_repeats_none(run, either_way):
    source = """
        import time
        for n in range(3):
            clear_output()
            print(n)
            print(n)
            time.sleep(0.001)
        input()
        clear_output()
        print("end")
    """
    assert frames(run(source, answers=["a"])) == ["0\n0\n", "1\n1\n", "2\n2\n", "end\n"]


def test_frames_within_a_tick_are_dropped_and_a_short_one_waits(run):
    source = f"""
        print("a\\nb")
        for n in range(1000):
            clear_output()
            print(n)
            if n == 500: {TICK}
            print(n)
    """
    assert frames(run(source)) == ["500\n500\n", "999\n999\n"]


def test_stop_leaves_the_last_whole_frame(run):
    result = run(
        "import signal\nprint('a\\nb')\nclear_output()\nprint('c')\nsignal.raise_signal(signal.SIGINT)"
    )
    assert (result.status, result.text, result.of("clear"), frames(result)) == ("stopped", "a\nb\n", [], [])


def test_many_updates_send_few_events(run):
    result = run("h = display(0, display_id=True)\nfor n in range(1000): h.update(n)")
    assert [event["event"]["text"] for event in result.of("update")] == ["999"]


@pytest.mark.parametrize("sleep", ["time.sleep(600)", "await asyncio.sleep(600)", "asyncio.run(nap())"])
def test_an_unwatched_sleep_only_moves_the_clocks(run, sleep):
    source = f"""
        import asyncio, datetime, time
        async def nap(): await asyncio.gather(asyncio.sleep(600), asyncio.sleep(300))
        clocks = time.time, time.perf_counter, lambda: datetime.datetime.now().timestamp(), time.process_time
        before = [clock() for clock in clocks]
        {sleep}
        [round((clock() - then) / 60) for clock, then in zip(clocks, before)]
    """
    assert run(source, unwatched=True).value == "[10, 10, 10, 0]"


@pytest.mark.parametrize(
    ("value", "format", "data"),
    [
        ("HTML('<b>a</b>')", "html", "<b>a</b>"),
        ("Markdown('# a')", "markdown", "# a"),
        ("Math('x^2')", "latex", r"$\displaystyle x^2$"),
        ("Latex('a $x$')", "latex", "a $x$"),
        ("SVG(b'<svg/>')", "svg", "<svg/>"),
        ("Image(b'GIF89a')", "gif", "R0lGODlh"),
        (
            "Image(b'GIF8', width=9, alt='\"')",
            "html",
            '<img src="data:image/gif;base64,R0lGOA==" alt="&quot;" width="9">',
        ),
        ("Image('https://example.org/a.png')", "html", '<iframe src="https://example.org/a.png"></iframe>'),
        ("YouTubeVideo('a b')", "html", '<iframe src="https://www.youtube.com/watch?v=a+b"></iframe>'),
    ],
)
def test_ipythons_classes(run, value, format, data):
    event = run(IMPORTS + value).last("rich")
    assert (event["format"], event["data"]) == (format, data)


def test_ipythons_other_forms(run):
    source = "display(JSON({'a': [1]}), Code('x = 1'), Pretty('b'), Javascript('alert(1)'))"
    result = run("from IPython.core.display import *\n" + source)
    assert words(result.events) == ['{\n  "a": [\n    1\n  ]\n}', "x = 1", "b", "note"]
    assert result.notes == ["display.script"]
    error = run(IMPORTS + "Image('absent.png')").error
    assert (error["name"], error["place"]["line"]) == ("FileNotFoundError", 2)


def test_samples_become_a_sound(run):
    markup = run(IMPORTS + "Audio([[0, 2], [-2, 1]], rate=8000)").last("rich")["data"]
    with wave.open(io.BytesIO(base64.b64decode(markup.split(",")[1].split('"')[0]))) as sound:
        assert (sound.getnchannels(), sound.getframerate()) == (2, 8000)
        assert list(memoryview(sound.readframes(2)).cast("h")) == [0, -32767, 32767, 16384]
