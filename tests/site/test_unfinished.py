"""Cells that the build cannot judge: those left to the learner, and those after a manual one."""


def fence(code, options=""):
    return f"```python run group=g {options}\n{code}\n```\n\n"


def test_an_unfinished_cell_may_fail_unseen_and_holds_up_nothing(lessons):
    built = lessons(
        fence("x = 1\ny =", "unfinished") + fence("print(y)", "unfinished") + fence("print('y' in dir())")
    )
    assert (built.problems, built.printed()[2]) == ([], "False\n")
    assert built.html().count(" data-withheld") == 2


def test_after_a_manual_cell_only_independent_cells_that_run_well_have_results(lessons):
    cells = [
        fence("name, x = 'old', 2"),
        fence("name = input()", "manual"),
        fence("print(name)"),
        fence("1 / 0"),
        fence("x = 3\nprint(input())"),
        fence("print(x)"),
        fence("print('free')"),
    ]
    built = lessons("".join(cells))
    assert (built.problems, built.printed()) == ([], ["", None, None, None, None, None, "free\n"])
