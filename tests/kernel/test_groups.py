import pytest

DRAW = "import random\nx = random.random()"


def earlier(source, journal=None, **fields):
    return {"source": source, "journal": journal, **fields}


def test_earlier_cells_give_their_variables_and_no_output(run):
    result = run("x = 2\nprint('hidden')\nx", "x * 21")
    assert [(event["type"], event.get("key")) for event in result.events] == [
        ("begin", "c1"),
        ("end", "c1"),
        ("begin", "c2"),
        ("value", None),
        ("end", "c2"),
    ]
    assert result.value == "42"


def test_a_deleted_definition_is_gone(run):
    run("x = 1", "x")
    assert run("y = 1", "x").error["name"] == "NameError"


def test_a_failure_holds_up_the_cells_that_use_it_and_is_named(run):
    middle = earlier("z = y", optional=True)
    result = run("x = 1", "\ny = x / 0", middle, "print('own', x)", "print('no', z)")
    assert [event["key"] for event in result.of("end")] == ["c1", "c2", "c4", "c5"]
    assert result.of("skipped") == [{"type": "skipped", "key": "c3", "cause": "c2"}]
    assert result.error["explanation"] == {"key": "run.blocked", "values": {"label": "Cell 2"}}
    assert (result.error["place"], result.last("end")["cause"]) == ({"key": "c2", "line": 2}, "c2")
    assert (len(result.of("error")), result.text, result.status) == (1, "", "error")


SETUP = """
import math, random
number, data, table = 5, [1, 2], {"row": [0]}
alias, row, numbers = data, table["row"], iter(range(9))
class Point:
    count = 0
    def size(self): return scale
def add(item): data.append(item)
def reset():
    global number
    number = 0
def scaled(): return scale * 2
"""


@pytest.mark.parametrize(
    ("failing", "later", "is_held_up"),
    [
        ("prnt('hi')", "6 + 6 ** 2", False),
        ("print('hi'", "6 + 6 ** 2", False),
        ("print(number / 0)", "number", False),
        ("print(data[9], len(data))", "data", False),
        ("x = math.sqrt(-1)", "math.pi", False),
        ("import math\nmth.pi", "math.pi", False),
        ("x = 1 / 0", "x = 2\nx", False),
        ("x = 1 / 0", "[x for x in range(3)], (lambda x: x)(1)", False),
        ("x = 1 / 0", "for x in range(3): print(x)", False),
        ("p = Point()\np.nope", "Point().count", False),
        ("x = 1 / 0", "x", True),
        ("number = 1 / 0", "number", True),
        ("number = (1 +", "number", True),
        ("def f(:\n    pass", "f()", True),
        ("x = 1 / 0", "if number < 0: x = 1\nx", True),
        ("1 / 0\ndata.append(3)", "sum(alias)", True),
        ("1 / 0\nrow[0] = 3", "table", True),
        ("1 / 0\nfor each in table.values(): each.clear()", "row", True),
        ("1 / 0\nadd(3)", "data", True),
        ("1 / 0\nreset()", "number", True),
        ("1 / 0\nnext(numbers)", "list(numbers)", True),
        ("1 / 0\nPoint.count = 1", "Point().count", True),
        ("scale = 1 / 0", "scaled()", True),
        ("scale = 1 / 0", "Point().size()", True),
        ("1 / 0\nrandom.seed(1)\npass", "from random import randint\nrandint(1, 6)", True),
        ("1 / 0\nopen('out.csv', 'w')", "open('out.csv')", True),
        ("from nowhere import *", "sqrt(2)", True),
    ],
)
def test_a_later_cell_is_held_up_only_if_it_uses_something_of_the_failed_one(run, failing, later, is_held_up):
    end = run(SETUP, failing, later).last("end")
    assert (end["status"], end.get("cause")) == (("error", "c2") if is_held_up else ("done", None))


