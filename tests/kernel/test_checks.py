from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kernel.checks.comparing import first_difference
from livelesson.locales.text import default_text

DOUBLE = "def double(x):\n    return x + 3\n"


def words(event):
    return " ".join(
        said if isinstance(said, str) else default_text()[said["key"]].format_map(said["values"])
        for said in event["feedback"]
    )


@pytest.fixture
def check(run):
    """check(source, check) -> True if it passes, and otherwise the feedback"""

    def check(source, check):
        event = run(dedent(source), mode="check", check=dedent(check)).last("check")
        return event["passed"] or words(event)

    return check


@pytest.mark.parametrize(
    ("written", "feedback"),
    [
        ('expect("double(3)", 6)', True),
        ('expect("double(2)", 4)', "`double(2)` should give `4`, but gave `5`."),
        ('expect("double(2)", 4, tolerance=1)', True),
        ('expect("double(2)", 4, hint="Times.")', "`double(2)` should give `4`, but gave `5`. Times."),
        (
            'expect("double(2)", 4, hint="Times.", mistakes=[(0, "No."), (5, "You added.")])',
            "`double(2)` should give `4`, but gave `5`. You added.",
        ),
        ('n = 2\nexpect("double(n)", 4)', "`double(n)` should give `4`, but gave `5`. Here `n` is `2`."),
        ("assert double(2) == 4", "`double(2)` should give `4`, but gave `5`."),
        ("assert 4 == double(2)", "`double(2)` should give `4`, but gave `5`."),
        ("assert (double(2)\n  ==\n  4)", "`double(2)` should give `4`, but gave `5`."),
        (
            "for n in [3, 1]:\n    assert double(n) == 2 * n",
            "`double(n)` should give `2`, but gave `4`. Here `n` is `1`.",
        ),
        (
            "def test(n): assert double(n) == 2 * n\ntest(1)",
            "`double(n)` should give `2`, but gave `4`. Here `n` is `1`.",
        ),
        (
            "assert abs(double(2) - 4) < 1e-9",
            "`abs(double(2) - 4) < 1e-9` should be true, but is not. Here `double(2)` is `5`.",
        ),
        ("assert double(2) == 4; assert double(3) == 6", "`double(2)` should give `4`, but gave `5`."),
        ("assert double(2) == 4, 'Try {again}.'", "Try {again}."),
        ("raise AssertionError('Not so.')", "Not so."),
        (
            "try:\n    expect('double(2)', 4)\nexcept Exception:\n    pass",
            "`double(2)` should give `4`, but gave `5`.",
        ),
    ],
)
def test_feedback_names_the_case_and_both_values(check, written, feedback):
    assert check(DOUBLE, written) == feedback


@pytest.mark.parametrize(
    "written",
    ['expect("f(2)", 4)', "assert f(2) == 4", "assert abs(f(2) - 4) < 0.1", "y = f(2)\nassert y + 0 == 4"],
)
@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("g = 1", "The check needs `f`, which your code does not define."),
        ("def F(x): return 4", "You have `F`"),
        ("def f(x): print(x * 2)", "`f` prints its result instead of returning it."),
        ("def f(x): x * 2", "`f` gives `None`."),
        ("def f(x): ...", "`f` still has a `...` in it."),
        ("def f(x): return ...", "`f` still has a `...` in it."),
        ("def f(x):\n  return x / 0", "`f(2)` raised `ZeroDivisionError: division by zero` on line 2"),
        ("def f(x):\n  assert x < 0, 'mine'", "`f(2)` raised `AssertionError: mine` on line 2"),
        ("def f(x):\n  return y2", "`f(2)` raised `NameError: name 'y2' is not defined` on line 2"),
        ("def f(): return 4", "`f(2)` raised `TypeError: f() takes 0 positional arguments"),
        ("def f(x): return f(x)", "`f(2)` raised `RecursionError"),
        ("def f(x): raise SystemExit", "`f(2)` raised `SystemExit`"),
        ("def f(x): return input()", "`f(2)` asks for input"),
        ("f = 4", "`f(2)` raised `TypeError: 'int' object is not callable`"),
        ("def f(x): return 4\n1 / 0", "Your code stops with `ZeroDivisionError` on line 2."),
        ("\ndef f(x) return 4", "Your code stops with `SyntaxError` on line 2."),
    ],
)
def test_usual_slips_get_plain_feedback_however_the_check_is_written(check, source, advice, written):
    assert advice in check(source, written)


