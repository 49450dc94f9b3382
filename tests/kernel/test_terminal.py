import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernel.output.grid import BARS
from kernel.output.screen import Screen, UnwatchedScreen


def shown(events):
    """What a renderer makes of events: each character with its style."""
    cells = []
    for event in (each for outer in events for each in outer.get("events", [outer])):
        if event["type"] == "clear":
            cells = []
        elif event["type"] == "text":
            starts = [0, *(at + 1 for at, (character, _) in enumerate(cells) if character == "\n")]
            del cells[starts[-event["replace"]] if "replace" in event else len(cells) :]
            cells += [(each, {} if each == "\n" else event.get("style", {})) for each in event["text"]]
    return cells


def text_of(events):
    return "".join(character for character, _ in shown(events))


def sent(*pieces, kind=Screen):
    """A piece is text for stdout, or a stream and text."""
    events = []
    screen = kind(events.append)
    for piece in pieces:
        stream, text = ("stdout", piece) if isinstance(piece, str) else piece
        screen.show({"type": "text", "stream": stream, "text": text})
        screen.present()
    screen.close()
    return events


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("abc\b\bX", "aXc"),
        ("a\n\b\bb", "a\nb"),
        ("a long state\rshort\r", "short"),
        ("one\r\ntwo\r\r\n", "one\ntwo\n"),
        ("🙂é\b\bx", "xé"),
        ("\x1b[1;31mred\x1b[0m\x1b(B\x1b[K\x00\x1b[?25l\n", "red\n"),
        ("\x1b]8;;https://example.org\x1b\\Book\x1b]8;;\x1b\\\a", "Book"),
        ("\x1b]0;a title\aafter \x1b7saved\x1b8S", "after Saved"),
        ("\x1b]never ended\nnext", "\nnext"),
        ("old\n\x1b[2J\x1b[Hnew", "new"),
        ("old\n\x1b[H\x1b[Jnew", "new"),
        ("old\n\x1bcnew", "new"),
        ("old\n\x1b[H\x1b[2J\x1b[3Jnew", "new"),
        ("ab\ncd\n\x1b[HX\nY\n", "Xb\nYd\n"),
        ("ab\ncd\nef\n\x1b[2A\x1b[2KX\n", "ab\nX\nef"),
        ("ab\ncd\nef\n\x1b[2F\x1b[JX\n", "ab\nX\n"),
        ("\x1b[2;3Hx\x1b[2Dy\x1b[3Cz\x1b[1G>", "\n>yx  z"),
        ("abcd\x1b[2D\x1b[1K", "   d"),
        ("a\x1b[99999999999A\x1b[99999999999Db", "b"),
    ],
)
def test_text_ends_as_a_terminal_would_show_it(text, expected):
    assert text_of(sent(text)) == text_of(sent(*text)) == expected


@pytest.mark.parametrize(
    ("codes", "style"),
    [
        ("1;4;31", {"color": "#cd3131", "effects": "bold underline"}),
        ("1;2;3;22;104", {"background": "#3b8eea", "effects": "italic"}),
        ("38;5;208;48;5;244", {"color": "#ff8700", "background": "#808080"}),
        ("38;2;1;2;3;7", {"color": "#010203", "effects": "inverse"}),
        ("48:2::1:2:3;9", {"background": "#010203", "effects": "strike"}),
        ("31;42;39;49;5;58;5;1", {}),
        ("31;", {}),
    ],
)
def test_colours_and_effects(codes, style):
    assert shown(sent(f"\x1b[{codes}mx\x1b[0my")) == [("x", style), ("y", {})]


CODES = [f"\x1b[{code}" for code in ("A", "2B", "C", "H", "2;2H", "J", "1J", "2J", "K", "31m", "m", "s", "u")]
PIECES = st.lists(st.sampled_from([*"ab1 [];m\r\n\n\n\b\a\x1b", *CODES]), max_size=6).map("".join)


@settings(max_examples=300)
@given(st.lists(PIECES, max_size=10))
def test_how_the_text_is_split_changes_nothing_and_the_build_saves_the_same(pieces):
    cells = shown(sent(*pieces))
    saved = sent(*pieces, kind=UnwatchedScreen)
    assert cells == shown(sent("".join(pieces))) == shown(saved)
    assert not {character for character, _ in cells} & set("\r\b\a\x1b")
    assert all(event["type"] == "text" and "replace" not in event for event in saved)


def test_redrawing_never_meets_the_limits():
    events = sent("title\n\n\n", *(f"\x1b[2A{n:50}\n\r{n:50}\n" for n in range(6000)))
    assert "tail" not in {event["type"] for event in events}
    assert text_of(events[:1] + events[-1:]).split()[-2:] == ["5999", "5999"]


def test_bars_stay_below_what_is_printed():
    events = sent("a", (BARS, "\r10%"), "b\nc\n", (BARS, "\r100%  "), (BARS, "\n"), "d\n")
    assert text_of(events) == "a\nb\nc\n100%\nd\n"


def test_streams_share_a_line_and_a_chart_ends_it(run):
    chart = "plot({'series': [{'points': [[0, 0]]}]})"
    source = (
        f"import sys\nprint(end='a')\nsys.stderr.write('b')\nprint(end='\\rc')\n{chart}\nprint(end='\\rd')"
    )
    assert text_of(run(source).events) == "cd"


def test_values_and_errors_lose_their_codes_and_hide_nothing(run):
    assert run("class A:\n    __repr__ = lambda _: '\\x1b[1mA\\x1b[0m'\nA()").value == "A"
    assert "ValueError: a\nb" in run("raise ValueError('\\x1b[31ma\\rb')").error["traceback"]


def test_each_step_knows_the_events_that_show_its_output(run):
    source = "print(end='\\x1b[32m10%')\nprint(end='\\r50%')\nclear_output()\nprint('100%')"
    result = run(source, mode="trace")
    events = [event for event in result.events if event["type"] in ("text", "clear")]
    sizes = [len(event.get("text", "1")) + ("replace" in event) for event in events]
    ends = [sum(sizes[:count]) for count in range(len(events) + 1)]
    steps = result.last("trace")["recording"]["steps"]
    states = [text_of(events[: ends.index(step["written"])]) for step in steps]
    assert states == ["", "10%", "50%", "", "100%\n"]