def test_a_name_that_a_later_cell_sets_again_is_sound(run):
    assert run("x = 1 / 0", "x = 2", "x").value == "2"


@pytest.mark.usefixtures("either_way")
def test_a_prompt_that_nobody_asked_for_is_left_out(run):
    asking = earlier("name = input('Name? ')", optional=True)
    free = run(asking, "6 + 6 ** 2")
    assert (free.value, free.of("input"), free.of("skipped")) == (
        "42",
        [],
        [{"type": "skipped", "key": "c1"}],
    )
    assert run(asking, "name").of("skipped")[-1] == {"type": "skipped", "key": "c2", "cause": "c1"}


def test_a_cell_that_may_fail_blocks_nothing(run):
    assert run(earlier("x = 5\n1 / 0", mayFail=True), "x").value == "5"


def test_an_error_in_an_earlier_cells_function_marks_the_call(run):
    error = run("def half(n):\n    return n / 0", "\n\nhalf(1)").error
    assert error["place"] == {"key": "c2", "line": 3}
    assert '"<Cell 1>", line 2, in half\n    return n / 0' in error["traceback"]


def test_inspect_finds_a_class_in_its_own_cell(run):
    assert run("class A: pass", "pass", "import inspect\ninspect.getsource(A)").value == repr(
        "class A: pass\n"
    )


def test_cells_with_one_label_keep_their_own_lines(run):
    error = run(earlier("def fail():\n    1 / 0", label="A"), {"source": "fail()\npass", "label": "A"}).error
    assert "1 / 0" in error["traceback"]


@pytest.mark.parametrize("draw", [DRAW, "import numpy, random\nx = numpy.random.rand()"])
def test_an_earlier_cell_keeps_its_random_numbers_while_the_last_draws_new_ones(run, draw):
    first = run(f"{draw}\nx")
    group = earlier(draw, first.journals[0]), f"print(x)\n{draw}\nx"
    once, again = run(*group), run(*group)
    assert once.text == again.text == f"{first.value}\n"
    assert once.value != again.value
    assert once.journals[0] == first.journals[0]


@pytest.mark.parametrize(
    ("module", "draws"), [("random", "random.random()"), ("numpy.random", "random.rand()")]
)
def test_a_chosen_seed_carries_on_into_later_cells(run, module, draws):
    start = f"import {module} as random\nrandom.seed(7)\n{draws}"
    grouped = run(start, draws)
    assert grouped.value == run(f"{start}\n{draws}").value
    assert grouped.journals == [None, None]


def test_a_cell_that_takes_nothing_in_has_no_journal(run):
    assert run("import random, time, numpy.random").journals == [None]


def test_the_builds_seed_fixes_the_numbers(run):
    source = f"import os\n{DRAW}\nx, os.urandom(4)"
    assert run(source, seed=1).value == run(source, seed=1).value != run(source, seed=2).value


def test_an_earlier_cell_runs_again_only_if_it_or_one_before_it_has_changed(run):
    cells = ["a = 1", "b = a + 1", "c = b + 1", "c"]
    assert run(*cells, standing=0).ran == ["c1", "c2", "c3", "c4"]
    assert run(*cells, standing=3).ran == ["c4"]
    assert run(*cells[:2], standing=1, continues=True).ran == ["c2"]
    assert run(*cells, standing=3).ran == ["c4"]
    cells[1] = "b = a + 5"
    result = run(*cells, standing=3)
    assert (result.ran, result.value) == (["c2", "c3", "c4"], "7")


def test_a_cell_that_shows_something_else_when_it_runs_again_takes_the_later_ones_with_it(run):
    cells = ["import js\njs.turn = x = getattr(js, 'turn', 0) + 1\nprint(x)", "y = x", "y"]
    before = int(run(*cells).value)
    run(earlier(cells[0], shown=False), continues=True)
    assert run(*cells, standing=2).value == str(before + 1)