@pytest.mark.parametrize(
    ("source", "written", "advice"),
    [
        ("slope = ...", "expect('slope', 2)", "`slope` is still `...`"),
        ("slope = ...", "assert abs(slope - 2) < 0.1", "`slope` is still `...`"),
        ("slope = ...\nslope + 1", "assert slope", "`slope` is still `...`"),
        ("slope = 3", "assert abs(slope - 2) < 0.1", "Here `slope` is `3`."),
        ("slope = None", "assert slope == 2", "`slope` is `None`"),
        ("slope = '2'", "expect('slope', 2)", "That is text, not a number."),
        ("slope = 0.1 + 0.2", "expect('slope', 2)", "`slope` should be `2`, but is `0.3`."),
        ("slope = 0.1 + 0.2", "assert slope == 0.3", "but is `0.30000000000000004`."),
        ("xs = [1]", "expect('xs', [1, 2])", "The length should be 2, not 1."),
        ("xs = [0] * 999", "expect('xs', [0] * 998 + [1])", "They first differ at `[998]`"),
        ("def f(xs): xs.clear()", "xs = [1]\nexpect('f(xs)', 1)", "Here `xs` is `[1]`."),
    ],
)
def test_feedback_points_at_what_the_eye_could_miss(check, source, written, advice):
    assert advice in check(source, written)


@pytest.mark.parametrize(
    ("written", "line"),
    [("pass\n1 / 0", 2), ("pass\n\nassert (", 3), ("expect(5, 5)", 1), ("expect('(', 5)", 1)],
)
def test_a_fault_in_the_check_is_not_blamed_on_the_learner(run, written, line):
    result = run(DOUBLE, mode="check", check=written)
    assert result.error is None
    assert result.last("check")["broken"]
    assert f"on line {line} of the check" in words(result.last("check"))


def test_the_check_has_real_builtins_while_the_learners_function_keeps_its_own(check):
    source = "abs = 3\nsum = 10\nlen = 1\nexpect = learner = 0\ndef f(): return abs\ndef max(xs): return 7"
    written = """
        assert abs(-1) == 1 and sum([1]) == 1 and max([1]) == 1
        assert f() == 3 and learner.variables["sum"] == 10
        expect("sum", 10)
        expect("len([1, 2])", 2)
        expect("max([1])", 7)
    """
    assert check(source, written) is True


def test_the_check_sees_later_changes_but_its_own_names_stay_its_own(check):
    source = "count = 0\nrate = 2\ndef bump():\n    global count\n    count += rate"
    assert check(source, "rate = 100\nbump()\nassert [count for _ in 'a'] == [2]") is True


@pytest.mark.parametrize("names", ["globals()", "locals()", "vars()", "dir()"])
def test_a_check_can_ask_whether_a_name_exists(check, names):
    written = f"assert 'slope' in {names}, 'Define it.'"
    assert (check("slope = 1", written), check("slop = 1", written)) == (True, "Define it.")


def test_the_check_sees_text_charts_value_and_source(check):
    source = "print('hi')\nplot({'series': [{'points': zip([1], [2])}]})\n6 * 7"
    written = f"""
        expect("learner.printed", "hi\\n")
        expect("learner.charts[0]['series'][0]['points']", [[1, 2]])
        assert (learner.value, learner.source) == (42, {source!r})
    """
    assert check(source, written) is True


def test_nothing_that_a_check_prints_or_plots_is_shown(run):
    source = "print('mine')\ndef f():\n    print('inner')\n    plot({'series': [{'points': [[1, 2]]}]})"
    written = dedent("""
        import contextlib, io, sys
        print('secret'); print('secret', file=sys.stderr); f()
        with contextlib.redirect_stdout(io.StringIO()) as heard:
            f()
        assert heard.getvalue() == 'inner\\n'
    """)
    result = run(source, mode="check", check=written)
    assert (result.text, result.of("chart"), result.last("check")["passed"]) == ("mine\n", [], True)


def test_stop_during_a_check_gives_no_verdict(run):
    source = "import signal\ndef f(): signal.raise_signal(signal.SIGINT)"
    result = run(source, mode="check", check="expect('f()', None)")
    assert (result.status, result.of("check")) == ("stopped", [])


@pytest.mark.parametrize(
    ("actual", "expected", "passes"),
    [
        ("(1, [2.0000000001])", "[1, (2,)]", True),
        ("{'a': 0.1 + 0.2}", "{'a': 0.3}", True),
        ("{'a': 1, 'b': 1}", "{'a': 1}", False),
        ("np.array([[1.0, 2.0]])", "[[1, 2]]", True),
        ("np.array([1.0, 1.0])", "1", False),
        ("np.float64(2) > 1", "True", True),
        ("Fraction(1, 3)", "1 / 3", True),
        ("Decimal('0.1')", "0.1", True),
        ("True", "1", False),
        ("float('nan')", "1", False),
        ("float('nan')", "float('nan')", True),
        ("1", "float('inf')", False),
        ("10**400", "1.0", False),
        ("10**20 + 1", "10**20", False),
        ("1e20 * (1 + 1e-15)", "1e20", True),
    ],
)
def test_what_counts_as_equal(check, actual, expected, passes):
    imports = "import numpy as np\nfrom decimal import Decimal\nfrom fractions import Fraction\n"
    feedback = check(f"{imports}x = {actual}", f"expect('x', {expected})")
    assert feedback is True if passes else feedback.startswith("`x` should be")


nested = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(nested)
def test_any_value_equals_itself_and_not_a_list_of_itself(value):
    assert first_difference(value, value, 0) is None
    assert first_difference([value], value, 0) is not None
