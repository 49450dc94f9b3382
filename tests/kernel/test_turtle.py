"""The turtle module in the kernel: what it sends, how it ends, and what a check sees."""

import json
import random
import sys
from importlib import import_module
from unittest.mock import MagicMock, patch

import pytest

WATCHED = {"viewer": {"reducedMotion": False}}
SQUARE = "from turtle import *\nfor _ in range(4):\n    forward(100)\n    left(90)\n"


def frames(result):
    return [event["frame"] for event in result.of("turtle")]


def marks(result, layer="items", until=None):
    """What the page would show, from back to front."""
    shown = {}
    for frame in frames(result):
        if until is None or frame.get("step", 0) <= until:
            shown |= dict(frame.get(layer, []))
    return [mark for number in sorted(shown) for mark in shown[number] or []]


def verdict(run, source, check):
    event = run(source, mode="check", check=check).last("check")
    return event["passed"] or event["feedback"]


@pytest.fixture(scope="module")
def cpython():
    """CPython's own module. Its navigator needs no window."""
    with patch.dict(
        sys.modules, {"tkinter": MagicMock(Frame=object, Canvas=object), "tkinter.simpledialog": MagicMock()}
    ):
        return import_module("turtle")


def random_program(seed):
    chance = random.Random(seed)

    def number():
        return chance.choice([chance.randint(-400, 400), chance.uniform(-400, 400), 0, 90, 45])

    calls = [
        *(
            lambda name=name: f"{name}({number()})"
            for name in ["fd", "bk", "lt", "rt", "seth", "setx", "sety"]
        ),
        lambda: f"goto({number()}, {number()})",
        lambda: f"circle({number()})",
        lambda: f"circle({number()}, {chance.uniform(-7, 7)}, {chance.choice([None, 1, 5])})",
        lambda: chance.choice(["home()", "radians()", "degrees()", "degrees(400)"]),
    ]
    report = "seen.append([*t.pos(), t.heading(), t.towards(3.3, 4.7), t.distance(3, 4)])"
    return "\n".join(f"t.{chance.choice(calls)()}; {report}" for _ in range(40))


@pytest.mark.parametrize("mode", ["standard", "logo"])
def test_positions_and_headings_are_those_of_cpython(run, cpython, mode):
    programs = [random_program(seed) for seed in range(25)]
    expected = []
    for program in programs:
        turtle = cpython.TNavigator(mode)
        # `circle` asks these of the pen.
        turtle.speed = turtle._tracer = turtle._delay = lambda *_: 1
        exec(program, {"t": turtle, "seen": expected})
    start = f"import json, turtle\nturtle.mode({mode!r})\nseen = []\n"
    source = start + "".join(f"t = turtle.Turtle()\n{each}\n" for each in programs)
    actual = json.loads(run(source + "print(json.dumps(seen))").text)
    assert len(actual) == 1000
    assert actual == [pytest.approx(each, abs=1e-7) for each in expected]


def test_it_has_every_function_of_cpythons(run, cpython):
    names = json.loads(run("import json, turtle\nprint(json.dumps(turtle.__all__))").text)
    assert set(cpython.__all__) - set(names) == {"ScrolledCanvas", "write_docstringdict"}


def test_with_nobody_watching_the_drawing_is_sent_once(run):
    result = run(SQUARE + "done()\nprint(position(), heading())")
    assert result.text == "(-0.00,0.00) 0.0\n"
    assert len(frames(result)) == 2
    assert marks(result) == [
        {"line": [0, 0, 100, 0, 100, -100, 0, -100, 0, 0], "stroke": "currentColor", "width": 1}
    ]
    assert result.journals == [None]


def test_a_watched_line_grows_and_ends_as_the_saved_one(run, either_way):
    source = "import turtle\nturtle.forward(100)\nturtle.dot(9, 'red')"
    result = run(source, **WATCHED)
    ends = [mark["line"][2] for frame in frames(result) for _, [mark] in frame.get("items", [])]
    assert any(0 < end < 100 for end in ends)
    assert marks(result) == marks(run(source))


def test_with_the_tracer_off_only_updates_are_shown(run):
    source = "from turtle import *\nimport time\ntracer(0)\nfd(1)\ntime.sleep(0.001)\nfd(1)\nupdate()\nfd(1)"
    shown = [
        mark["line"][-2] for frame in frames(run(source, **WATCHED)) for _, [mark] in frame.get("items", [])
    ]
    assert shown == [2, 3]


