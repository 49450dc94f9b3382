"""The parsers of control comments and typed numbers, run in a blank page and judged by Python's own."""

import ast
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bundle import bundled
from livelesson.controls import control_errors

MODULES = ("controls/annotations", "controls/values", "learning/numbers")
few = settings(max_examples=40)


@pytest.fixture(scope="module")
def call(visit_for_module):
    page = visit_for_module().page
    source = "".join(f'export * from "./runtime/page/{module}";' for module in MODULES)
    page.add_script_tag(content=bundled("--global-name=parsers", source=source).decode())
    return lambda name, *given: page.evaluate(
        "([name, given]) => parsers[name](...given)", [name, list(given)]
    )


@pytest.mark.parametrize(
    ("source", "name", "literal"),
    [
        ("rate = 0.05  # @slider 0 1", "rate", "0.05"),
        ("rate: float = -.5#@Slider -1, 1 STEP = 0.5  # why\r\nx = 1", "rate", "-.5"),
        ("def f():\n\tself.größe = 1_000  # in m²  # @slider 1 1e4 log", "self.größe", "1_000"),
        ("f(\n  a=1,\n  rate=2,  # @slider −5 5\n)", "rate", "2"),
        ("d = {\n  'rate': 2,  # @choice 1 2 None\n}", "rate", "2"),
        ("s = '''\n'''; c = '#f00'  # @choice \"#f00\" '# @drag'", "c", "'#f00'"),
        ("p = (2, -1)  # @drag", "p", "(2, -1)"),
        (
            "p = [  # @drag axis=y\n  (0, 1),  # first\n  [2, 3],\n]",
            "p",
            "[  # @drag axis=y\n  (0, 1),  # first\n  [2, 3],\n]",
        ),
        ("p = ((0, 1),\n     (2, 3))  # @drag", "p", "((0, 1),\n     (2, 3))"),
    ],
)
def test_a_comment_finds_its_literal(call, source, name, literal):
    (control,) = call("annotations", source)
    assert (control.get("name"), source[control.get("from") : control.get("to")]) == (name, literal)


@pytest.mark.parametrize(
    "source",
    [
        "# rate = 0.5  # @slider 0 1",
        "x = 1  # @property is a decorator\ny = 2  #@param\nz = 3  # a @ b",
        's = """\nx = 1  # @slider 0 2\n"""',
        "s = 'it\\'s # @slider 0 1'",
        "s = 'unfinished # @slider 0 1",
    ],
)
def test_other_comments_and_strings_are_no_controls(call, source):
    assert call("annotations", source) == []


FAULTS = [
    ("x = 1  # @slidr 0 2", "Did you mean `@slider`?"),
    ("# @slider 0 2", "must end the line"),
    ("x = 1 + 1  # @slider 0 2", "one plain value"),
    ("x, y = 1, 1  # @slider 0 2", "one plain value"),
    ("f(x=1, y=1)  # @slider 0 2", "one plain value"),
    ("x += 1  # @slider 0 2", "one plain value"),
    ("x = 'a'  # @slider 0 2", "one plain value"),
    ("x = [1, 2, 3]  # @drag", "one plain value"),
    ("x = 1  # @slider 2 0", "the lower one first"),
    ("x = 1  # @slider 0 2 0.1", "two numbers"),
    ("x = 1  # @slider 0,5 2", "cannot read `0,5`"),
    ("x = 1  # @slider 0 2 step=0", "above zero"),
    ("x = 1  # @slider 0 2 step=3", "no larger"),
    ("x = 1  # @slider 0 2 step", "cannot read `step`"),
    ("x = 1  # @slider 0 2 stp=1", "no option `stp`"),
    ("x = 1  # @slider 0 2 log", "above zero"),
    ("x = 3  # @slider 0 2", "outside"),
    ("x = 'a'  # @choice a b", "quotes"),
    ("x = 'a'  # @choice “a” “b”", "cannot read `“a”`"),
    ("x = 'a'  # @choice 'a' \"a\"", "different"),
    ("x = 'c'  # @choice 'a' 'b'", "not one of"),
    ("x = [1, 2]  # @drag axis=z", "`x` or `y`"),
    ("x = [1, 2]  # @drag", "nothing to drag"),
    (f"x = {[[0, 0]] * 501}  # @drag", "at most 500"),
]


