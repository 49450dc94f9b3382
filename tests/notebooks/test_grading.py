"""nbgrader's and Otter's notebooks, as instructors write them and as learners get them."""

import pytest
from nbformat import v4

SQUARE = "def square(x):\n    return x * x"
STARTER = "def square(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"


def graded(source, make=v4.new_code_cell, **nbgrader):
    return make(source, metadata={"nbgrader": nbgrader})


def giving(source, text):
    return v4.new_code_cell(source, outputs=[v4.new_output("execute_result", {"text/plain": text})])


def block(name, *cells, config=""):
    return [v4.new_raw_cell(f"# BEGIN {name}\n{config}"), *cells, v4.new_raw_cell(f"# END {name}")]


def test_nbgraders_solutions_and_hidden_tests_are_only_where_they_belong(imported):
    answer = graded(
        "def square(x):\n    ### BEGIN SOLUTION\n    return x * x\n    ### END SOLUTION\nsquare(12)",
        solution=True,
        grade_id="sq",
    )
    answer.outputs = giving("", "144").outputs
    lesson = imported(
        answer,
        "nine = square(3)",
        graded(
            "assert nine == 9\n### BEGIN HIDDEN TESTS\nassert square(7) == 49\n### END HIDDEN TESTS",
            grade=True,
        ),
        graded("secret words", v4.new_markdown_cell, solution=True),
        v4.new_markdown_cell("Why?\n=== BEGIN MARK SCHEME ===\nsecret marks\n=== END MARK SCHEME ==="),
        graded("secret = 1", solution=True),
        "### BEGIN SOLUTION\nsecret = 'never closed'",
    )
    assert lesson.cells[:2] == [
        (f"{STARTER}\nsquare(12)", {"id": "sq"}),
        ("nine = square(3)", {"unfinished": True}),
    ]
    assert lesson.attached("solution") == {"sq": f"{SQUARE}\nsquare(12)"}
    assert lesson.attached("check") == {"sq": "nine = square(3)\n\nassert nine == 9\nassert square(7) == 49"}
    assert [lesson.markdown.count(text) for text in ("49", "x * x", "144", "secret")] == [1, 1, 0, 0]


def test_a_released_nbgrader_notebook_has_checks_and_no_solutions(imported):
    test = graded("assert square(2) == 4", grade=True, checksum="1")
    lesson = imported(*[graded(STARTER, solution=True, grade_id="a b", checksum="1"), test] * 2)
    assert lesson.cells == [(STARTER, {"id": "a-b"}), (STARTER, {"id": "a-b-2"})]
    assert (list(lesson.attached("check").values()), lesson.attached("solution")) == ([test.source] * 2, {})


def test_an_instructors_otter_notebook(imported):
    prompted = "b = 2 # SOLUTION NO PROMPT\n''' # BEGIN PROMPT\nb = ___\n'''; # END PROMPT"
    lesson = imported(
        v4.new_raw_cell("# ASSIGNMENT CONFIG\ntoken: secret"),
        *block(
            "QUESTION",
            v4.new_markdown_cell("Add them."),
            *block("SOLUTION", "a = 1 # SOLUTION", f"{prompted}\ndef add():\n    return a + b # SOLUTION"),
            *block("TESTS", giving("add() > 0", "True"), giving("# HIDDEN\nadd()", "3")),
            config="name: q1",
        ),
        *block("QUESTION", *block("SOLUTION", v4.new_markdown_cell("secret")), config="name: q2"),
        "# IGNORE\nsecret",
    )
    assert lesson.cells == [
        ("a = ...", {"unfinished": True}),
        ("b = ___\ndef add():\n    ...", {"id": "q1"}),
        ("# Write your answer here, as a comment.", {"unfinished": True}),
    ]
    assert lesson.attached("solution") == {"q1": "a = 1\n\nb = 2\ndef add():\n    return a + b"}
    assert lesson.attached("check") == {"q1": "assert add() > 0\n\nexpect('add()', 3)"}
    assert "secret" not in lesson.markdown


SUITES = {"suites": [{"cases": [{"code": ">>> x\n[1, 2]", "failure_message": "Count."}]}]}
FUNCTIONS = """from otter.test_files import test_case
OK_FORMAT = False
@test_case()
def test_x(x, env):
    assert x"""


@pytest.mark.parametrize(
    ("metadata", "file", "check"),
    [
        ({"tests": {"q1": SUITES}}, "", "expect('x', [1, 2], hint='Count.')"),
        ({}, f"test = {SUITES}", "expect('x', [1, 2], hint='Count.')"),
        ({}, FUNCTIONS, "def test_x(x, env):\n    assert x\n\ntest_x(x, learner.variables)"),
    ],
)
def test_a_released_otter_notebook(imported, tmp_path, metadata, file, check):
    (tmp_path / "home/tests").mkdir()
    (tmp_path / "home/tests/q1.py").write_text(file)
    lesson = imported(
        "# Initialize Otter\nimport otter\ngrader = otter.Notebook('a.ipynb')",
        "x = ...",
        'grader.check("q1")',
        'grader.check("q2")',
        "# Save first.\ngrader.export(pdf=False)",
        otter=metadata,
    )
    assert (lesson.cells, lesson.attached("check"), lesson.meta) == (
        [("x = ...", {"id": "q1"})],
        {"q1": check},
        {},
    )
    assert 'cell 4: The tests of "q2" are in neither' in lesson.printed


def test_what_waits_for_a_stub_is_unfinished(imported):
    lesson = imported(
        "# Solution goes here",
        "print(1)",
        v4.new_markdown_cell("## Later"),
        "total = area(2)",
        "print(total)",
        "print(2)",
        "def f(____):\n    return =",
    )
    assert ["unfinished" in options for _, options in lesson.cells] == [True] * 4 + [False, True]
