import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernel.output.terminal import Terminal


def shown(events):
    """What a renderer makes of one stream's events."""
    text = ""
    for event in filter(None, events):
        text = (text[: text.rfind("\n") + 1] if event.get("replace") else text) + event["text"]
    return text


def written(*pieces):
    terminal = Terminal()
    return shown(terminal.write("stdout", piece) for piece in pieces)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("abc\b\bX", "aXc"),
        ("a\n\b\bb", "a\nb"),
        ("a long state\rshort\r", "short"),
        ("one\r\ntwo\r\r\n", "one\ntwo\n"),
        ("🙂é\b\bx", "xé"),
        ("\x1b[1;31mred\x1b[0m\x1b(B\x1b[K\x00\n", "red\n"),
        ("\x1b]8;;https://example.org\x1b\\Book\x1b]8;;\x1b\\\a", "Book"),
        ("\x1b]0;a title\aafter \x1b7saved\x1b8", "after saved"),
        ("\x1b]never ended\nnext", "\nnext"),
    ],
)
def test_terminal_text_becomes_plain(text, expected):
    assert written(text) == written(*text) == expected


@settings(max_examples=500)
@given(st.lists(st.text("ab1 [];m\r\n\b\a\x1b", max_size=6), max_size=10))
def test_how_the_text_is_split_changes_nothing(pieces):
    text = written(*pieces)
    assert text == written("".join(pieces))
    assert not set(text) & set("\r\b\a\x1b")


def test_a_line_is_not_replaced_across_another_stream_or_a_chart(run):
    chart = "plot({'series': [{'points': [[0, 0]]}]})"
    source = (
        f"import sys\nprint(end='a')\nsys.stderr.write('b')\nprint(end='\\rc')\n{chart}\nprint(end='\\rd')"
    )
    assert [(event["text"], "replace" in event) for event in run(source).of("text")] == [
        (letter, False) for letter in "abcd"
    ]


def test_values_and_errors_lose_their_codes_and_hide_nothing(run):
    assert run("class A:\n    __repr__ = lambda _: '\\x1b[1mA\\x1b[0m'\nA()").value == "A"
    assert "ValueError: a\nb" in run("raise ValueError('\\x1b[31ma\\rb')").error["traceback"]


def test_each_step_knows_the_events_that_show_its_output(run):
    result = run("print(end='\\x1b[32m10%')\nprint(end='\\r50%')\nprint('\\r100%')", mode="trace")
    events = result.of("text")
    ends = [sum(len(event["text"]) for event in events[:count]) for count in range(len(events) + 1)]
    steps = result.last("trace")["recording"]["steps"]
    assert [shown(events[: ends.index(step["written"])]) for step in steps] == ["", "10%", "50%", "100%\n"]
