import pytest

CHART = "plot({'series': [{'points': [[0, 1], [1, 2]]}]})"


def test_text_errors_charts_and_the_value_come_in_order(run):
    result = run(f"import sys\nprint('a', end='')\nprint('b', file=sys.stderr)\n{CHART}\nprint('c')\n6 * 7")
    assert [(event["type"], event.get("stream"), event.get("text")) for event in result.events] == [
        ("begin", None, None),
        ("text", "stdout", "a"),
        ("text", "stderr", "b\n"),
        ("chart", None, None),
        ("text", "stdout", "c\n"),
        ("value", None, "42"),
        ("end", None, None),
    ]
    assert result.status == "done"


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("", None),
        ("# a comment", None),
        ("None", None),
        ("1 + 1;", None),
        ("'é;'  # ;", "'é;'"),
        ("x = 1\n(x,\n 2)", "(1, 2)"),
        ("\ufeffx = 1\r\nx\r\n", "1"),
        ("__name__, 'plot' in globals()", "('__main__', True)"),
    ],
)
def test_the_last_value(run, source, value):
    result = run(source)
    assert (result.value, result.status) == (value, "done")


def test_a_cell_is_a_script_to_the_modules_that_look_for_one(run):
    result = run('''
        import __main__, dataclasses, doctest, inspect, pickle

        @dataclasses.dataclass
        class Point:
            x: "int"

        def double(n):
            """
            >>> double(2)
            4
            """
            return 2 * n

        print(pickle.loads(pickle.dumps(Point(1))), __main__.Point is Point)
        print(inspect.getsource(double).splitlines()[0], inspect.getsource(Point).splitlines()[1])
        tuple(doctest.testmod())
    ''')
    assert result.text == "Point(x=1) True\ndef double(n): class Point:\n"
    assert result.value == "(0, 1)"


def test_a_cell_can_mock_input(run):
    source = """
        from unittest.mock import patch
        with patch("builtins.input", return_value="7"):
            print(input())
    """
    assert run(source).text == "7\n"


def test_a_librarys_warning_shows_at_the_learners_line_in_every_run(run):
    for _ in range(2):
        text = run("import numpy\nnumpy.mean([])").text
        assert text.startswith("<Cell 1>:2: RuntimeWarning: Mean of empty slice")
        assert "\n  numpy.mean([])\n" in text


@pytest.mark.parametrize("call", ["exit()", "quit()", "sys.exit(0)"])
def test_a_plain_exit_ends_the_cell_without_an_error(run, call):
    result = run(f"import sys\nprint(1)\n{call}\nprint(2)")
    assert (result.text, result.notes, result.status) == ("1\n", ["run.exited"], "done")


def test_an_exit_with_a_complaint_is_an_error(run):
    result = run("raise SystemExit('no data')")
    assert (result.error["message"], result.explanation) == ("no data", "explain.exit")


def test_top_level_await(run):
    source = """
        import asyncio
        async def after(seconds):
            await asyncio.sleep(seconds)
            print(seconds)
            return seconds
        await asyncio.gather(after(0.02), after(0))
    """
    result = run(source)
    assert (result.text, result.value) == ("0\n0.02\n", "[0.02, 0]")


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("start", ["asyncio.run", "asyncio.get_event_loop().run_until_complete", "await "])
def test_async_code_can_ask_and_sleep_however_it_is_started(run, start):
    source = f"""
        import asyncio
        async def main():
            async with asyncio.TaskGroup() as group:
                task = group.create_task(asyncio.sleep(0.01, "hello"))
            return task.result() + await asyncio.to_thread(input, "? ")
        {start}(main())
    """
    result = run(source, answers=["!"])
    assert (result.text, result.value) == ("? !\n", "'hello!'")


def test_work_left_running_never_writes_into_another_cell(run):
    leave = """
        import asyncio
        async def chatter():
            try:
                while True:
                    await asyncio.sleep(0)
                    print("task")
            finally:
                print("closed")
        task = asyncio.create_task(chatter())
        asyncio.get_running_loop().call_later(0.001, print, "timer")
        await asyncio.sleep(0)
    """
    listen = "import asyncio, gc\nawait asyncio.sleep(0.01)\ngc.collect()\nprint('mine')"
    assert run(leave, listen).text == "mine\n"
    assert run(listen).text == "mine\n"


def test_a_task_from_an_earlier_cell_is_cancelled(run):
    start = "import asyncio\ntask = asyncio.create_task(asyncio.sleep(99))\nawait asyncio.sleep(0)"
    assert run(start, "await task").explanation == "explain.cancelled"


def test_an_error_in_a_task_that_nobody_awaits_is_shown(run):
    source = """
        import asyncio
        async def fail():
            1 / 0
        asyncio.create_task(fail())
        await asyncio.sleep(0.001)
    """
    text = run(source).text
    assert "never retrieved" in text and "ZeroDivisionError" in text and "line 4" in text