def test_a_fill_lies_under_its_outline_and_needs_white_behind_it(run):
    result = run("from turtle import *\ncolor('red', 'Light Blue')\nwith fill():\n    circle(50, steps=3)")
    assert [mark.get("fill") or mark["stroke"] for mark in marks(result)] == ["#add8e6", "#ff0000"]
    assert frames(result)[-1]["background"] == "#ffffff"
    assert "background" not in frames(run(SQUARE + "pencolor('orange')\nfd(9)"))[-1]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("color()", "('black', 'black')"),
        ("pencolor('#f80'); pencolor()", "(1.0, 0.5333333333333333, 0.0)"),
        ("colormode(255); color(1, 2, 3); fillcolor()", "(1.0, 2.0, 3.0)"),
        ("speed('fast'); speed()", "10"),
        ("goto(3, 4); xcor(), distance(Turtle())", "(3, 5.0)"),
        ("shapesize(2, 3); tilt(30); tilt(15); shapesize(), round(tiltangle())", "((2, 3, 1), 45)"),
        ("shapetransform(4, -1, 1, 2); [round(x, 9) for x in shapetransform()]", "[4.0, -1.0, 1.0, 2.0]"),
        ("fd(5); twin = clone(); twin.fd(5); xcor(), twin.xcor(), len(turtles())", "(5.0, 10.0, 2)"),
        ("teleport(5, 6); pos(), isdown()", "((5.00,6.00), True)"),
        ("2 * Vec2D(1, 2).rotate(90) - Vec2D(1, 1)", "(-5.00,1.00)"),
    ],
)
def test_values(run, code, expected):
    assert run(f"from turtle import *\n{code}").value == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("color('purpel')", "Did you mean 'purple'?"),
        ("color(255, 0, 0)", "call colormode(255) first"),
        ("forward('100')", "int() or float()"),
        ("goto(float('nan'), 0)", "finite"),
        ("goto(5)", "two numbers"),
        ("shape('Turtle')", "Did you mean 'turtle'?"),
        ("onkey(home, 'up')", "Did you mean 'Up'?"),
        ("Turtle().forward()", "Turtle.forward() missing"),
        ("ontimer(3)", "must be a function"),
    ],
)
def test_a_mistake_is_named_at_its_line(run, code, expected):
    error = run(f"from turtle import *\n{code}").error
    assert expected in error["message"]
    assert error["place"]["line"] == 2


def test_undo_takes_back_each_action(run):
    actions = ["fd(50)", "lt(30)", "begin_fill()", "circle(20, 90)", "color('red')", "fd(9)", "end_fill()"]
    actions += ["dot()", "stamp()", "pu()", "bk(70)", "write('a', True)"]
    start = "from turtle import *\nfd(1)\n"
    for kept in range(len(actions)):
        undone = run(start + "\n".join([*actions, *["undo()"] * (len(actions) - kept), "fd(5)"]))
        direct = run(start + "\n".join([*actions[:kept], "fd(5)"]))
        assert (marks(undone), marks(undone, "turtles")) == (marks(direct), marks(direct, "turtles"))


def test_a_subclass_may_reuse_the_names_of_methods(run):
    source = """
        from turtle import Turtle
        class Ball(Turtle):
            def __init__(self):
                super().__init__("circle")
                self.speed = self.position = self.heading = self.forward = 5
        Ball().circle(10)
    """
    assert run(source).status == "done"


def test_world_coordinates_fill_the_window(run):
    result = run("from turtle import *\nsetup(216, 116)\nsetworldcoordinates(0, 0, 1, 1)\ngoto(1, 1)")
    assert marks(result)[0]["line"] == [0, 0, 200, -100]
    assert frames(result)[-1]["view"] == [-8, -108, 216, 116]


def test_a_picture_is_sent_once(run):
    gif = "open('a.gif', 'wb').write(b'GIF89a\\x04\\x00\\x02\\x00..')"
    result = run(f"from turtle import *\n{gif}\naddshape('a.gif')\nshape('a.gif')\nstamp()\nstamp()")
    assert marks(result) == [{"image": 0, "box": [-2, -1, 4, 2]}] * 2
    assert len(frames(result)[-1]["images"]) == 1