def test_the_build_names_the_file_line_and_cause_of_each_fault():
    built = [{"type": "text", "stream": "stdout", "text": "no chart"}]
    specs = [
        {"file": "page.md", "line": 10 * number, "source": f"pass\n{source}", "built": built}
        for number, (source, _) in enumerate(FAULTS)
    ]
    errors = control_errors(specs)
    assert [(error.file, error.line) for error in errors] == [("page.md", spec["line"] + 2) for spec in specs]
    assert [
        error.cause for error, (_, cause) in zip(errors, FAULTS, strict=True) if cause not in error.cause
    ] == []


numbers = st.integers(-(10**6), 10**6) | st.floats(-1e6, 1e6).map(lambda value: round(value, 3))
awkward = st.lists(st.sampled_from(["# @slider 0 1", "'", '"', '"""', "\\", "\n", "x = 1 ", "é"])).map(
    "".join
)


@few
@given(awkward, numbers)
def test_no_string_hides_or_forges_a_control(call, text, value):
    source = f"before = {text!r}\nx = {value}  # @slider -1e6 1e6\nafter = {text!r}"
    assert [(each["name"], each["literal"]["value"]) for each in call("annotations", source)] == [
        ("x", value)
    ]


@few
@given(
    st.lists(st.tuples(numbers, numbers), min_size=1, max_size=4),
    st.floats(-99, 99),
    st.sampled_from([1, 0.1]),
)
def test_a_drag_rewrites_one_coordinate_tidily(call, points, y, step):
    source = (
        "p = [\n" + "".join(f"    {point},  # note\n" for point in points) + f"]  # @drag axis=y step={step}"
    )
    (drag,) = call("annotations", source)
    for change in call("movedPoint", drag, drag, 0, [5, y]):
        assert re.fullmatch(r"-?\d+(\.\d)?", change["insert"])
        source = source[: change["from"]] + change["insert"] + source[change["to"] :]
    (x, moved), *others = ast.literal_eval(ast.parse(source).body[0].value)
    assert (x, others) == (points[0][0], points[1:])
    assert moved == pytest.approx(y, abs=step * 0.5001)
    assert isinstance(moved, int) == (isinstance(points[0][1], int) and moved == round(moved))


@pytest.mark.parametrize(
    ("limits", "among"), [("1e-4 1", [1e-4, 0.001, 0.05, 0.2, 1]), ("1 500", [1, 2, 100, 500])]
)
def test_a_log_slider_stops_at_round_values(call, limits, among):
    stops = call("logStops", *call("annotations", f"x = 1  # @slider {limits} log"))
    assert stops == sorted(set(stops))
    assert set(among) <= set(stops)
    assert all(float(f"{stop:.2g}") == stop for stop in stops)


@pytest.mark.parametrize(
    ("values", "typings"),
    [
        (
            [0.5],
            [
                "0.5",
                "0,5",
                ",5",
                " .5 ",
                "1/2",
                "1 / 2",
                "½",
                "50%",
                "50 %",
                "5e-1",
                "0,500",
                "０．５",
                "= +0.5",
            ],
        ),
        ([-3], ["−3", "- 3", "–3", "-3.", "6/-2", "-3×10^0"]),
        ([-1.5], ["-1 1/2", "-1½", "-1,5"]),
        ([1234.5], ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1'234.5"]),
        ([1234567], ["1,234,567", "1.234.567"]),
        ([1.234, 1234], ["1,234"]),
        (
            [],
            [
                "",
                "-",
                "abc",
                "1/0",
                "1,2,3",
                "1.2.3",
                "3 m",
                "10²",
                "1 2",
                "0x10",
                "Infinity",
                "1e999",
                "1,234,5",
            ],
        ),
    ],
)
def test_typed_numbers_are_read_as_meant(call, values, typings):
    assert {typed: call("readings", typed) for typed in typings} == dict.fromkeys(typings, values)


@few
@given(st.floats(allow_nan=False, allow_infinity=False) | st.fractions(-99, 99, max_denominator=99))
def test_any_number_that_python_writes_is_read_back(call, number):
    assert call("readings", str(number)) == [pytest.approx(float(Fraction(number)), rel=1e-15)]