def test_each_run_of_a_cell_starts_from_the_same_state(run):
    setup = "import itertools, sqlite3\ndata, counter = [], itertools.count()\nlog = open('log', 'w+')"
    source = "data.append(next(counter))\nlog.write('x')\nlog.seek(0)\ndata, log.read()"
    assert [run(setup, source, standing=n).value for n in (0, 1, 1)] == ["([0], 'x')"] * 3


def test_a_dropped_checkpoint_costs_only_time(run, host):
    host.restart(budget=45_000_000)
    try:
        cells = [f"import os\nbig{n} = bytearray(b'{n}') * 8_000_000" for n in range(5)]
        look = "[name for name in dir() if 'big' in name]"
        assert run(*cells, look).value == run(*cells, look, standing=5).value
        again = run(*cells, look, standing=5)
        assert (again.value.count("big"), again.ran[0] != "c1", len(again.ran) > 1) == (5, True, True)
    finally:
        host.restart()


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("clock", ["perf_counter", "monotonic"])
def test_an_elapsed_time_clock_stands_still_between_cells(run, clock):
    start = f"import time\nstart = time.{clock}()"
    [journal] = run(start, continues=True).journals
    run({"key": "other", "source": "import time\ntime.sleep(0.1)"})
    measure = f"""
        import js
        real = js.performance.now()
        time.sleep(0.05)
        time.{clock}() - start, js.performance.now() - real
    """
    result = run(earlier(start, journal), measure, standing=1)
    elapsed, real = eval(result.value)
    # The other cell's sleep would add 0.1.
    assert result.ran == ["c2"] and elapsed >= 0.049 and elapsed - real / 1000 < 0.09


@pytest.mark.usefixtures("either_way")
def test_processor_time_leaves_out_a_sleep(run):
    source = """
        import time
        real, used = time.perf_counter(), time.process_time()
        time.sleep(0.1)
        (time.perf_counter() - real) - (time.process_time() - used) > 0.09
    """
    assert run(source).value == "True"


def test_a_group_is_one_script(run):
    first = "from __future__ import annotations\nitems = {object() for _ in range(20)}\nprint(*items)"
    second = "def f(x: Nowhere): pass\nprint(*items)\nf.__annotations__"
    shown = run(earlier(first, shown=True), continues=True)
    later = run(first, second, standing=1)
    assert (later.text, later.value) == (shown.text, "{'x': 'Nowhere'}")


def test_garbage_of_an_earlier_cell_can_be_collected(run):
    cycle = "import gc, weakref\nclass A: pass\na = A()\na.me = a\nseen = weakref.ref(a)"
    assert run(cycle, "del a\ngc.collect()\nseen() is None").value == "True"


@pytest.mark.usefixtures("either_way")
def test_an_earlier_cell_asks_only_what_it_has_no_answer_to(run):
    source = "name = input('Name? ')"
    first = run(source, "print(name, input('Age? '))", answers=["Ann", "9"])
    assert first.text == "Name? Ann\nAge? 9\nAnn 9\n"
    assert [event["key"] for event in first.of("begin")] == ["c1", "c2"]
    assert run(earlier(source, first.journals[0]), "print(name)").text == "Ann\n"
    changed = run(earlier("name = input('Town? ')", first.journals[0]), "print(name)", answers=["Ayr"])
    assert changed.text == "Town? Ayr\nAyr\n"


@pytest.mark.usefixtures("either_way")
def test_shown_cells_speak_once(run):
    result = run(earlier("print('a')\n1 / 0", shown=True, mayFail=True), "input()", answers=["b"])
    assert (result.text, len(result.of("error")), len(result.of("end"))) == ("a\nb\n", 1, 2)


def test_a_logger_set_up_earlier_writes_to_the_running_cell(run):
    setup = "import logging\nlog = logging.getLogger('lesson')\nlog.addHandler(logging.StreamHandler())"
    for _ in range(2):
        assert run(setup, "log.warning('once')").text == "once\n"