def test_an_endless_drawing_meets_the_limit(run):
    source = "import turtle, sys\nsys.modules['_livelesson.turtle.scene'].MOST_POINTS = 900\n"
    result = run(source + "while True:\n    turtle.forward(1)")
    assert "limit of 900 points" in result.error["message"]
    assert sum(len(mark["line"]) // 2 - 1 for mark in marks(result)) == 900


def test_stop_leaves_what_was_drawn(run, host):
    host.stop_on_text = "message"
    result = run("from turtle import *\nfd(9)\nprint('go')\nwhile True:\n    left(90)", **WATCHED)
    assert (result.status, marks(result)[0]["line"]) == ("stopped", [0, 0, 9, 0])


def test_a_group_carries_on_until_done(run):
    first = "import turtle\nt = turtle.Turtle()\nt.fd(10)\n"
    assert [mark["line"] for mark in marks(run(first, "t.fd(5)"))] == [[0, 0, 10, 0, 15, 0]]
    assert [mark["line"] for mark in marks(run(first + "turtle.done()", "t.fd(5)"))] == [[10, 0, 15, 0]]
    assert frames(run(first, "t.position()")) == []


def test_each_step_has_the_drawing_so_far(run):
    result = run("import turtle\nturtle.fd(10)\nturtle.fd(10)\n", mode="trace")
    lines = [[mark["line"][-2] for mark in marks(result, until=step)] for step in range(4)]
    assert lines == [[], [], [10], [20]]


def test_questions_survive_a_replay(run, either_way):
    source = "from turtle import *\nfd(1)\nfd(numinput('', 'Far?', maxval=9))\nwrite(textinput('', 'Name?'))"
    result = run(source, answers=["x", "10", "5", "Ada"], **WATCHED)
    assert result.notes == ["turtle.not_a_number", "turtle.out_of_range"]
    assert [mark.get("line") or mark["text"] for mark in marks(result)] == [[0, 0, 1, 0, 6, 0], "Ada"]


@pytest.mark.parametrize("loop", ["done()", "while True:\n    update()", "while True:\n    left(1)"])
def test_a_game_ends_at_once_where_nobody_can_play(run, loop):
    result = run(f"from turtle import *\nonkey(home, 'a')\nlisten()\nontimer(lambda: 1 / 0)\nfd(3)\n{loop}")
    assert (result.status, result.notes, marks(result)[0]["line"]) == ("done", [], [0, 0, 3, 0])


def test_timers_run_in_order_until_none_is_left(run):
    source = (
        "from turtle import *\nontimer(lambda: print(2), 20)\nontimer(lambda: print(1))\ndone()\nprint(3)"
    )
    assert run(source, **WATCHED).text == "1\n2\n3\n"


def test_keys_with_no_listen_get_a_note(run):
    assert run("from turtle import *\nonkey(home, 'a')\ndone()", **WATCHED).notes == ["turtle.not_listening"]


def test_a_check_sees_what_was_drawn(run):
    source = (
        "from turtle import *\ncolor('red'); fd(5); fd(5); lt(90); fd(3); dot(4); write(7); stamp(); done()"
    )
    check = """
drawing = learner.drawing
assert drawing.lines == [((0, 0), (10, 0), 10, 0, "red", 1), ((10, 0), (10, 3), 3, 90, "#F00", 1)]
assert drawing.lines[0].color != "blue" and not drawing.fills
assert (drawing.dots[0].size, drawing.texts[0].text, drawing.stamps[0].heading) == (4, "7", 90)
resetscreen()
fd(1)
assert len(learner.drawing.lines) == 1
"""
    assert verdict(run, source, check) is True
    assert verdict(run, "x = 1", "assert not learner.drawing.lines") is True


@pytest.mark.parametrize(
    ("drawn", "model", "fault"),
    [
        ("pu(); goto(90, 0); pd(); color('red'); bk(30); bk(60)", "fd(90)", None),
        ("for _ in range(360): fd(1.745); lt(1)", "circle(100)", None),
        ("fd(80)", "fd(90)", "missing_line"),
        ("fd(1e9)", "fd(90)", "extra_line"),
        ("pass", "dot(5)", "missing"),
        ("write('b')", "write('a')", "extra"),
        ("fd(9)", "color('red'); fd(9)", "wrong_style"),
        ("color('#f00'); fd(9)", "color('red'); fd(9)", None),
        ("fd(9)", "pensize(3); fd(9)", "wrong_style"),
        ("circle(9)", "begin_fill(); circle(9); end_fill()", "missing"),
    ],
)
def test_expect_drawing(run, drawn, model, fault):
    said = verdict(run, f"from turtle import *\n{drawn}", f"expect_drawing({model!r})\n" * 2)
    assert said is True if fault is None else said[0]["key"] == f"turtle.{fault}"


def test_a_turtle_hears_only_the_clicks_and_drags_that_start_on_it(run):
    source = """
        import sys, turtle
        def pointer(action, x, y):
            return action + 8 * (1 + 256 * (x + 4096 + 8192 * (y + 4096)))
        messages = [pointer(4, 90, 0), pointer(6, 95, 0), pointer(4, 3, 3), pointer(6, 40, -30), 1]
        sys.modules["_livelesson.turtle.messages"].WorkerInbox.take = lambda *_: messages.pop(0)
        ball = turtle.Turtle("circle")
        ball.onclick(print)
        ball.ondrag(ball.goto)
        turtle.done()
        print(ball.position())
    """
    assert run(source, **WATCHED).text == "3.0 -3.0\n(40.00,30.00)\n"
